/* Settled snow: a heap on the floor, and caps on the letters, which fall when those leave. */
#ifndef MOTES_EFFECTS_SNOW_DRIFTS_H
#define MOTES_EFFECTS_SNOW_DRIFTS_H

#include "sim/heap.h"
#include "sim/particles.h"

/* All zeros is ready to be fitted. */
struct drifts {
	struct heap heap;
	uint8_t *caps; /* for each cell, the lines of snow on its matter, or on the letter below it
	                */
	uint64_t *capped; /* the cells that have any */
	struct particles falling;
	struct random random;
};

/* For a new size. The floor keeps its snow, and the letters lose theirs. */
void drifts_fit(struct drifts *drifts, const struct world *world);
void drifts_free(struct drifts *drifts);

/* Settles a flake, if it has reached the floor's snow or, if allowed, the top of a letter. */
bool drifts_catch(struct drifts *drifts, struct world *world, struct vec at, bool on_text);

/* Throws up the snow that lies within a radius of a stroke. */
void drifts_sweep(struct drifts *drifts, const struct world *world, struct vec from,
                  struct circle to);
void drifts_step(struct drifts *drifts, struct world *world);
void drifts_draw(const struct drifts *drifts, struct canvas *canvas);

#endif
