#include "text/layout.h"

struct extent layout_extent(struct lines_shown lines, int most_rows)
{
	struct extent extent = {0, 0};

	for (int row = 0; row < min_int(most_rows, lines.screen->count); row++) {
		const struct line *line = layout_line(lines, row);
		int end = line->length;

		while (end > 0 && cell_equal(line_cell(line, end - 1), CELL_EMPTY))
			end--;
		if (end > 0)
			extent = (struct extent){max_int(extent.cols, end), row + 1};
	}
	return extent;
}

void layout_page(struct lines_shown lines, struct page *page, bool centred)
{
	struct grid *grid = &page->grid;
	struct extent block = centred ? layout_extent(lines, grid->rows)
	                              : (struct extent){grid->cols, grid->rows};
	struct cursor corner = {(grid->cols - block.cols) / 2, (grid->rows - block.rows) / 2};

	for (int row = 0; row < min_int(grid->rows - corner.row, lines.screen->count); row++) {
		const struct line *line = layout_line(lines, row);
		int end = min_int(line_end(line, lines.screen->cols), grid->cols - corner.col);

		for (int col = max_int(-corner.col, 0); col < end; col++) {
			/* What erasing has coloured is part of the page, but is no character. */
			if (col >= line->length)
				grid_row(grid, corner.row + row)[corner.col + col] =
					line_cell(line, col);
			else if ((line->cells[col].glyph & GLYPH_TAIL) == 0)
				page_add(page, corner.col + col, corner.row + row,
				         line_cell(line, col));
		}
	}
}
