#include "sim/heap.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "gfx/shapes.h"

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

static double skyline_of(const void *context, double x)
{
	double place = x / CELL_WIDTH - 0.5;
	int col = floor_int(place);

	return between(smooth_top(context, col), smooth_top(context, col + 1), place - col);
}

void heap_draw(const struct heap *heap, struct canvas *canvas, rgb colour, rgb shadow)
{
	shape_ground(canvas, skyline_of, heap, colour, shadow);
}
