/*
 * The points of a cell at which colour is kept, row by row. A cell has as few as will do: one where
 * it is flat, one for each braille dot where it is smooth, and 4 x 8 where an edge crosses it. An
 * edge between two flat colours is kept as just those two, and a mask that splits the 4 x 8 between
 * them.
 */
#ifndef MOTES_GFX_SAMPLES_H
#define MOTES_GFX_SAMPLES_H

#include "gfx/rgba.h"

enum { FLAT_SAMPLES = 1, SPLIT_SAMPLES = 2, DOT_SAMPLES = 8, SAMPLES = 32 };

/* The finest samples, which are also the bits of a mask: bit 4y + x. The size is in world units. */
enum { SAMPLES_ACROSS = 4, SAMPLES_DOWN = 8, SAMPLE_SIZE = 2 };

#define ALL_SAMPLES 0xffffffffU

/*
 * Which of `count` samples stands at the place of the sample `index` of `finer` samples. Not for a
 * split.
 */
static inline int sample_within(int count, int index, int finer)
{
	if (count == finer || count == FLAT_SAMPLES)
		return count == finer ? index : 0;
	return (index >> 3) * 2 + (index >> 1 & 1);
}

/* The sample of its cell that one is, when they are counted from the top left of the screen. */
static inline int sample_at(int x, int y)
{
	return y % SAMPLES_DOWN * SAMPLES_ACROSS + x % SAMPLES_ACROSS;
}

/* The top left of the four finest samples that a dot covers. */
static inline int first_sample_of(int dot)
{
	return (dot >> 1) * 2 * SAMPLES_ACROSS + (dot & 1) * 2;
}

static inline uint32_t mask_of_dot(int dot)
{
	return 0x33U << first_sample_of(dot);
}

static inline floats samples_mean(const floats *samples, int count)
{
	floats sum = samples[0];

	if (count == FLAT_SAMPLES)
		return sum;
	floats others = samples[1];

	for (int i = 2; i < count; i += 2) {
		sum += samples[i];
		others += samples[i + 1];
	}
	return (sum + others) * (count == SAMPLES ? 1.0F / SAMPLES : 1.0F / DOT_SAMPLES);
}

/* If they are too alike to tell apart, makes the first their mean. Returns how many are needed. */
static inline int samples_merge(rgba *samples, int count)
{
	const float flat_range = 7.0F / 255;
	floats least = samples[0];
	floats most = least;

	for (int i = 1; i < count; i++) {
		least = floats_min(least, samples[i]);
		most = floats_max(most, samples[i]);
	}
	if (floats_greatest(floats_root(most) - floats_root(least)) > flat_range)
		return count;
	samples[0] = samples_mean(samples, count);
	return FLAT_SAMPLES;
}

#endif
