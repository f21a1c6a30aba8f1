/* The cells of a screen. Scrolling moves whole lines, and erasing one costs nothing a cell. */
#ifndef MOTES_CONSOLE_ROWS_H
#define MOTES_CONSOLE_ROWS_H

#include "base/limits.h"
#include "gfx/grid.h"

/* How far a line can be trusted to match a real terminal that was sent the same bytes. */
enum fidelity {
	FIDELITY_DOUBTFUL, /* it may hold text that the terminal has erased */
	FIDELITY_PARTIAL,  /* the terminal may show more, or place it a little differently */
	FIDELITY_EXACT,
};

struct line {
	struct cell *cells; /* a space keeps its whole pen, unlike one in a grid */
	int stored;         /* only so many cells are in use; the rest of the line is blank */
	int length;         /* up to its last character, even if that is a space */
	uint64_t rest_pen;  /* the background of that blank rest */
	enum fidelity fidelity;
	bool wraps; /* its text ran on into the next */

	/* Of a partial line: the columns written or erased since. With the last it is exact again.
	 */
	int renewed_count;
	uint64_t renewed[MAX_COLS / 64 + 1]; /* valid only if there are any */
};

/* Ends are one past the last. */
struct area {
	int col, end_col, row, end_row;
};

/* All zeros has no size. */
struct rows {
	int cols, count;
	struct line **lines;
};

void rows_free(struct rows *rows);

/* Makes `to` a copy of what fits, from the row `first` on. The two may be the same. */
void rows_crop(struct rows *to, const struct rows *from, int cols, int count, int first);

/* These keep wide glyphs whole, by blanking what would be left of one. */
void rows_erase(struct rows *rows, struct area area, uint64_t background);
void rows_fill(struct rows *rows, struct area area, struct cell cell);

/* Move what is in an area up or left, or if negative the other way, and erase the gap. */
void rows_scroll(struct rows *rows, struct area area, int up, uint64_t background);
void rows_shift(struct rows *rows, struct area area, int left, uint64_t background);

/* That of the least faithful line. */
enum fidelity rows_fidelity(const struct rows *rows);
void rows_distrust(struct rows *rows, enum fidelity at_best);

/* Returns the cells from `col` up to `end_col`, all of which the caller must then write. */
struct cell *line_open(struct line *line, int col, int end_col);

/* Notes that some columns of a partial line now hold just what a real terminal's do. */
void line_renew(struct line *line, int cols, int col, int end_col);

/* Between lines of one width. */
void line_copy(struct line *to, const struct line *from);

static inline void line_distrust(struct line *line, enum fidelity at_best)
{
	if (line->fidelity > at_best)
		line->fidelity = at_best;
	if (at_best < FIDELITY_EXACT)
		line->renewed_count = 0;
}

/* With the whole pen of a space. */
static inline struct cell line_raw_cell(const struct line *line, int col)
{
	return col < line->stored ? line->cells[col] : (struct cell){' ', line->rest_pen};
}

static inline struct cell line_cell(const struct line *line, int col)
{
	return cell_make(line_raw_cell(line, col).glyph, line_raw_cell(line, col).pen);
}

/* From this column on, the line is empty and has no colour. */
static inline int line_end(const struct line *line, int cols)
{
	return line->rest_pen != 0 ? cols : line->stored;
}

#endif
