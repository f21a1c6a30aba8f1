#include "gfx/page.h"

#include <stdlib.h>

#include "base/alloc.h"

void page_init(struct page *page, int cols, int rows, const struct clusters *clusters)
{
	*page = (struct page){.grid.clusters = clusters};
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

bool page_has_ink(const struct page *page, int col, int row)
{
	return col >= 0 && col < page->grid.cols && row >= 0 && row < page->grid.rows &&
	       grid_row(&page->grid, row)[col].glyph != ' ';
}

struct vec page_home(const struct page *page, size_t character)
{
	div_t place = div((int)page->homes[character], page->grid.cols);

	return cell_centre(place.rem, place.quot);
}

void page_free(struct page *page)
{
	grid_free(&page->grid);
	free(page->homes);
	*page = (struct page){0};
}
