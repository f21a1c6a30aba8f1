#include "sim/heap.h"

#include <stdlib.h>

#include "base/alloc.h"

#define SHADOW_DEPTH 56.0 /* in samples */

void heap_fit(struct heap *heap, const struct world *world)
{
	int cols = world->page.grid.cols;
	int *counts = xcalloc((size_t)cols, sizeof *counts);

	for (int col = 0; heap->counts != NULL && col < cols; col++) {
		int old = heap->counts[col * heap->cols / cols];

		counts[col] = (int)(old * lesser(world->height / heap->floor, 1));
	}
	free(heap->counts);
	heap->counts = counts;
	heap->cols = cols;
	heap->floor = world->height;
}

void heap_free(struct heap *heap)
{
	free(heap->counts);
}

int heap_downhill(const struct heap *heap, int col)
{
	double left = heap_top(heap, col - 1) - heap_top(heap, col);
	double right = heap_top(heap, col + 1) - heap_top(heap, col);

	/* Over one grain at least, or it would roll back. */
	if (greater(left, right) <= greater(heap->steepest, 1.5 * heap->grain))
		return 0;
	return left > right || (left == right && col % 2 == 0) ? -1 : 1;
}

void heap_slide(struct heap *heap)
{
	for (int col = 0; col < heap->cols; col++) {
		int side = heap_downhill(heap, col);

		heap->counts[col]--;
		heap->counts[col + side]++;
	}
}

static double smooth_top(const struct heap *heap, int col)
{
	return (heap_top(heap, col - 1) + 2 * heap_top(heap, col) + heap_top(heap, col + 1)) / 4;
}

/* The samples of a cell that lie below a line, given in samples from its top at each side. */
static uint32_t mask_below(double left, double right)
{
	uint32_t mask = 0;

	for (int x = 0; x < SAMPLES_ACROSS; x++) {
		int line = round_int(between(left, right, (x + 0.5) / SAMPLES_ACROSS));

		if (line < SAMPLES_DOWN)
			mask |= 0x11111111U << x << max_int(line, 0) * SAMPLES_ACROSS;
	}
	return mask;
}

void heap_draw(const struct heap *heap, struct canvas *canvas, rgb colour, rgb shadow)
{
	for (int col = 0; col < heap->cols; col++) {
		double left =
			(smooth_top(heap, col - 1) + smooth_top(heap, col)) / (2 * SAMPLE_SIZE);
		double right =
			(smooth_top(heap, col) + smooth_top(heap, col + 1)) / (2 * SAMPLE_SIZE);
		int first_row = max_int(floor_int(lesser(left, right) / SAMPLES_DOWN), 0);

		for (int row = first_row; row < canvas->rows; row++) {
			double top = row * SAMPLES_DOWN;
			double depth = clamp((top - (left + right) / 2) / SHADOW_DEPTH, 0, 1);
			uint32_t mask = top > greater(left, right)
			                        ? ALL_SAMPLES
			                        : mask_below(left - top, right - top);

			if (mask != 0)
				canvas_surface(
					canvas, canvas_index(canvas, col, row), mask,
					paint_with(rgb_blend(colour, shadow, (int)(depth * OPAQUE)),
				                   OPAQUE));
		}
	}
}
