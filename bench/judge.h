/* How far cells are from a picture. The measure is the benchmark's own, and not the encoder's. */
#ifndef MOTES_BENCH_JUDGE_H
#define MOTES_BENCH_JUDGE_H

#include "gfx/cell.h"
#include "gfx/samples.h"

#define SHADE_GRAIN 0.02F

/* In sRGB weighted 2:4:1. */
static inline float square_distance(floats a, floats b)
{
	return floats_sum((a - b) * (a - b) * ((floats){2, 4, 1, 0} / 7));
}

/* The part of each sample that a glyph inks. Only the Block Elements ink any. */
const float *judge_cover(uint32_t glyph);

/*
 * The root mean square distance of a cell from its samples, on a black terminal. A shade counts as
 * its mean colour, plus SHADE_GRAIN of the square distance between its two.
 */
double judge_cell(struct cell cell, const floats *samples);

/* The same between two cells. A wrong letter, or dot, counts as one erased and one drawn. */
double judge_cells(struct cell shown, struct cell exact);

#endif
