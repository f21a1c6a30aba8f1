/* Makes the matcher's tables from the geometry of the glyphs. */
#include <stdlib.h>

#include "fit/matcher.h"
#include "gfx/cell.h"

#define HAIRLINE_HANDICAP 0.006F
#define SHOWING_COVER 0.1F /* of a sample */

enum { LEFT_THREE_QUARTERS = 0x258a, LEFT_QUARTER = 0x258e };

/* A glyph is measured at this many points in each sample: enough for eighths and for thirds. */
enum { FINE_ACROSS = 2, FINE_DOWN = 3 };

/* The part of the cell that a glyph inks within each sample. */
static void measure(uint32_t glyph, float *cover)
{
	enum { ACROSS = SAMPLES_ACROSS * FINE_ACROSS, DOWN = SAMPLES_DOWN * FINE_DOWN };
	int points[SAMPLES] = {0};

	for (int y = 0; y < DOWN; y++)
		for (int x = 0; x < ACROSS; x++)
			points[y / FINE_DOWN * SAMPLES_ACROSS + x / FINE_ACROSS] +=
				geometry_covers(glyph, (x + 0.5) / ACROSS, (y + 0.5) / DOWN);
	for (int i = 0; i < SAMPLES; i++)
		cover[i] = (float)points[i] / (ACROSS * DOWN);
}

/* The share that a dot has in a sample, along one axis, when colour runs straight between dots. */
static float share_of(int dot, int sample, int dots)
{
	int first = clamp_int((sample - 1) / 2, 0, dots - 2);
	float part = ((float)sample - 0.5F) / 2 - (float)first;

	if (dot == first)
		return 1 - part;
	return dot == first + 1 ? part : 0;
}

static void set_weights(struct shape_weights *weights, int shape, const float *values,
                        float variance)
{
	weights->deviations[shape] = sqrtf(variance);
	for (int i = 0; i < SAMPLES; i++) {
		float weight = values[i] / weights->deviations[shape];

		weights->by_sample[shape / LANES / BATCH][i][shape / LANES % BATCH][shape % LANES] =
			weight;
		weights->by_shape[shape][i] = weight;
	}
}

/* By a bell curve of a fifth of a cell's width. It is reflected at the sides, so none is lost. */
static void blur(float *values)
{
	const float side = 0.25F;
	float across[SAMPLES];

	for (int i = 0; i < SAMPLES; i++) {
		int x = i % SAMPLES_ACROSS;

		across[i] = (1 - 2 * side) * values[i] +
		            side * (values[i - (x > 0)] + values[i + (x + 1 < SAMPLES_ACROSS)]);
	}
	for (int i = 0; i < SAMPLES; i++) {
		int above = i >= SAMPLES_ACROSS ? i - SAMPLES_ACROSS : i;
		int below = i + SAMPLES_ACROSS < SAMPLES ? i + SAMPLES_ACROSS : i;

		values[i] = (1 - 2 * side) * across[i] + side * (across[above] + across[below]);
	}
}

static int16_t *entry_for(struct matcher *matcher, uint32_t glyph)
{
	return glyph <= LAST_BLOCK ? &matcher->blocks[glyph - FIRST_BLOCK]
	                           : &matcher->mosaics[glyph - FIRST_SEXTANT];
}

/* These are right on average for a mere corner, but there they look like hairs. */
static bool is_hairline(uint32_t glyph)
{
	return glyph <= LAST_BLOCK &&
	       (geometry_covers(glyph, 0.1, 0.5) != geometry_covers(glyph, 0.2, 0.5) ||
	        geometry_covers(glyph, 0.9, 0.5) != geometry_covers(glyph, 0.8, 0.5));
}

static void add_shape(struct matcher *matcher, uint32_t glyph)
{
	int index = matcher->count++;
	struct shape *shape = &matcher->shapes[index];
	float *cover = &matcher->covers[index];
	float fine[SAMPLES];
	float coarse[SAMPLES] = {0};
	float blurred_variance = 0;

	*shape = (struct shape){.glyph = glyph, .opposite = geometry_opposite(glyph)};
	matcher->handicaps[index] = is_hairline(glyph) ? HAIRLINE_HANDICAP : 0;
	measure(glyph, fine);
	for (int i = 0; i < SAMPLES; i++) {
		*cover += fine[i];
		shape->inked |= (uint32_t)(fine[i] * SAMPLES > SHOWING_COVER) << i;
		shape->bare |= (uint32_t)(1 - fine[i] * SAMPLES > SHOWING_COVER) << i;
	}
	for (int i = 0; i < SAMPLES; i++) {
		fine[i] -= *cover / SAMPLES;
		for (int dot = 0; dot < DOT_SAMPLES; dot++)
			coarse[dot] +=
				fine[i] *
				share_of(dot % DOTS_ACROSS, i % SAMPLES_ACROSS, DOTS_ACROSS) *
				share_of(dot / DOTS_ACROSS, i / SAMPLES_ACROSS, DOTS_DOWN);
	}
	set_weights(&matcher->weights[BY_DOTS], index, coarse, *cover * (1 - *cover));
	set_weights(&matcher->weights[BY_SAMPLES], index, fine, *cover * (1 - *cover));
	/* Blurring the shape twice is the same as blurring both it and the samples once. */
	blur(fine);
	for (int i = 0; i < SAMPLES; i++)
		blurred_variance += fine[i] * fine[i] * SAMPLES;
	blur(fine);
	set_weights(&matcher->weights[BY_BLURRED_SAMPLES], index, fine, blurred_variance);
	*entry_for(matcher, glyph) = (int16_t)(index + 1);
	if (shape->opposite != 0)
		*entry_for(matcher, shape->opposite) = (int16_t) - (index + 1);
}

/*
 * In many fonts a glyph stops short of the top of its cell, so the top is best left to the ground.
 */
static bool is_preferred(uint32_t glyph, uint32_t opposite)
{
	int top = geometry_covers(glyph, 0.3, 0.01) + geometry_covers(glyph, 0.7, 0.01);

	return top == 1 ? glyph < opposite : top == 0;
}

void matcher_init(struct matcher *matcher, uint32_t last)
{
	memset(matcher, 0, sizeof *matcher);
	for (uint32_t glyph = FIRST_BLOCK; glyph <= last;
	     glyph = glyph == LAST_BLOCK ? FIRST_SEXTANT : glyph + 1) {
		uint32_t opposite = geometry_opposite(glyph);

		if (geometry_knows(glyph) && glyph != FULL_BLOCK &&
		    (opposite == 0 || is_preferred(glyph, opposite)))
			add_shape(matcher, glyph);
		if (glyph == LAST_BLOCK)
			matcher->block_count = matcher->count;
	}
	for (int i = 0; i < matcher->count; i++) {
		uint32_t glyph = matcher->shapes[i].glyph;
		bool is_left = geometry_covers(glyph, 0.1, 0.5) != geometry_covers(glyph, 0.2, 0.5);
		int wider = abs(matcher_look_up(matcher,
		                                is_left ? LEFT_QUARTER : LEFT_THREE_QUARTERS)) -
		            1;

		matcher->widened[i] = (uint8_t)(is_hairline(glyph) ? wider : i);
	}
}
