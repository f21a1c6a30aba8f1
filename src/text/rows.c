#include "text/rows.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/maths.h"

void rows_free(struct rows *rows)
{
	for (int row = 0; row < rows->count; row++)
		free(rows->lines[row].cells);
	free(rows->lines);
	*rows = (struct rows){0};
}

static void fill(struct cell *cells, int count, struct cell cell)
{
	for (int i = 0; i < count; i++)
		cells[i] = cell;
}

/* Makes the boundary before a column one between glyphs. */
static inline void cut_at(struct line *line, int cols, int col)
{
	if (col > 0 && col < cols && (line->cells[col].glyph & GLYPH_TAIL))
		fill(line->cells + col - 1, 2, cell_make(' ', line->cells[col].pen));
}

void rows_resize(struct rows *rows, int cols, int count, int first)
{
	struct rows resized = {cols, count, xcalloc((size_t)count, sizeof *rows->lines)};

	for (int row = 0; row < count; row++) {
		struct line *line = &resized.lines[row];

		line->cells = xreallocarray(NULL, (size_t)cols, sizeof *line->cells);
		fill(line->cells, cols, CELL_EMPTY);
		if (first + row >= rows->count)
			continue;
		struct line *old = &rows->lines[first + row];

		cut_at(old, rows->cols, cols);
		old->length = min_int(old->length, cols);
		old->painted = min_int(old->painted, cols);
		line_copy(line, old);
	}
	rows_free(rows);
	*rows = resized;
}

void line_put(struct line *line, int cols, int col, struct cell cell)
{
	int end = col + (cell.glyph & GLYPH_WIDE ? 2 : 1);

	if (end > cols)
		return;
	cut_at(line, cols, col);
	cut_at(line, cols, end);
	line->cells[col] = cell;
	if (cell.glyph & GLYPH_WIDE)
		line->cells[col + 1] = cell_tail(cell);
	line->length = max_int(line->length, end);
	line->painted = max_int(line->painted, end);
}

void rows_erase(struct rows *rows, struct area area, struct cell blank)
{
	for (struct line *line = rows->lines + area.row; line < rows->lines + area.end_row;
	     line++) {
		int end = blank.pen == 0 ? min_int(area.end_col, line->painted) : area.end_col;

		cut_at(line, rows->cols, area.col);
		cut_at(line, rows->cols, area.end_col);
		fill(line->cells + area.col, end - area.col, blank);
		if (area.end_col >= line->length)
			line->length = min_int(line->length, area.col);
		if (blank.pen != 0)
			line->painted = max_int(line->painted, end);
		else if (end == line->painted)
			line->painted = min_int(end, area.col);
		line->wraps = line->wraps && area.end_col < rows->cols;
	}
}

void rows_scroll(struct rows *rows, struct area area, int up, struct cell blank)
{
	struct line *first = rows->lines + area.row;
	struct line *last = rows->lines + area.end_row - 1;
	size_t size = (size_t)(last - first) * sizeof *first;

	for (int n = min_int(abs(up), area.end_row - area.row); n > 0; n--) {
		struct line leaving = up > 0 ? *first : *last;
		int gap = up > 0 ? area.end_row - 1 : area.row;

		memmove(first + (up < 0), first + (up > 0), size);
		rows->lines[gap] = leaving;
		rows_erase(rows, (struct area){0, rows->cols, gap, gap + 1}, blank);
	}
}

void rows_shift(struct rows *rows, struct area area, int left, struct cell blank)
{
	int count = min_int(abs(left), rows->cols - area.col);
	int kept = rows->cols - area.col - count;
	int from = left > 0 ? area.col + count : area.col;

	for (struct line *line = rows->lines + area.row; line < rows->lines + area.end_row;
	     line++) {
		cut_at(line, rows->cols, area.col);
		cut_at(line, rows->cols, left > 0 ? from : from + kept);
		memmove(line->cells + (left > 0 ? area.col : from + count), line->cells + from,
		        (size_t)kept * sizeof *line->cells);
		fill(line->cells + (left > 0 ? area.col + kept : area.col), count, blank);
		if (line->length > area.col)
			line->length = clamp_int(line->length - left, area.col, rows->cols);
		line->painted = rows->cols;
	}
}

void line_copy(struct line *to, const struct line *from)
{
	fill(to->cells, to->painted, CELL_EMPTY);
	memcpy(to->cells, from->cells, (size_t)from->painted * sizeof *to->cells);
	*to = (struct line){to->cells, from->length, from->painted, from->wraps};
}
