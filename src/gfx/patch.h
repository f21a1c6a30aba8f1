/* All that is drawn in one cell of a canvas. */
#ifndef MOTES_GFX_PATCH_H
#define MOTES_GFX_PATCH_H

#include "base/bits.h"
#include "gfx/samples.h"

enum { HIDING_OPACITY = 204, HIDING_SAMPLES = SAMPLES / 4, ALL_DOTS = 0xff };

/* It has no padding, so that memcmp can tell a change. */
struct patch {
	union {
		rgba flat;      /* its colour, while it has one sample */
		uint32_t first; /* or else where its samples are in the pool */
	};
	rgb light;          /* the bloom that falls on it */
	paint ink;          /* of the dots */
	paint tint;         /* over the letter's own colour */
	uint32_t letter;    /* 1 + the cell of the page that is shown here; 0 for bare paper */
	uint32_t glyph;     /* in place of that letter's; 0 for none */
	uint8_t fade;       /* of the letter, which is hidden at OPAQUE */
	uint8_t dots;       /* bit 2y + x */
	uint8_t is_surface; /* what was painted last has hard edges, as a field has not */
	uint8_t count;      /* of its samples */
	uint32_t mask;      /* of a split: where the second sample is */
	uint32_t matter;    /* the finest samples that are the page's matter */
};

struct sample_pool {
	rgba *samples;
	size_t count, capacity;
};

static inline const rgba *patch_samples(const struct patch *patch, const struct sample_pool *pool)
{
	return patch->count == FLAT_SAMPLES ? &patch->flat : pool->samples + patch->first;
}

/* Which of a patch's samples stands at the place of one of the finest. */
static inline int patch_sample_at(const struct patch *patch, int index)
{
	return patch->count == SPLIT_SAMPLES ? (int)(patch->mask >> index & 1)
	                                     : sample_within(patch->count, index, SAMPLES);
}

/* Whether one of `count` samples is matter. A single one is if most of the cell is. */
static inline bool patch_is_matter_at(const struct patch *patch, int index, int count)
{
	switch (count) {
	case FLAT_SAMPLES:
		return bits_count(patch->matter) > SAMPLES / 2;
	case SPLIT_SAMPLES:
		return (patch->matter & (index == 0 ? ~patch->mask : patch->mask)) != 0;
	default:
		return patch->matter >> (count == SAMPLES ? index : first_sample_of(index)) & 1;
	}
}

static inline bool patch_shows_letter(const struct patch *patch)
{
	return patch->fade < OPAQUE &&
	       (patch->dots == 0 || paint_opacity(patch->ink) < HIDING_OPACITY);
}

/* With no paint and no light. */
static inline bool patch_is_bare(const struct patch *patch)
{
	return patch->count == FLAT_SAMPLES && patch->light == 0 && rgba_is_none(patch->flat);
}

static inline rgba patch_mean(const struct patch *patch, const rgba *samples)
{
	if (patch->count != SPLIT_SAMPLES)
		return samples_mean(samples, patch->count);
	return floats_between(samples[0], samples[1], (float)bits_count(patch->mask) / SAMPLES);
}

#endif
