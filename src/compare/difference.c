#include "compare/difference.h"

#include <inttypes.h>

#include "base/maths.h"
#include "output/snapshot.h"

enum { ROWS_SHOWN = 5 };

static struct cell cell_of(const struct row *row, int col)
{
	return col < row->count ? row->cells[col] : CELL_EMPTY;
}

static void show_cells(struct difference *difference, const char *label, const struct cell *cells,
                       int count, enum snapshot_format format)
{
	while (format == SNAPSHOT_TEXT && count > 0 && cells[count - 1].glyph == ' ')
		count--;
	buffer_add_text(&difference->details, label);
	snapshot_add_cells(&difference->details, cells, count, difference->clusters, format);
}

/* In full, since a change of colour does not show in the rows. */
static void show_first_cell(struct difference *difference, struct cell expected, struct cell actual)
{
	show_cells(difference, "that cell: expected ", &expected, 1, SNAPSHOT_JSON);
	show_cells(difference, ", actual ", &actual, 1, SNAPSHOT_JSON);
	buffer_add_text(&difference->details, "\n");
}

static void show_rows(struct difference *difference, const struct row *expected,
                      const struct row *actual, size_t row, int last_col)
{
	buffer_printf(&difference->details, "row %zu:", row);
	show_cells(difference, "\n  expected |", expected->cells, expected->count, SNAPSHOT_TEXT);
	show_cells(difference, "\n  actual   |", actual->cells, actual->count, SNAPSHOT_TEXT);
	buffer_add_text(&difference->details, "\n           |");
	for (int col = 0; col <= last_col; col++)
		buffer_add_text(&difference->details,
		                cell_equal(cell_of(expected, col), cell_of(actual, col)) ? " "
		                                                                         : "^");
	buffer_add_text(&difference->details, "\n");
}

void difference_add(struct difference *difference, const struct row *expected,
                    const struct row *actual, size_t row, size_t line)
{
	int last_col = -1;

	for (int col = 0; col < max_int(expected->count, actual->count); col++) {
		if (cell_equal(cell_of(expected, col), cell_of(actual, col)))
			continue;
		last_col = col;
		if (difference->cells++ > 0)
			continue;
		difference->first_row = row;
		difference->first_col = col;
		difference->first_line = line;
		show_first_cell(difference, cell_of(expected, col), cell_of(actual, col));
	}
	if (last_col >= 0 && difference->rows++ < ROWS_SHOWN)
		show_rows(difference, expected, actual, row, last_col);
}

void difference_report(const struct difference *difference, const char *path, int64_t tick,
                       struct buffer *out)
{
	buffer_printf(out, "%s:%zu: tick %" PRId64 ", row %zu, column %d: %zu %s in this frame\n",
	              path, difference->first_line, tick, difference->first_row,
	              difference->first_col, difference->cells,
	              difference->cells == 1 ? "cell differs" : "cells differ");
	buffer_add(out, difference->details.data, difference->details.length);
	if (difference->rows > ROWS_SHOWN)
		buffer_printf(out, "and %zu more rows\n", difference->rows - ROWS_SHOWN);
}

void difference_free(struct difference *difference)
{
	buffer_free(&difference->details);
}
