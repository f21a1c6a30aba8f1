/* Turns a canvas into a grid, fitting again only the cells that have changed. */
#ifndef MOTES_FIT_PICTURE_H
#define MOTES_FIT_PICTURE_H

#include "fit/look.h"
#include "gfx/canvas.h"

/* All zeros is ready. */
struct picture {
	struct grid grid;       /* the result; wide glyphs in it may need mending */
	struct target *targets; /* for its cells; see picture_has_target */
	struct grid source;     /* the page that it was made from, */
	struct grid plain;      /* and that page alone, in this look */
	struct cell paper, plain_paper;
	uint64_t look_version, page_version;
	struct patch *seen;      /* the patches that it was made from */
	struct sample_pool pool; /* and their samples */
	uint64_t *was_touched;
};

/*
 * What is to be shown: the exact cells, and the pictures that most of them came from. Those tell
 * the stream how much would be lost by sending something else.
 */
struct frame {
	const struct grid *exact;
	const struct look *look;
	const struct picture *pictures[2]; /* the second is NULL but for a dissolve */
};

/* Call it after every drawing of the canvas. */
void picture_update(struct picture *picture, const struct canvas *canvas, struct look *look);
void picture_free(struct picture *picture);

static inline bool picture_has_target(const struct picture *picture, size_t cell)
{
	return bits_has(picture->was_touched, cell) ||
	       picture->source.cells[cell].glyph == GLYPH_MATTER;
}

/* NULL for text that no effect has touched, and for a cell that has been laid over the pictures. */
static inline const struct target *frame_target(const struct frame *frame, int col, int row)
{
	for (size_t i = 0; i < COUNT_OF(frame->pictures) && frame->pictures[i] != NULL; i++) {
		const struct picture *picture = frame->pictures[i];
		size_t cell = grid_index(&picture->grid, col, row);

		if (col < picture->grid.cols && row < picture->grid.rows &&
		    cell_equal(picture->grid.cells[cell], grid_row(frame->exact, row)[col]))
			return picture_has_target(picture, cell) ? &picture->targets[cell] : NULL;
	}
	return NULL;
}

#endif
