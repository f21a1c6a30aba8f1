#include "gfx/grid.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/maths.h"

static void set_size(struct grid *grid, int cols, int rows)
{
	if (cols == grid->cols && rows == grid->rows)
		return;
	grid->cols = cols;
	grid->rows = rows;
	grid->cells = xreallocarray(grid->cells, grid_area(grid), sizeof *grid->cells);
}

void grid_reset(struct grid *grid, int cols, int rows)
{
	set_size(grid, cols, rows);
	for (size_t i = 0; i < grid_area(grid); i++)
		grid->cells[i] = CELL_EMPTY;
}

void grid_copy(struct grid *to, const struct grid *from)
{
	set_size(to, from->cols, from->rows);
	memcpy(to->cells, from->cells, grid_area(from) * sizeof *from->cells);
	to->clusters = from->clusters;
	to->scrolled = from->scrolled;
}

void grid_crop(struct grid *to, const struct grid *from, int cols, int rows)
{
	grid_reset(to, cols, rows);
	to->clusters = from->clusters;
	to->scrolled = from->scrolled;
	for (int row = 0; row < min_int(rows, from->rows); row++)
		memcpy(grid_row(to, row), grid_row(from, row),
		       (size_t)min_int(cols, from->cols) * sizeof *to->cells);
}

void grid_scroll(struct grid *grid, int count)
{
	size_t kept = grid_index(grid, 0, grid->rows - count);

	memmove(grid->cells, grid_row(grid, count), kept * sizeof *grid->cells);
	for (size_t i = kept; i < grid_area(grid); i++)
		grid->cells[i] = CELL_EMPTY;
}

void grid_mend(struct grid *grid)
{
	for (int row = 0; row < grid->rows; row++) {
		struct cell *cell = grid_row(grid, row);
		const struct cell *end = cell + grid->cols;

		for (; cell < end; cell++) {
			if ((cell->glyph & (GLYPH_WIDE | GLYPH_TAIL)) == 0)
				continue;
			if ((cell->glyph & GLYPH_WIDE) && cell + 1 < end &&
			    cell[1].glyph == cell_tail(*cell).glyph) {
				cell[1].pen = cell->pen;
				cell++;
			} else {
				*cell = cell_make(' ', cell->pen);
			}
		}
	}
}

void grid_write(struct grid *grid, int col, int row, const char *text, uint64_t pen)
{
	if (row < 0 || row >= grid->rows)
		return;
	for (; *text != '\0' && col < grid->cols; text++, col++)
		if (col >= 0)
			grid_row(grid, row)[col] = cell_make((uint8_t)*text, pen);
}

void grid_free(struct grid *grid)
{
	free(grid->cells);
	*grid = (struct grid){0};
}
