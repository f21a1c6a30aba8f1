/*
 * What a cell ought to look like, and the error of showing something else there. The fitter and
 * the stream's chooser both judge by this one measure.
 *
 * A cell is taken as a ground, and ink in some form over it. The error is the mean square distance
 * between two such cells, in a space where distance is what the eye minds (see look_perceive).
 */
#ifndef MOTES_FIT_TARGET_H
#define MOTES_FIT_TARGET_H

#include "fit/matcher.h"
#include "gfx/cell.h"

enum target_kind {
	TARGET_PAGE, /* the page's own cell, which no effect has changed */
	TARGET_FILL, /* colour alone, flat or in a shape */
	TARGET_DOTS,
	TARGET_LETTER,  /* at home, in a colour or on a ground that is not its own */
	TARGET_NOTHING, /* a fill that the chooser has dropped, as too faint for its bytes */
	TARGET_FLYING,  /* a letter away from home, or any other glyph that an effect put there */
};

struct target {
	floats mean;      /* of a fill; for any other kind, the ground */
	floats contrast;  /* of a fill's best shape: its ink less its ground */
	struct cell flat; /* the best cell for a fill that has no shape in it */
	uint32_t beneath; /* a letter at home that only dots hide, which may stay if they are left
	                     out; or 0 */
	struct pattern pattern;
	uint8_t kind;
	bool is_on_backdrop; /* the page has no background of its own there */
	uint8_t rank; /* of dots or a flying letter: when not all can be sent, the highest are left
	                 out */
};

/* How a glyph lays its ink, beside the target's. */
struct form {
	float cover;      /* the mean over the cell */
	float variance;   /* over the cell, as far as the eye sees it */
	float covariance; /* with the target's ink */
};

/* The shades look flat but for a little grain. */
#define SHADE_VARIANCE 0.02F

static inline struct form form_of_shade(uint32_t glyph)
{
	return (struct form){(float)(glyph - LIGHT_SHADE + 1) / 4, SHADE_VARIANCE, 0};
}

/* As if the shape were the target's own. */
static inline struct form form_of_shape(const struct matcher *matcher, enum sampling sampling,
                                        int shape)
{
	float deviation = matcher->weights[sampling].deviations[shape];

	return (struct form){matcher->covers[shape], deviation * deviation, deviation * deviation};
}

static inline struct form form_of_pattern(const struct matcher *matcher,
                                          const struct pattern *pattern)
{
	return form_of_shape(matcher, pattern->sampling, pattern->shape);
}

/* Leaves out the target's own variance, which is the same whatever is shown. */
static inline float target_error(floats mean, floats contrast, struct form form, floats ink,
                                 floats ground)
{
	floats shown = ink - ground;
	floats miss = ground + shown * form.cover - mean;

	return floats_sum(miss * miss +
	                  shown * (shown * form.variance - contrast * (2 * form.covariance)));
}

#endif
