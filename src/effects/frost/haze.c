#include "effects/frost/haze.h"

#include <stdlib.h>

#include "base/alloc.h"

#define FULL_OPACITY 0.2f /* over solid text */

enum { STEP_ACROSS = 8, STEP_DOWN = 4 }; /* cells from one node to the next */

/* Of the cells nearest to it. */
static struct haze_node node_at(const struct canvas *canvas, int col, int row)
{
	const float each = FULL_OPACITY / (STEP_ACROSS * STEP_DOWN);
	struct haze_node node = {0};

	for (int y = max_int(row - STEP_DOWN / 2, 0);
	     y < min_int(row + STEP_DOWN / 2, canvas->rows); y++) {
		const struct cell *cells = grid_row(&canvas->page->grid, y);

		for (int x = max_int(col - STEP_ACROSS / 2, 0);
		     x < min_int(col + STEP_ACROSS / 2, canvas->cols); x++) {
			if (cells[x].glyph == ' ')
				continue;
			rgb colour = colours_of_pen(&canvas->colours, pen_fg(cells[x].pen),
			                            canvas->colours.foreground);

			node.red += each * (float)rgb_red(colour);
			node.green += each * (float)rgb_green(colour);
			node.blue += each * (float)rgb_blue(colour);
			node.opacity += each;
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
		*haze = (struct haze){canvas->cols, canvas->cols / STEP_ACROSS + 2,
		                      canvas->rows / STEP_DOWN + 2, NULL};
		haze->nodes =
			xcalloc((size_t)haze->across * (size_t)haze->down, sizeof *haze->nodes);
	}
	for (int i = 0; i < haze->across * haze->down; i++) {
		int col = i % haze->across * STEP_ACROSS;
		int row = i / haze->across * STEP_DOWN;
		struct haze_node node = node_at(canvas, col, row);
		const struct haze_node *old = &haze->nodes[i];

		if (node.red != old->red || node.green != old->green || node.blue != old->blue ||
		    node.opacity != old->opacity)
			mark_around(canvas, col, row, changed);
		haze->nodes[i] = node;
	}
}

paint haze_at(const struct haze *haze, size_t cell)
{
	enum { COLOUR_BITS = 0xe0e0e0, OPACITY_BITS = 0xf8 }; /* few, so that cells share pens */
	div_t place = div((int)cell, haze->cols);
	const struct haze_node *corner =
		&haze->nodes[place.quot / STEP_DOWN * haze->across + place.rem / STEP_ACROSS];
	double right = (place.rem % STEP_ACROSS + 0.5) / STEP_ACROSS;
	double down = (place.quot % STEP_DOWN + 0.5) / STEP_DOWN;
	double sums[4] = {0};

	for (int i = 0; i < 4; i++) {
		const struct haze_node *node = corner + i / 2 * haze->across + i % 2;
		double weight = (i % 2 ? right : 1 - right) * (i / 2 ? down : 1 - down);

		sums[0] += weight * node->red;
		sums[1] += weight * node->green;
		sums[2] += weight * node->blue;
		sums[3] += weight * node->opacity;
	}
	double scale = 0.999 / (sums[3] + 1e-9);

	return paint_with(
		(rgb_make((int)(sums[0] * scale), (int)(sums[1] * scale), (int)(sums[2] * scale)) &
	         COLOUR_BITS) |
			0x101010,
		(int)(sums[3] * OPAQUE) & OPACITY_BITS);
}

void haze_free(struct haze *haze)
{
	free(haze->nodes);
}
