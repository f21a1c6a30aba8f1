/*
 * The sky, the floor and so on behind a scene. Its first effect paints them once, on a canvas of
 * their own, and again only when the page or the colours change.
 */
#ifndef MOTES_SIM_SCENERY_H
#define MOTES_SIM_SCENERY_H

#include "sim/effect.h"

/* All zeros is ready. */
struct scenery {
	struct canvas canvas;
	uint64_t *redrawn;
	uint64_t page_version;
	double presence; /* as in the world */
};

/* Lays it on a canvas that has nothing else on it yet, in that canvas's colours. */
void scenery_draw(struct scenery *scenery, const struct effect *effect, const void *state,
                  const struct world *world, struct canvas *canvas);
void scenery_free(struct scenery *scenery);

#endif
