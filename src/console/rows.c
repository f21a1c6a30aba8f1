#include "console/rows.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/maths.h"

void rows_free(struct rows *rows)
{
	for (int row = 0; row < rows->count; row++) {
		free(rows->lines[row]->cells);
		free(rows->lines[row]);
	}
	free(rows->lines);
	*rows = (struct rows){0};
}

static void fill(struct cell *cells, int count, struct cell cell)
{
	for (int i = 0; i < count; i++)
		cells[i] = cell;
}

static void store_up_to(struct line *line, int end_col)
{
	if (end_col <= line->stored)
		return;
	fill(line->cells + line->stored, end_col - line->stored,
	     (struct cell){' ', line->rest_pen});
	line->stored = end_col;
}

/* Blanks a wide glyph that lies across the boundary before a column. Returns whether one did. */
static inline bool cut_at(struct line *line, int col)
{
	if (col <= 0 || col >= line->stored || (line->cells[col].glyph & GLYPH_TAIL) == 0)
		return false;
	fill(line->cells + col - 1, 2, cell_make(' ', line->cells[col].pen));
	return true;
}

/* Terminals differ on what is left of a wide glyph when half of it is erased or moved. */
static void cut_for_editing(struct line *line, int col)
{
	if (cut_at(line, col))
		line_distrust(line, FIDELITY_PARTIAL);
}

static struct line *cropped_line(const struct line *from, int cols)
{
	struct line *line = xcalloc(1, sizeof *line);

	line->cells = xreallocarray(NULL, (size_t)cols, sizeof *line->cells);
	line->fidelity = FIDELITY_PARTIAL;
	if (from == NULL)
		return line;
	struct line kept = *from;

	kept.stored = min_int(kept.stored, cols);
	kept.length = min_int(kept.length, cols);
	line_copy(line, &kept);
	if (kept.stored == cols && (line->cells[cols - 1].glyph & GLYPH_WIDE))
		line->cells[cols - 1] = cell_make(' ', line->cells[cols - 1].pen);
	return line;
}

void rows_crop(struct rows *to, const struct rows *from, int cols, int count, int first)
{
	struct rows cropped = {cols, count, xcalloc((size_t)count, sizeof(struct line *))};

	for (int row = 0; row < count; row++)
		cropped.lines[row] = cropped_line(
			first + row < from->count ? from->lines[first + row] : NULL, cols);
	rows_free(to);
	*to = cropped;
}

struct cell *line_open(struct line *line, int col, int end_col)
{
	cut_at(line, col);
	cut_at(line, end_col);
	store_up_to(line, col);
	line->stored = max_int(line->stored, end_col);
	line->length = max_int(line->length, end_col);
	return line->cells + col;
}

void line_renew(struct line *line, int cols, int col, int end_col)
{
	if (line->renewed_count == 0)
		memset(line->renewed, 0, sizeof line->renewed);
	for (int word = col / 64; word * 64 < end_col; word++) {
		int first = max_int(col - word * 64, 0);
		int count = min_int(end_col - word * 64, 64) - first;
		uint64_t mask = count > 0 ? UINT64_MAX >> (64 - count) << first : 0;

		line->renewed_count += __builtin_popcountll(mask & ~line->renewed[word]);
		line->renewed[word] |= mask;
	}
	if (line->renewed_count == cols)
		line->fidelity = FIDELITY_EXACT;
}

void line_copy(struct line *to, const struct line *from)
{
	struct cell *cells = to->cells;

	memcpy(cells, from->cells, (size_t)from->stored * sizeof *cells);
	*to = *from;
	to->cells = cells;
}

static void erase_in_line(struct line *line, int cols, struct area area, uint64_t background)
{
	cut_for_editing(line, area.col);
	cut_for_editing(line, area.end_col);
	if (area.end_col >= line->length)
		line->length = min_int(line->length, area.col);
	if (area.end_col == cols ||
	    (area.end_col >= line->stored && background == line->rest_pen)) {
		if (background != line->rest_pen)
			store_up_to(line, area.col);
		line->stored = min_int(line->stored, area.col);
		line->rest_pen = background;
	} else {
		store_up_to(line, area.end_col);
		fill(line->cells + area.col, area.end_col - area.col,
		     (struct cell){' ', background});
	}
	line->wraps = line->wraps && area.end_col < cols;
	if (line->fidelity == FIDELITY_PARTIAL)
		line_renew(line, cols, area.col, area.end_col);
}

