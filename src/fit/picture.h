/* Turns a canvas into a grid, fitting again only the cells that have changed. */
#ifndef MOTES_FIT_PICTURE_H
#define MOTES_FIT_PICTURE_H

#include "fit/look.h"
#include "gfx/canvas.h"

/* All zeros is ready. */
struct picture {
	struct grid grid;   /* the result; wide glyphs in it may need mending */
	struct grid source; /* the page that it was made from, */
	struct grid plain;  /* and that page alone, in this look */
	struct cell paper, plain_paper;
	uint64_t look_version, page_version;
	struct patch *seen; /* the patches that it was made from */
	uint64_t *was_touched;
};

void picture_update(struct picture *picture, const struct canvas *canvas, struct look *look);
void picture_free(struct picture *picture);

#endif
