/* Smooth random landscapes, for what should vary gently from place to place. */
#ifndef MOTES_BASE_NOISE_H
#define MOTES_BASE_NOISE_H

#include "base/lanes.h"

/* From 0 to 1, with about one hill or hollow in each unit square. */
double noise_at(uint64_t seed, double x, double y);

/* From 0 to 1, and unrelated to that of any other place. */
double noise_white(uint64_t seed, int x, int y);

enum { NOISE_TILE_SIZE = 128, NOISE_TILE_HILL = 16 };

/*
 * Noise that repeats without a seam, for drawing, where it is needed at every dot. Its largest
 * hills are NOISE_TILE_HILL texels across, with finer ones on them. The last row and column repeat
 * the first.
 */
struct noise_tile {
	float texels[NOISE_TILE_SIZE + 1][NOISE_TILE_SIZE + 1];
};

void noise_tile_init(struct noise_tile *tile, uint64_t seed);

/* From 0 to 1, at four places. They are in texels, and none may be below minus the tile's size. */
static inline floats noise_tile_at(const struct noise_tile *tile, floats x, floats y)
{
	ints left = floats_whole(x + NOISE_TILE_SIZE);
	ints top = floats_whole(y + NOISE_TILE_SIZE);
	floats right = x + NOISE_TILE_SIZE - floats_of_ints(left);
	floats down = y + NOISE_TILE_SIZE - floats_of_ints(top);
	const float *at[LANES];
	floats rows[2];

	left &= NOISE_TILE_SIZE - 1;
	top &= NOISE_TILE_SIZE - 1;
#pragma GCC unroll 2
	for (int row = 0; row < 2; row++) {
#pragma GCC unroll 4
		for (int lane = 0; lane < LANES; lane++)
			at[lane] = &tile->texels[top[lane] + row][left[lane]];
		floats first = {at[0][0], at[1][0], at[2][0], at[3][0]};
		floats second = {at[0][1], at[1][1], at[2][1], at[3][1]};

		rows[row] = first + (second - first) * right;
	}
	return rows[0] + (rows[1] - rows[0]) * down;
}

#endif
