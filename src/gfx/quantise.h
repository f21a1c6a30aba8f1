/* Turns a canvas into a grid, redoing only the cells whose patch has changed. */
#ifndef MOTES_GFX_QUANTISE_H
#define MOTES_GFX_QUANTISE_H

#include "gfx/canvas.h"
#include "gfx/look.h"

struct quantiser {
	struct look look;
	struct grid grid;   /* the result; wide glyphs in it may need mending */
	struct grid page;   /* the text alone, in this style */
	struct patch *seen; /* the patches that the grid was made from */
	uint64_t *was_touched;
};

struct quantiser *quantiser_create(const struct page *page, const struct style *style);
void quantiser_run(struct quantiser *quantiser, const struct canvas *canvas);
void quantiser_destroy(struct quantiser *quantiser);

#endif
