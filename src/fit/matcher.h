/*
 * Finds the glyph whose shape, filled with one colour on another, is most like a cell's samples.
 * That is the shape which correlates best with them, as its two colours are free.
 */
#ifndef MOTES_FIT_MATCHER_H
#define MOTES_FIT_MATCHER_H

#include "fit/geometry.h"
#include "gfx/samples.h"

enum { MOST_SHAPES = 80, NO_SHAPE = -1, PATTERN_UNIT = 32 };

/* Shapes are scored in batches of this many vectors, which the compiler keeps in registers. */
enum { BATCH = 5 };

/* With its colours swapped a shape looks like its opposite, so only one of each pair is kept. */
struct shape {
	uint32_t glyph;
	uint32_t opposite; /* 0 if Unicode has none */
	uint32_t inked,
		bare; /* the samples in which some of its ink shows, and some of its ground */
};

/*
 * How a cell's samples are compared with shapes. The hard edge of a surface is compared as the eye
 * sees it, a little blurred, so that a near miss counts for less than a far one.
 */
enum sampling { BY_DOTS, BY_SAMPLES, BY_BLURRED_SAMPLES, SAMPLINGS };

/*
 * Weights for the samples of a cell, which give their covariance with each shape ÷ its deviation.
 */
struct shape_weights {
	float deviations[MOST_SHAPES]; /* the standard deviation of each shape's ink over the cell
	                                */
	floats by_sample[MOST_SHAPES / LANES / BATCH][SAMPLES][BATCH];
	float by_shape[MOST_SHAPES][SAMPLES];
};

struct matcher {
	int count, block_count; /* the Block Elements come first */
	struct shape shapes[MOST_SHAPES];
	float covers[MOST_SHAPES];    /* the part of the cell that each inks */
	float handicaps[MOST_SHAPES]; /* added to the error of each, at a hard edge */
	/*
	 * Samples cannot tell a hairline from the block twice as wide, which has their own colours.
	 */
	uint8_t widened[MOST_SHAPES];
	struct shape_weights weights[SAMPLINGS];
	/* For each glyph, 1 + its shape; or the negative of that if it is the opposite. */
	int16_t blocks[LAST_BLOCK - FIRST_BLOCK + 1], mosaics[LAST_WEDGE - FIRST_SEXTANT + 1];
};

/* How a cell's colour varies about its mean, in enough detail to try any shape against it. */
struct pattern {
	int8_t shape; /* the best, or NO_SHAPE if the cell is flat */
	uint8_t sampling;
	int8_t levels[DOT_SAMPLES]; /* PATTERN_UNIT is the deviation that the best shape explains */
};

struct match {
	floats mean;
	floats ink, ground; /* the means inside and outside the best shape */
	floats least, most; /* of each channel */
	int channel;        /* that varies most */
	uint32_t mask;      /* after a split: the samples that are its ink */
};

/* With the geometric glyphs up to `last`. */
void matcher_init(struct matcher *matcher, uint32_t last);

struct match matcher_find(const struct matcher *matcher, const floats *samples,
                          enum sampling sampling, struct pattern *pattern);

/*
 * Splits the finest samples into two colours, with no regard to shapes. The mask is 0 if they are
 * flat.
 */
struct match matcher_split(const floats *samples);

/*
 * Finds the shape for a split whose two colours are now fixed. Returns whether the second is the
 * one that inks it; if no shape is best, the other fills the cell.
 */
bool matcher_fit(const struct matcher *matcher, const floats *samples, const floats *colours,
                 struct match *match, struct pattern *pattern);

static inline float matcher_score_dots(const struct matcher *matcher, floats upper, floats lower,
                                       int shape)
{
	const float *weights = matcher->weights[BY_DOTS].by_shape[shape];

	return floats_sum(upper * floats_load(weights) + lower * floats_load(weights + LANES));
}

/* The covariance of a shape with a pattern whose best shape has ink 1 on ground 0. */
static inline float matcher_covariance(const struct matcher *matcher, const struct pattern *pattern,
                                       int shape)
{
	const float *deviations = matcher->weights[pattern->sampling].deviations;
	int32_t levels[DOT_SAMPLES];
	ints halves[2];

	for (int dot = 0; dot < DOT_SAMPLES; dot++)
		levels[dot] = (int32_t)pattern->levels[dot];
	memcpy(halves, levels, sizeof halves);
	float part = matcher_score_dots(matcher, floats_of_ints(halves[0]),
	                                floats_of_ints(halves[1]), shape) *
	             (1.0F / PATTERN_UNIT);

	/* Dots cannot tell fine shapes apart, but no other is quite as good as the best. */
	return floats_clamp(floats_all(part), -1, 0.98F)[0] * deviations[shape] *
	       deviations[pattern->shape];
}

/* As in the tables above; 0 for a glyph that is no shape. */
static inline int matcher_look_up(const struct matcher *matcher, uint32_t glyph)
{
	if (glyph >= FIRST_BLOCK && glyph <= LAST_BLOCK)
		return matcher->blocks[glyph - FIRST_BLOCK];
	return glyph >= FIRST_SEXTANT && glyph <= LAST_WEDGE
	               ? matcher->mosaics[glyph - FIRST_SEXTANT]
	               : 0;
}

#endif
