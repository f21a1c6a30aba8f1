#include "base/noise.h"

#include "base/maths.h"
#include "base/random.h"

double noise_white(uint64_t seed, int x, int y)
{
	return (double)(hash_number(seed + ((uint64_t)(uint32_t)y << 32 | (uint32_t)x)) >> 40) *
	       0x1p-24;
}

double noise_at(uint64_t seed, double x, double y)
{
	int left = floor_int(x);
	int top = floor_int(y);
	double across = smoothstep(x - left);
	double upper =
		between(noise_white(seed, left, top), noise_white(seed, left + 1, top), across);
	double lower = between(noise_white(seed, left, top + 1),
	                       noise_white(seed, left + 1, top + 1), across);

	return between(upper, lower, smoothstep(y - top));
}

static void add_octave(struct noise_tile *tile, uint64_t seed, int hill, float weight)
{
	int period = NOISE_TILE_SIZE / hill;
	float eased[NOISE_TILE_HILL];
	float upper[NOISE_TILE_SIZE + 1];
	float lower[NOISE_TILE_SIZE + 1];

	for (int i = 0; i < hill; i++)
		eased[i] = (float)smoothstep((double)i / hill);
	for (int y = 0; y <= NOISE_TILE_SIZE; y++) {
		for (int x = 0; y % hill == 0 && x <= period + 1; x++) {
			upper[x] = (float)noise_white(seed, x % period, y / hill % period);
			lower[x] = (float)noise_white(seed, x % period, (y / hill + 1) % period);
		}
		for (int node = 0, x = 0; node <= period; node++) {
			float left = upper[node] + (lower[node] - upper[node]) * eased[y % hill];
			float right = upper[node + 1] +
			              (lower[node + 1] - upper[node + 1]) * eased[y % hill];

			for (int i = 0; i < hill && x <= NOISE_TILE_SIZE; i++, x++)
				tile->texels[y][x] += weight * (left + (right - left) * eased[i]);
		}
	}
}

void noise_tile_init(struct noise_tile *tile, uint64_t seed)
{
	memset(tile, 0, sizeof *tile);
	add_octave(tile, seed, NOISE_TILE_HILL, 4.0F / 7);
	add_octave(tile, hash_number(seed), NOISE_TILE_HILL / 2, 2.0F / 7);
	add_octave(tile, hash_number(seed + 1), NOISE_TILE_HILL / 4, 1.0F / 7);
}
