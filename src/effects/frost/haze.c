#include "effects/frost/haze.h"

#include <stdlib.h>

#include "base/alloc.h"

/* The parts of the page's light that are blurred a little, and spread wide. */
#define NEAR_SHARE 0.55F
#define WIDE_SHARE 0.34F

enum { BLURS_ACROSS = 3 };

/* Each of a line of cells gives a share of its light to both neighbours. */
static void blur_line(rgba *first, int count, ptrdiff_t step, float share)
{
	rgba before = *first;

	for (rgba *cell = first; count-- > 0; cell += step) {
		rgba own = *cell;

		*cell = own + (before + (count > 0 ? cell[step] : own) - 2 * own) * share;
		before = own;
	}
}

void haze_update(struct haze *haze, const struct canvas *canvas, uint64_t *changed)
{
	size_t area = grid_area(&canvas->page->grid);

	if (!glow_update(&haze->glow, canvas))
		return;
	rgba *cells = xcalloc(area, sizeof *cells);

	if (haze->cells == NULL)
		haze->cells = xcalloc(area, sizeof *cells);
	for (size_t cell = 0; cell < area; cell++)
		cells[cell] = glow_of_cell(canvas, cell) * COLOUR_LANES;
	for (int row = 0; row < canvas->rows * BLURS_ACROSS; row++)
		blur_line(cells + canvas_index(canvas, 0, row / BLURS_ACROSS), canvas->cols, 1,
		          0.25F);
	for (int col = 0; col < canvas->cols; col++)
		blur_line(cells + col, canvas->rows, canvas->cols, 0.2F);
	for (size_t cell = 0; cell < area; cell++) {
		rgba light = cells[cell] * NEAR_SHARE +
		             glow_at(&haze->glow, page_centre(canvas->page, cell)) * WIDE_SHARE;

		if (!lanes_equal(&light, &haze->cells[cell], sizeof light))
			bits_add(changed, cell);
		haze->cells[cell] = light;
	}
	free(cells);
}

rgba haze_at(const struct haze *haze, struct vec at)
{
	int cols = haze->glow.cols;
	double x = clamp(at.x / CELL_WIDTH - 0.5, 0, cols - 1);
	double y = clamp(at.y / CELL_HEIGHT - 0.5, 0, haze->glow.rows - 1);
	const rgba *upper = haze->cells + (int)y * cols + (int)x;
	const rgba *lower = upper + (y > (int)y ? cols : 0);
	float right = (float)(x - (int)x);

	return floats_between(floats_between(upper[0], upper[right > 0], right),
	                      floats_between(lower[0], lower[right > 0], right),
	                      (float)(y - (int)y));
}

void haze_free(struct haze *haze)
{
	glow_free(&haze->glow);
	free(haze->cells);
}
