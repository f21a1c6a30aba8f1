/* A screenful of cells: what a frame is, and all that the outputs know of it. */
#ifndef MOTES_GFX_GRID_H
#define MOTES_GFX_GRID_H

#include <stddef.h>

#include "gfx/cell.h"
#include "gfx/clusters.h"

enum { CURSOR_LOST = -1 };

struct cursor {
	int col, row; /* either may be CURSOR_LOST */
};

struct grid {
	int cols, rows;
	struct cell *cells;
	const struct clusters *clusters;
	int64_t scrolled; /* rows of text that have gone off the top */
};

/* Gives a grid, or one that is all zeros, a size, and empties it. */
void grid_reset(struct grid *grid, int cols, int rows);
void grid_copy(struct grid *to, const struct grid *from);

/* Copies the top left of another, into a size of its own. It may need mending. */
void grid_crop(struct grid *to, const struct grid *from, int cols, int rows);

/* Moves its rows up, and empties those at the bottom. */
void grid_scroll(struct grid *grid, int count);

/* Blanks each half of a wide glyph that has lost its other half, so that no row can shift. */
void grid_mend(struct grid *grid);

/* Writes ASCII text from a cell on, clipped to the grid. */
void grid_write(struct grid *grid, int col, int row, const char *text, uint64_t pen);
void grid_free(struct grid *grid);

static inline size_t grid_area(const struct grid *grid)
{
	return (size_t)grid->cols * (size_t)grid->rows;
}

static inline size_t grid_index(const struct grid *grid, int col, int row)
{
	return (size_t)row * (size_t)grid->cols + (size_t)col;
}

static inline struct cell *grid_row(const struct grid *grid, int row)
{
	return grid->cells + grid_index(grid, 0, row);
}

#endif
