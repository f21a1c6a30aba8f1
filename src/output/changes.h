/*
 * What differs between the screen and a frame, as runs of cells grouped by pen. A change of colour
 * costs more than any move, so drawing one pen at a time is what saves most bytes.
 */
#ifndef MOTES_OUTPUT_CHANGES_H
#define MOTES_OUTPUT_CHANGES_H

#include "gfx/grid.h"

struct run {
	int16_t col, row, end_col;
	bool blank; /* any pen with the same background can draw it */
	uint64_t pen;
};

struct changes {
	struct run *runs;
	size_t count, capacity;
	struct run *spare;
	size_t spare_capacity;
};

/* Adds the runs of one row, and returns how many cells differ. */
int changes_add_row(struct changes *changes, const struct grid *shown, const struct grid *frame,
                    int row);

/*
 * About how many bytes they take in reading order, as a multiplexer sends them. Call it before
 * grouping.
 */
size_t changes_bytes_in_order(const struct changes *changes, const struct grid *frame);

/* Lends each blank run a neighbour's pen, then sorts by pen, keeping the order within each. */
void changes_group(struct changes *changes, const struct grid *shown, const struct grid *frame);
void changes_free(struct changes *changes);

#endif
