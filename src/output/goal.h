/*
 * One cell of a frame as the chooser sees it: what it should look like, and what any other loses.
 */
#ifndef MOTES_OUTPUT_GOAL_H
#define MOTES_OUTPUT_GOAL_H

#include <stdlib.h>

#include "base/bits.h"
#include "fit/contrast.h"
#include "fit/picture.h"

/* How much of a cell a letter, and one dot, count as. Small bright things catch the eye. */
#define LETTER_VARIANCE 0.16F
#define DOT_VARIANCE 0.1F

/* Any paint where the terminal's own background should be counts as at least this error. */
#define PAINT_ON_BARE 60.0F

#define WRONG_INK 60.0F    /* text that no effect touches is never this far from its own colour */
#define DIM_CONTRAST 35.0F /* in luma */

#define MASKING_CONTRAST 25.0F /* of an edge that hides twice the error */
#define MOST_MASKING 4.0F

struct goal {
	floats mean,
		contrast; /* as in a target, but a glyph's contrast is its ink less its ground */
	struct cell exact;
	struct pen_colours inks;     /* of that cell */
	const struct target *target; /* NULL for a cell of the page */
	enum target_kind kind;
	float variance;    /* of the glyph, if it is no fill */
	float least_error; /* that of the exact cell */
};

static inline bool glyph_is_shade(uint32_t glyph)
{
	return glyph >= LIGHT_SHADE && glyph <= DARK_SHADE;
}

static inline bool glyph_is_dots(uint32_t glyph)
{
	return glyph >> 8 == FIRST_BRAILLE >> 8;
}

/* `index` is as matcher_look_up gives it. */
static inline struct form goal_form_of_shape(const struct goal *goal, const struct matcher *matcher,
                                             int index)
{
	int shape = abs(index) - 1;
	const struct pattern *pattern = goal->kind == TARGET_FILL ? &goal->target->pattern : NULL;
	bool has_shape = pattern != NULL && pattern->shape != NO_SHAPE;
	struct form form =
		form_of_shape(matcher, has_shape ? pattern->sampling : BY_SAMPLES, shape);

	if (!has_shape)
		form.covariance = 0;
	else if (shape != pattern->shape)
		form.covariance = matcher_covariance(matcher, pattern, shape);
	return index > 0 ? form : (struct form){1 - form.cover, form.variance, -form.covariance};
}

/* False if the glyph is a letter that does not belong here. */
static inline ALWAYS_INLINE bool goal_form(const struct goal *goal, const struct matcher *matcher,
                                           uint32_t glyph, struct form *form)
{
	int shape = matcher_look_up(matcher, glyph);

	if (glyph == ' ' || (goal->target != NULL && glyph == goal->target->beneath)) {
		*form = (struct form){0};
	} else if (glyph == goal->exact.glyph && goal->kind != TARGET_FILL) {
		*form = (struct form){0, goal->variance, goal->variance};
	} else if (shape != 0) {
		*form = goal_form_of_shape(goal, matcher, shape);
	} else if (glyph_is_shade(glyph)) {
		*form = form_of_shade(glyph);
	} else if (glyph_is_dots(glyph)) {
		uint32_t right =
			goal->kind == TARGET_DOTS ? glyph & goal->exact.glyph & ALL_DOTS : 0;

		*form = (struct form){0, DOT_VARIANCE * (float)bits_count(glyph & ALL_DOTS),
		                      DOT_VARIANCE * (float)bits_count(right)};
	} else {
		return false;
	}
	return true;
}

/*
 * Beyond that of the exact cell. A palette's exact cell puts hue first, so another may be nearer by
 * this measure; but it is no better.
 */
static inline float goal_error(const struct goal *goal, struct form form, floats ink, floats ground)
{
	float error =
		target_error(goal->mean, goal->contrast, form, ink, ground) - goal->least_error;

	return error > 0 ? error : 0;
}

/* As much luma as any letter needs, or most of what this glyph is meant to have. */
static inline float goal_least_contrast(const struct goal *goal)
{
	float most = 0.6F * fabsf(look_luma(goal->contrast));

	return most < LEGIBLE_CONTRAST ? most : LEGIBLE_CONTRAST;
}

static inline bool goal_is_legible(const struct goal *goal, floats ink, floats ground)
{
	return fabsf(look_luma(ink - ground)) >= goal_least_contrast(goal);
}

/* An error is harder to see beside a sharp edge. This is how many times larger it may be there. */
static inline float goal_masking(const struct goal *goal)
{
	if (goal->kind != TARGET_FILL)
		return 1;
	float masking =
		1 + sqrtf(floats_sum(goal->contrast * goal->contrast)) * (1 / MASKING_CONTRAST);

	return masking < MOST_MASKING ? masking : MOST_MASKING;
}

static inline bool goal_may_be_left_out(const struct goal *goal)
{
	return goal->kind != TARGET_LETTER && goal->kind != TARGET_PAGE &&
	       (goal->exact.glyph & GLYPH_WIDE) == 0;
}

