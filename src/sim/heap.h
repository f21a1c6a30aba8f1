/* Grains that lie on the floor, counted by column, and slide until no slope is too steep. */
#ifndef MOTES_SIM_HEAP_H
#define MOTES_SIM_HEAP_H

#include "sim/world.h"

struct heap {
	int cols;
	double floor;    /* its y */
	double grain;    /* the height that each adds to its column */
	double steepest; /* the step from one column to the next that will stand */
	int *counts;
};

/* A heap that is all zeros starts empty. One that had another size is stretched to this. */
void heap_fit(struct heap *heap, const struct world *world);
void heap_free(struct heap *heap);

/* Where the top grain of a column would roll: -1, 1, or 0 if it stays. */
int heap_downhill(const struct heap *heap, int col);

/* Lets the top grain of each column roll one column. */
void heap_slide(struct heap *heap);

/* As a smooth surface, which darkens with depth into `shadow`. */
void heap_draw(const struct heap *heap, struct canvas *canvas, rgb colour, rgb shadow);

static inline int heap_column(const struct heap *heap, double x)
{
	return (int)clamp(x / CELL_WIDTH, 0, heap->cols - 1);
}

static inline double heap_top(const struct heap *heap, int col)
{
	return heap->floor - heap->counts[clamp_int(col, 0, heap->cols - 1)] * heap->grain;
}

#endif
