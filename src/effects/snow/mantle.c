#include "effects/snow/mantle.h"

#include <limits.h>
#include <stdlib.h>

/* In samples. */
enum {
	STEEPEST_STEP = 2, /* from one column to the next */
	HEADROOM = 5,
	ROUNDING = 4, /* the snow thins over this many columns from the end of a ledge */
	SOAKING = 2, /* it covers this much of the matter too, so that no line shows between them */
	NO_TOP = -1,
};

static bool is_filled(const struct page *page, int x, int y)
{
	size_t cell;

	return page_find(page, (struct vec){x * SAMPLE_SIZE, y * SAMPLE_SIZE}, &cell) &&
	       page_is_solid(page, cell) && (page_outline(page, cell) >> sample_at(x, y) & 1);
}

/* The highest sample from `first` to `last` in a column that has room above it; or NO_TOP. */
static int top_within(const struct page *page, int x, int first, int last)
{
	for (int y = first; y <= last; y++) {
		int room = 0;

		while (room < HEADROOM && is_filled(page, x, y) &&
		       !is_filled(page, x, y - 1 - room))
			room++;
		if (room == HEADROOM)
			return y;
	}
	return NO_TOP;
}

/* How many columns a ledge goes on for to one side, up to ROUNDING. */
static int run_of_ledge(const struct page *page, int x, int top, int side)
{
	int run = 0;

	while (run < ROUNDING && (top = top_within(page, x + side * (run + 1), top - STEEPEST_STEP,
	                                           top + STEEPEST_STEP)) != NO_TOP)
		run++;
	return run;
}

/* The most snow that a column can hold on the sample `top`. */
static int room_on(const struct page *page, int x, int top)
{
	static const int by_run[ROUNDING + 1] = {2, 4, 5, 6, SAMPLES_DOWN};
	int left = top != NO_TOP ? run_of_ledge(page, x, top, -1) : 0;
	int right = top != NO_TOP ? run_of_ledge(page, x, top, 1) : 0;

	return left + right < ROUNDING - 1 ? 0 : by_run[min_int(left, right)];
}

bool mantle_has_ledge(const struct page *page, size_t cell)
{
	div_t place = div((int)cell, page->grid.cols);
	int first = place.quot * SAMPLES_DOWN;

	for (int x = place.rem * SAMPLES_ACROSS; x < (place.rem + 1) * SAMPLES_ACROSS; x++)
		if (room_on(page, x, top_within(page, x, first, first + SAMPLES_DOWN - 1)) > 0)
			return true;
	return false;
}

/* The deepest in a column of cells, within a row of this one. */
static int depth_near(const struct grid *grid, const uint8_t *depths, int col, int row)
{
	int deepest = 0;

	for (int near = max_int(row - 1, 0); near <= min_int(row + 1, grid->rows - 1); near++)
		deepest = max_int(
			deepest, depths[grid_index(grid, clamp_int(col, 0, grid->cols - 1), near)]);
	return deepest;
}

void mantle_draw(struct canvas *canvas, const uint8_t *depths, size_t cell, paint snow)
{
	div_t place = div((int)cell, canvas->cols);
	int first = place.quot * SAMPLES_DOWN;
	uint32_t masks[2] = {0, 0}; /* for the cell above, and for this one */
	int left = depth_near(&canvas->page->grid, depths, place.rem - 1, place.quot);
	int right = depth_near(&canvas->page->grid, depths, place.rem + 1, place.quot);

	for (int x = place.rem * SAMPLES_ACROSS; x < (place.rem + 1) * SAMPLES_ACROSS; x++) {
		int top = top_within(canvas->page, x, first, first + SAMPLES_DOWN - 1);
		/* Where its neighbour has slid off, it slopes and does not end in a wall. */
		int inset = x % SAMPLES_ACROSS;
		int sloped = min_int(left + 1 + inset, right + SAMPLES_ACROSS - inset);
		int depth = min_int(min_int(depths[cell], sloped), room_on(canvas->page, x, top));
		/*
		 * A cell has two colours, so where the sky shows in it the snow hides the matter.
		 */
		int end = min_int(top - depth > first ? INT_MAX : top + min_int(depth, SOAKING),
		                  first + SAMPLES_DOWN);

		for (int y = max_int(top - depth, 0); depth > 0 && y < end; y++)
			masks[y >= first] |= 1U << sample_at(x, y);
	}
	if (masks[0] != 0)
		canvas_surface(canvas, cell - (size_t)canvas->cols, masks[0], snow);
	if (masks[1] != 0)
		canvas_surface(canvas, cell, masks[1], snow);
}
