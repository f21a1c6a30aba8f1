/* Counts the cells in which two frames differ, row by row, and describes them. */
#ifndef MOTES_COMPARE_DIFFERENCE_H
#define MOTES_COMPARE_DIFFERENCE_H

#include "base/limits.h"
#include "gfx/grid.h"

/* One more than the widest frame, so that a longer row still differs. */
struct row {
	int count;
	struct cell cells[MAX_COLS + 1];
};

/* All zeros, but for the clusters, is no difference yet. */
struct difference {
	struct clusters *clusters; /* of the rows */
	size_t cells, rows;
	size_t first_row, first_line;
	int first_col;
	struct buffer details;
};

/* Cells past the end of a row are empty. `line` is where the golden file has it. */
void difference_add(struct difference *difference, const struct row *expected,
                    const struct row *actual, size_t row, size_t line);
void difference_report(const struct difference *difference, const char *path, int64_t tick,
                       struct buffer *out);
void difference_free(struct difference *difference);

#endif
