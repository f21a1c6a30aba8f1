#include "gfx/page.h"

#include <stdlib.h>

#include "base/alloc.h"

void page_init(struct page *page, int cols, int rows, const struct clusters *clusters)
{
	*page = (struct page){.grid.clusters = clusters, .paper = CELL_EMPTY};
	grid_reset(&page->grid, cols, rows);
	page->homes = xcalloc(grid_area(&page->grid), sizeof *page->homes);
}

void page_add(struct page *page, int col, int row, struct cell cell)
{
	bool wide = (cell.glyph & GLYPH_WIDE) != 0;

	if (row < 0 || row >= page->grid.rows || col < 0 || col + wide >= page->grid.cols)
		return;
	struct cell *home = grid_row(&page->grid, row) + col;

	page->homes[page->count++] = (uint32_t)(home - page->grid.cells);
	home[0] = cell;
	if (wide) {
		home[1] = cell_tail(cell);
		page->has_wide = true;
	}
}

void page_finish(struct page *page)
{
	const struct cell *end = page->grid.cells + grid_area(&page->grid);
	uint64_t leader = 0;
	size_t votes = 0;

	/* Boyer and Moore's vote: a background that has a majority is left leading. */
	for (const struct cell *cell = page->grid.cells; cell < end; cell++) {
		if (votes == 0)
			leader = cell->pen & PEN_BG_BITS;
		votes = (cell->pen & PEN_BG_BITS) == leader ? votes + 1 : votes - 1;
	}
	votes = 0;
	for (const struct cell *cell = page->grid.cells; leader != 0 && cell < end; cell++)
		votes += (cell->pen & PEN_BG_BITS) == leader;
	page->paper = cell_make(' ', 2 * votes > grid_area(&page->grid) ? leader : 0);
}

struct vec page_centre(const struct page *page, size_t cell)
{
	div_t place = div((int)cell, page->grid.cols);

	return cell_centre(place.rem, place.quot);
}

struct cell_box cells_near(const struct page *page, struct vec from, struct vec to, double reach)
{
	return (struct cell_box){
		.first_col = max_int(floor_int((lesser(from.x, to.x) - reach) / CELL_WIDTH), 0),
		.last_col = min_int(floor_int((greater(from.x, to.x) + reach) / CELL_WIDTH),
	                            page->grid.cols - 1),
		.first_row = max_int(floor_int((lesser(from.y, to.y) - reach) / CELL_HEIGHT), 0),
		.last_row = min_int(floor_int((greater(from.y, to.y) + reach) / CELL_HEIGHT),
	                            page->grid.rows - 1),
	};
}

void page_free(struct page *page)
{
	grid_free(&page->grid);
	free(page->homes);
	*page = (struct page){0};
}
