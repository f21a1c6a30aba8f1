#include "text/layout.h"

static void add_spaces(struct page *page, int col, int end_col, int row)
{
	for (; col < end_col; col++)
		page_add(page, col, row, CELL_EMPTY);
}

void layout_wrapped(struct grapheme_reader *reader, struct page *page, struct clusters *clusters)
{
	int cols = page->grid.cols;

	for (int col = 0, row = 0; row < page->grid.rows;) {
		struct grapheme grapheme = graphemes_next(reader);

		if (grapheme.codes[0] == CODE_END)
			break;
		if (grapheme.codes[0] == '\t') {
			/* A tab stops at the last column; it never wraps. */
			int stop = max_int(min_int(next_tab_stop(col), cols - 1), col);

			add_spaces(page, col, stop, row);
			col = stop;
			continue;
		}
		if (grapheme.codes[0] == '\n' || (col > 0 && col + grapheme.width > cols)) {
			col = 0;
			row++;
		}
		if (grapheme.width > 0)
			page_add(page, col, row, grapheme_cell(&grapheme, clusters));
		col += grapheme.width;
	}
}

struct extent {
	int cols, rows;
};

/* Goes through unwrapped lines from a corner, adding what falls on the page if there is one. */
static struct extent set_lines(struct grapheme_reader *reader, int max_rows, struct extent corner,
                               struct page *page, struct clusters *clusters)
{
	struct extent inked = {0, 0};

	for (int col = 0, row = 0; row < max_rows;) {
		struct grapheme grapheme = graphemes_next(reader);
		int next = grapheme.codes[0] == '\t' ? next_tab_stop(col) : col + grapheme.width;
		int at = corner.cols + col;

		if (grapheme.codes[0] == CODE_END)
			break;
		if (grapheme.width > 0 &&
		    !cell_equal(cell_make((uint32_t)grapheme.codes[0], grapheme.pen), CELL_EMPTY))
			inked = (struct extent){max_int(inked.cols, next), row + 1};
		if (page != NULL && grapheme.width == 0)
			add_spaces(page, at, corner.cols + next, corner.rows + row);
		else if (page != NULL && at >= 0 && at < page->grid.cols)
			page_add(page, at, corner.rows + row, grapheme_cell(&grapheme, clusters));
		col = grapheme.codes[0] == '\n' ? 0 : next;
		row += grapheme.codes[0] == '\n';
	}
	return inked;
}

void layout_centred(struct grapheme_reader *reader, struct page *page, struct clusters *clusters)
{
	struct grapheme_reader rehearsal = *reader;
	struct extent block =
		set_lines(&rehearsal, page->grid.rows, (struct extent){0, 0}, NULL, NULL);
	struct extent corner = {(page->grid.cols - block.cols) / 2,
	                        (page->grid.rows - block.rows) / 2};

	set_lines(reader, page->grid.rows, corner, page, clusters);
}
