#include "output/changes.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "output/sgr.h"

static bool can_draw_blank(uint64_t pen, uint64_t blank_pen)
{
	return (pen & (PEN_BG_BITS | ATTR_SEEN_ON_BLANK)) == blank_pen;
}

/* Takes the next cell into a run if one pen can draw both. */
static inline bool extend(struct run *run, struct cell cell)
{
	if (cell_is_blank(cell))
		return can_draw_blank(run->pen, cell.pen);
	if (!run->blank)
		return run->pen == cell.pen;
	if (!can_draw_blank(cell.pen, run->pen))
		return false;
	run->blank = false;
	run->pen = cell.pen;
	return true;
}

int changes_add_row(struct changes *changes, const struct grid *shown, const struct grid *frame,
                    int row)
{
	const struct cell *old = grid_row(shown, row);
	const struct cell *new = grid_row(frame, row);
	int cols = frame->cols;
	int differing = 0;

	if (memcmp(old, new, (size_t)cols * sizeof *old) == 0)
		return 0;
	changes->runs = xgrow(changes->runs, &changes->capacity, changes->count + (size_t)cols,
	                      sizeof *changes->runs);
	for (int col = 0; (col = next_difference(old, new, col, cols)) < cols;) {
		struct run run = {.col = (int16_t)col,
		                  .row = (int16_t)row,
		                  .blank = cell_is_blank(new[col]),
		                  .pen = new[col].pen};

		do
			col++;
		while (col < cols && !cell_equal(old[col], new[col]) && extend(&run, new[col]));
		run.end_col = (int16_t)col;
		differing += col - run.col;
		changes->runs[changes->count++] = run;
	}
	return differing;
}

size_t changes_bytes_in_order(const struct changes *changes, const struct grid *frame)
{
	enum { MOVE_BYTES = 5, ROW_BYTES = 8 };
	char sequence[SGR_MAX_BYTES];
	struct run last = {.row = -1};
	size_t bytes = 0;

	for (size_t i = 0; i < changes->count; i++) {
		const struct run *run = &changes->runs[i];
		const struct cell *cells = grid_row(frame, run->row);
		uint64_t pen =
			run->blank ? pen_make(pen_fg(last.pen), pen_bg(run->pen), 0) : run->pen;

		bytes += (size_t)(sgr_put(sequence, last.pen, pen) - sequence);
		if (run->row != last.row || run->col != last.end_col)
			bytes += run->row != last.row ? ROW_BYTES : MOVE_BYTES;
		for (int col = run->col; col < run->end_col; col++)
			bytes += cells[col].glyph < 0x80 ? 1 : 3;
		last = *run;
		last.pen = pen;
	}
	return bytes;
}

/* Takes the pen of a changed cell just below or above, which will be a byte or two away. */
static bool borrow_nearby(struct run *run, const struct grid *shown, const struct grid *frame)
{
	static const struct {
		int right, down;
	} around[] = {{0, 1}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

	for (size_t i = 0; i < sizeof around / sizeof *around; i++) {
		int col = run->col + around[i].right;
		int row = run->row + around[i].down;

		if (col < 0 || col >= frame->cols || row < 0 || row >= frame->rows)
			continue;
		struct cell cell = grid_row(frame, row)[col];

		if (!cell_equal(cell, grid_row(shown, row)[col]) && !cell_is_blank(cell) &&
		    can_draw_blank(cell.pen, run->pen)) {
			run->pen = cell.pen;
			return true;
		}
	}
	return false;
}

static size_t slot_of_background(uint64_t pen)
{
	return (uint32_t)pen_bg(pen) * 0x9e3779b1U >> 24;
}

static void lend_pens(struct changes *changes, const struct grid *shown, const struct grid *frame)
{
	uint64_t latest[256] = {0}; /* pen, for each background */

	for (size_t i = changes->count; i-- > 0;)
		if (!changes->runs[i].blank)
			latest[slot_of_background(changes->runs[i].pen)] = changes->runs[i].pen;
	for (size_t i = 0; i < changes->count; i++) {
		struct run *run = &changes->runs[i];
		uint64_t *previous = &latest[slot_of_background(run->pen)];

		if (run->blank && !borrow_nearby(run, shown, frame) &&
		    can_draw_blank(*previous, run->pen))
			run->pen = *previous;
		*previous = run->pen;
	}
}

enum { DIGIT = 0x1ff };

/* One pass of a radix sort, on the digit of the pen that starts at `shift`. */
static void sort_by_field(struct changes *changes, int shift)
{
	uint32_t starts[DIGIT + 2] = {0};
	struct changes before = *changes;

	for (size_t i = 0; i < before.count; i++)
		starts[(before.runs[i].pen >> shift & DIGIT) + 1]++;
	for (size_t value = 1; value <= DIGIT; value++)
		starts[value] += starts[value - 1];
	for (size_t i = 0; i < before.count; i++)
		before.spare[starts[before.runs[i].pen >> shift & DIGIT]++] = before.runs[i];
	changes->runs = before.spare;
	changes->capacity = before.spare_capacity;
	changes->spare = before.runs;
	changes->spare_capacity = before.capacity;
}

void changes_group(struct changes *changes, const struct grid *shown, const struct grid *frame)
{
	uint64_t varying = 0;

	lend_pens(changes, shown, frame);
	for (size_t i = 1; i < changes->count; i++)
		varying |= changes->runs[i].pen ^ changes->runs[0].pen;
	changes->spare = xgrow(changes->spare, &changes->spare_capacity, changes->count,
	                       sizeof *changes->spare);
	while (varying != 0) {
		int shift = __builtin_ctzll(varying);

		sort_by_field(changes, shift);
		varying &= ~((uint64_t)DIGIT << shift);
	}
}

void changes_free(struct changes *changes)
{
	free(changes->runs);
	free(changes->spare);
}
