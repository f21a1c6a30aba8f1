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
