#include "pages/dye.h"

struct cell dye_cell(struct dye dye, struct cell cell, int col)
{
	int step = (col - dye.first_col) * (GRADIENT_STEPS - 1) /
	           max_int(dye.last_col - dye.first_col, 1);

	if (cell.glyph != ' ' && cell.pen == pen_attrs(cell.pen))
		cell.pen =
			pen_make(pen_gradient(dye.finish, clamp_int(step, 0, GRADIENT_STEPS - 1)),
		                 PEN_DEFAULT, pen_attrs(cell.pen));
	return cell;
}

void dye_page(struct page *page, struct dye dye)
{
	for (size_t i = 0; i < page->count; i++) {
		struct cell *cell = &page->grid.cells[page->homes[i]];

		*cell = dye_cell(dye, *cell, (int)page->homes[i] % page->grid.cols);
		if (cell->glyph & GLYPH_WIDE)
			cell[1] = cell_tail(*cell);
	}
}