void rows_erase(struct rows *rows, struct area area, uint64_t background)
{
	for (int row = area.row; row < area.end_row; row++)
		erase_in_line(rows->lines[row], rows->cols, area, background);
}

void rows_fill(struct rows *rows, struct area area, struct cell cell)
{
	for (int row = area.row; row < area.end_row; row++)
		fill(line_open(rows->lines[row], area.col, area.end_col), area.end_col - area.col,
		     cell);
}

/* The lines that leave at one end come in at the other, empty. */
static void scroll_lines(struct line **lines, int height, int up, uint64_t background)
{
	struct line *leaving[MAX_ROWS];
	int count = abs(up);
	int kept = height - count;

	for (int i = 0; i < count; i++)
		leaving[i] = lines[up > 0 ? i : kept + i];
	memmove(lines + (up > 0 ? 0 : count), lines + (up > 0 ? count : 0),
	        (size_t)kept * sizeof(struct line *));
	for (int i = 0; i < count; i++) {
		leaving[i]->stored = leaving[i]->length = 0;
		leaving[i]->rest_pen = background;
		leaving[i]->fidelity = FIDELITY_EXACT;
		leaving[i]->wraps = false;
		lines[up > 0 ? kept + i : i] = leaving[i];
	}
}

static void copy_part(struct line *to, struct line *from, int cols, struct area area)
{
	int end_col = clamp_int(from->stored, area.col, area.end_col);

	cut_for_editing(from, area.col);
	cut_for_editing(from, area.end_col);
	if (end_col > area.col)
		memcpy(line_open(to, area.col, end_col), from->cells + area.col,
		       (size_t)(end_col - area.col) * sizeof *to->cells);
	if (end_col < area.end_col)
		erase_in_line(to, cols, (struct area){.col = end_col, .end_col = area.end_col},
		              from->rest_pen);
	line_distrust(to, from->fidelity);
}

/* Between left and right margins, cells must be copied. */
static void scroll_parts(struct rows *rows, struct area area, int up, uint64_t background)
{
	int kept = area.end_row - area.row - abs(up);

	for (int i = 0; i < kept; i++) {
		int row = up > 0 ? area.row + i : area.end_row - 1 - i;

		copy_part(rows->lines[row], rows->lines[row + up], rows->cols, area);
	}
	if (up > 0)
		area.row += kept;
	else
		area.end_row -= kept;
	rows_erase(rows, area, background);
}

void rows_scroll(struct rows *rows, struct area area, int up, uint64_t background)
{
	int height = area.end_row - area.row;

	up = clamp_int(up, -height, height);
	if (area.col == 0 && area.end_col == rows->cols)
		scroll_lines(rows->lines + area.row, height, up, background);
	else if (up != 0)
		scroll_parts(rows, area, up, background);
}

static void shift_in_line(struct line *line, struct area area, int left, uint64_t background)
{
	int count = min_int(abs(left), area.end_col - area.col);
	int kept = area.end_col - area.col - count;
	int from = left > 0 ? area.col + count : area.col;

	cut_for_editing(line, area.col);
	cut_for_editing(line, area.end_col);
	cut_for_editing(line, left > 0 ? from : from + kept);
	line->renewed_count = 0;
	store_up_to(line, area.end_col);
	memmove(line->cells + (left > 0 ? area.col : from + count), line->cells + from,
	        (size_t)kept * sizeof *line->cells);
	fill(line->cells + (left > 0 ? area.col + kept : area.col), count,
	     (struct cell){' ', background});
	if (line->length > area.col && line->length <= area.end_col)
		line->length = clamp_int(line->length - left, area.col, area.end_col);
}

void rows_shift(struct rows *rows, struct area area, int left, uint64_t background)
{
	for (int row = area.row; row < area.end_row; row++)
		shift_in_line(rows->lines[row], area, left, background);
}

enum fidelity rows_fidelity(const struct rows *rows)
{
	enum fidelity least = FIDELITY_EXACT;

	for (int row = 0; row < rows->count; row++)
		if (rows->lines[row]->fidelity < least)
			least = rows->lines[row]->fidelity;
	return least;
}

void rows_distrust(struct rows *rows, enum fidelity at_best)
{
	for (int row = 0; row < rows->count; row++)
		line_distrust(rows->lines[row], at_best);
}
