/* The cells of a screen, by rows that scroll without being copied. */
#ifndef MOTES_TEXT_ROWS_H
#define MOTES_TEXT_ROWS_H

#include "gfx/grid.h"

struct line {
	struct cell *cells; /* a space keeps its whole pen, unlike one in a grid */
	int length;         /* up to its last character, though that be a space */
	int painted;        /* all from here on is empty */
	bool wraps;         /* its text ran on into the next */
};

/* Ends are one past the last. */
struct area {
	int col, end_col, row, end_row;
};

/* All zeros has no size. */
struct rows {
	int cols, count;
	struct line *lines;
};

void rows_free(struct rows *rows);

/* Keeps what fits, from the row `first` on. */
void rows_resize(struct rows *rows, int cols, int count, int first);

/* These two keep wide glyphs whole, by blanking what would be left of one. */
void line_put(struct line *line, int cols, int col, struct cell cell);
void rows_erase(struct rows *rows, struct area area, struct cell blank);

/* Move what is in an area up or left, or if negative the other way, and fill the gap. */
void rows_scroll(struct rows *rows, struct area area, int up, struct cell blank);
void rows_shift(struct rows *rows, struct area area, int left, struct cell blank);

static inline struct cell line_cell(const struct line *line, int col)
{
	return cell_make(line->cells[col].glyph, line->cells[col].pen);
}

/* Between lines of one width. */
void line_copy(struct line *to, const struct line *from);

#endif
