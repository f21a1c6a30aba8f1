#include "effects/frost/haze.h"

#include <stdlib.h>

#include "base/alloc.h"

#define FULL_OPACITY 0.2F /* over solid text */

enum { STEP_ACROSS = 8, STEP_DOWN = 4 }; /* cells from one node to the next */

/* Of the cells nearest to it. */
static floats node_at(const struct canvas *canvas, int col, int row)
{
	const float each = FULL_OPACITY / (STEP_ACROSS * STEP_DOWN);
	floats node = {0};

	for (int y = max_int(row - STEP_DOWN / 2, 0);
	     y < min_int(row + STEP_DOWN / 2, canvas->rows); y++) {
		const struct cell *cells = grid_row(&canvas->page->grid, y);

		for (int x = max_int(col - STEP_ACROSS / 2, 0);
		     x < min_int(col + STEP_ACROSS / 2, canvas->cols); x++) {
			if (cells[x].glyph == ' ')
				continue;
			rgb colour = colours_of_pen(&canvas->colours, pen_fg(cells[x].pen),
			                            canvas->colours.foreground);

			node += (channels_of(colour) / 255 + ALPHA_LANE) * each;
		}
	}
	return node;
}

static void mark_around(const struct canvas *canvas, int col, int row, uint64_t *changed)
{
	for (int y = max_int(row - STEP_DOWN, 0); y < min_int(row + STEP_DOWN, canvas->rows); y++)
		for (int x = max_int(col - STEP_ACROSS, 0);
		     x < min_int(col + STEP_ACROSS, canvas->cols); x++)
			bits_add(changed, canvas_index(canvas, x, y));
}

void haze_update(struct haze *haze, const struct canvas *canvas, uint64_t *changed)
{
	if (haze->nodes == NULL) {
		*haze = (struct haze){canvas->cols / STEP_ACROSS + 2, canvas->rows / STEP_DOWN + 2,
		                      NULL};
		haze->nodes =
			xcalloc((size_t)haze->across * (size_t)haze->down, sizeof *haze->nodes);
	}
	for (int i = 0; i < haze->across * haze->down; i++) {
		int col = i % haze->across * STEP_ACROSS;
		int row = i / haze->across * STEP_DOWN;
		floats node = node_at(canvas, col, row);

		if (!lanes_equal(&node, &haze->nodes[i], sizeof node))
			mark_around(canvas, col, row, changed);
		haze->nodes[i] = node;
	}
}

rgba haze_at(const struct haze *haze, int col, int row)
{
	const floats *upper = &haze->nodes[row / STEP_DOWN * haze->across + col / STEP_ACROSS];
	const floats *lower = upper + haze->across;
	float right = ((float)(col % STEP_ACROSS) + 0.5F) / STEP_ACROSS;
	floats value = floats_between(floats_between(upper[0], upper[1], right),
	                              floats_between(lower[0], lower[1], right),
	                              ((float)(row % STEP_DOWN) + 0.5F) / STEP_DOWN);

	return value * value;
}

void haze_free(struct haze *haze)
{
	free(haze->nodes);
}