/*
 * Faint paint on the terminal's own background takes bytes to draw, and more to erase. If it is
 * worth no more than `error`, the goal becomes that background: a video encoder's dead zone.
 */
static inline void goal_drop_faint_ground(struct goal *goal, const struct look *look, float error)
{
	floats backdrop = look_perceive_number(look, OWN_BACKGROUND);
	floats faint = goal->mean - backdrop;
	floats shape = goal->kind == TARGET_FILL ? goal->contrast : RGBA_NONE;

	if (goal->target == NULL || look->depth < 256 || !goal->target->is_on_backdrop ||
	    goal->inks.ground == OWN_BACKGROUND ||
	    floats_sum(faint * faint + shape * shape) >= error)
		return;
	goal->inks.ground = OWN_BACKGROUND;
	goal->mean = backdrop;
	goal->contrast += faint;
	goal->least_error = -floats_sum(goal->contrast * goal->contrast) * goal->variance;
	if (goal->kind == TARGET_FILL) {
		goal->kind = TARGET_NOTHING;
		goal->exact = CELL_EMPTY;
		goal->contrast = RGBA_NONE;
		goal->least_error = 0;
	}
}

/* Whether what is shown for a letter at home may stay for now. */
static inline bool goal_tolerates(const struct goal *goal, struct cell shown, floats ink,
                                  floats ground)
{
	floats miss = ink - (goal->mean + goal->contrast);

	if (shown.glyph != goal->exact.glyph)
		return false;
	if (goal->kind == TARGET_PAGE && floats_sum(miss * miss) > WRONG_INK * WRONG_INK)
		return false;
	/* One that is only late to brighten can still be read. */
	return goal_is_legible(goal, ink, ground) ||
	       (pen_bg(shown.pen) == PEN_DEFAULT && fabsf(look_luma(ink - ground)) >= DIM_CONTRAST);
}

/* The error of leaving a cell as it is; INFINITY if it must not stay. */
static inline float goal_error_of_shown(const struct goal *goal, const struct look *look,
                                        struct cell shown)
{
	struct pen_colours inks = pen_colours_of(shown.pen);
	bool is_beneath = goal->target != NULL && shown.glyph == goal->target->beneath;
	bool must_show = !cell_is_blank(goal->exact) && goal->kind != TARGET_FILL &&
	                 !goal_may_be_left_out(goal);
	uint64_t attrs =
		must_show ? ATTR_ALL & ~ATTR_REVERSE : ATTR_UNDERLINE | ATTR_STRIKE | ATTR_HIDDEN;
	struct form form;

	if ((((shown.pen ^ goal->exact.pen) & attrs) != 0 && !is_beneath) ||
	    !goal_form(goal, &look->matcher, shown.glyph, &form))
		return INFINITY;
	floats ground = look_perceive_number(look, inks.ground);
	floats ink = cell_is_blank(shown) ? ground : look_perceive_number(look, inks.ink);

	if (must_show && !goal_tolerates(goal, shown, ink, ground))
		return INFINITY;
	float error = goal_error(goal, form, ink, ground);

	return goal->inks.ground == OWN_BACKGROUND && inks.ground != OWN_BACKGROUND
	               ? error + PAINT_ON_BARE
	               : error;
}

static inline void goal_init(struct goal *goal, const struct frame *frame, int col, int row)
{
	const struct look *look = frame->look;
	const struct target *target = frame_target(frame, col, row);
	struct cell exact = grid_row(frame->exact, row)[col];
	struct form form = {0};

	*goal = (struct goal){.exact = exact,
	                      .inks = pen_colours_of(exact.pen),
	                      .target = target,
	                      .kind = target != NULL ? target->kind : TARGET_PAGE};
	if (goal->kind == TARGET_FILL && look->depth == TRUE_COLOURS) {
		goal->mean = target->mean;
		goal->contrast = target->contrast;
		if (target->pattern.shape != NO_SHAPE)
			goal->least_error =
				-floats_sum(target->contrast * target->contrast) *
				form_of_pattern(&look->matcher, &target->pattern).variance;
		return;
	}
	floats ink = look_perceive_number(look, goal->inks.ink);
	floats ground = look_perceive_number(look, goal->inks.ground);

	goal->mean = target != NULL ? target->mean : ground;
	goal->contrast = goal->kind == TARGET_FILL ? target->contrast : ink - goal->mean;
	if (goal->kind == TARGET_DOTS)
		goal->variance = DOT_VARIANCE * (float)bits_count(exact.glyph & ALL_DOTS);
	else if (exact.glyph != ' ')
		goal->variance = LETTER_VARIANCE;
	goal_form(goal, &look->matcher, exact.glyph, &form);
	goal->least_error = target_error(goal->mean, goal->contrast, form, ink, ground);
}

#endif
