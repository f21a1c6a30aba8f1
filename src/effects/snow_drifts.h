/* Settled snow: grains the size of a dot, which lie on the text and the floor like sand. */
#ifndef MOTES_EFFECTS_SNOW_DRIFTS_H
#define MOTES_EFFECTS_SNOW_DRIFTS_H

#include "gfx/canvas.h"

struct drifts {
	const struct page *page;
	uint8_t *dots;    /* for each cell */
	uint64_t *filled; /* the cells that have any */
	bool sliding;     /* some may have nothing under them */
};

void drifts_init(struct drifts *drifts, const struct page *page);
void drifts_free(struct drifts *drifts);

/* Takes over the snow of other drifts, whose page was `old_page`, keeping it on the floor. */
void drifts_inherit(struct drifts *drifts, const struct drifts *old, const struct grid *old_page);

/* Settles a flake that, falling from `top` to `at`, meets the floor or, if allowed, the text. */
bool drifts_catch(struct drifts *drifts, double top, struct vec at, bool on_text);
void drifts_sweep(struct drifts *drifts, struct vec from, struct vec to, double radius);
void drifts_step(struct drifts *drifts);
void drifts_draw(const struct drifts *drifts, paint ink, struct canvas *canvas);

#endif
