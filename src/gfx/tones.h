/*
 * The surfaces in one cell. It has 4 x 8 samples, as the bits of a mask: bit 4y + x. A terminal can
 * show two colours in a cell, so two are all that is kept.
 */
#ifndef MOTES_GFX_TONES_H
#define MOTES_GFX_TONES_H

#include "base/bits.h"
#include "gfx/paint.h"

enum { SAMPLES_ACROSS = 4, SAMPLES_DOWN = 8, SAMPLES = 32, SAMPLE_SIZE = 2 };

#define ALL_SAMPLES 0xffffffffU
#define LOWER_SAMPLES 0xffff0000U

/* All zeros is bare. With one paint only, `mask` and `inside` are 0. */
struct tones {
	uint32_t mask;
	paint outside, inside;
};

struct region {
	uint32_t mask;
	paint coat;
};

/* Paints up to SAMPLES regions, which must not overlap. */
void tones_add_regions(struct tones *tones, const struct region *regions, int count);

static inline struct tones tones_make(uint32_t mask, paint outside, paint inside)
{
	if (mask == ALL_SAMPLES)
		return (struct tones){.outside = inside};
	return mask == 0 || outside == inside ? (struct tones){.outside = outside}
	                                      : (struct tones){mask, outside, inside};
}

static inline void tones_add(struct tones *tones, uint32_t mask, paint coat)
{
	if (tones->mask == 0)
		*tones = tones_make(mask, tones->outside, paint_over(tones->outside, coat));
	else if (mask == ALL_SAMPLES)
		*tones = tones_make(tones->mask, paint_over(tones->outside, coat),
		                    paint_over(tones->inside, coat));
	else
		tones_add_regions(tones, &(struct region){mask, coat}, 1);
}

static inline paint tones_major(const struct tones *tones)
{
	return bits_count(tones->mask) > SAMPLES / 2 ? tones->inside : tones->outside;
}

/* Of the more opaque. */
static inline int tones_opacity(const struct tones *tones)
{
	return max_int(paint_opacity(tones->outside), paint_opacity(tones->inside));
}

static inline paint tones_mean(const struct tones *tones)
{
	return tones->mask == 0 ? tones->outside
	                        : paint_mix(tones->outside, tones->inside,
	                                    bits_count(tones->mask) * OPAQUE / SAMPLES);
}

#endif
