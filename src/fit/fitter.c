#include "fit/fitter.h"

#include "base/limits.h"
#include "fit/contrast.h"
#include "fit/develop.h"
#include "fit/stipple.h"

/* On a light ground, the greatest luma that ink may have. */
enum { STIPPLE_ON_LIGHT = 140, INK_ON_LIGHT = 110 };

/* A letter keeps its own pen, whose true colour we may not know, until light moves it this far. */
enum { LEAST_RECOLOURING = 600 };

static inline paint shown_on(rgb ground, paint coat, int brightest_on_light)
{
	if (!contrast_is_light(ground))
		return coat;
	return paint_with(contrast_deepen(paint_colour(coat), brightest_on_light),
	                  paint_opacity(coat));
}

static inline rgb seen_on(rgb ground, paint coat, int brightest_on_light)
{
	return paint_on(ground, shown_on(ground, coat, brightest_on_light));
}

/* Whether the paint is shown by the density of ink, and not as a fill. */
static inline bool stipples(const struct look *look, const struct subject *subject)
{
	const float nearly_opaque = 0.89F;
	const struct patch *patch = subject->patch;

	if (look->depth >= 256 && (look->table->last_shape != 0 || !patch->is_surface))
		return false;
	for (int i = 0; i < patch->count; i++)
		if (subject->samples[i][ALPHA] >= nearly_opaque)
			return false;
	return true;
}

/* Behind a letter or dots there is room for one colour. */
static inline struct tone find_backing(struct look *look, const struct subject *subject,
                                       const struct place *place, rgba mean, bool has_letter,
                                       struct target *target)
{
	floats seen = channels_of(place->ground.seen);
	struct tone backing = place->ground;

	if ((subject->patch->light != 0 || !rgba_is_none(mean)) && !stipples(look, subject)) {
		develop(subject->patch, &mean, FLAT_SAMPLES, place->ground.seen, &seen);
		backing = (has_letter ? fills_tone : fills_tone_among_mixtures)(look, place, seen);
	}
	target->mean = look_perceive(look, seen);
	return backing;
}

static struct cell dots_cell(struct look *look, const struct patch *patch, struct tone ground,
                             bool is_filled)
{
	paint ink = patch->ink;
	int basic = look_basic_number(look, paint_colour(ink));

	/* Few colours have no dim ones, and colours that we cannot see cannot be dimmed. */
	if (basic >= 0 && (look->style.basic_known >> basic & 1) == 0)
		return look_cell(look, look->dot_glyphs[patch->dots], basic, ground.number, 0);
	if (look->depth < 256)
		ink = paint_with(ink, max_int(paint_opacity(ink), OPAQUE * 2 / 3));
	/* On paint that is as pale as they are, as snow is on the moon, they may be lost. */
	bool must_show = !is_filled || look_is_light(look) || look->depth < 256;
	struct tone colour =
		must_show ? look_ink(look, seen_on(ground.seen, ink, INK_ON_LIGHT), ground.seen)
			  : look_tone(look, paint_on(ground.seen, ink));

	if (colour.number == ground.number && must_show)
		colour = look_tone(look, contrast_ensure(colour.seen, ground.seen));
	return look_cell(look, look->dot_glyphs[patch->dots], colour.number, ground.number, 0);
}

/* A letter's own colour in the light, and under its tint. One that an effect wrote has none. */
static rgb tinted(const struct patch *patch, rgb own, rgb ground)
{
	if (patch->glyph != 0 && patch->tint != 0)
		return seen_on(ground, patch->tint, INK_ON_LIGHT);
	if (patch->light != 0) {
		rgb lit = paint_on(own, shown_on(ground, develop_tint(patch), INK_ON_LIGHT));

		own = rgb_distance(lit, own) < LEAST_RECOLOURING ? own : lit;
	}
	return patch->tint != 0 ? paint_on(own, shown_on(ground, patch->tint, INK_ON_LIGHT)) : own;
}

/* Paint that is too faint to fill the cell still colours its letter. */
static paint tint_of_paint(const struct look *look, const struct patch *patch, rgba mean)
{
	float least = look->depth < 256 ? 0.45F : 0.1F;

	return mean[ALPHA] > least * least
	               ? paint_with(paint_of_rgba(mean), patch->is_surface ? OPAQUE : OPAQUE / 2)
	               : 0;
}

/* The letter stays legible on whatever is behind it, unless it is meant to fade. */
static struct tone letter_tone(struct look *look, const struct patch *patch, struct tone own,
                               rgb ground, paint faint, bool is_filled)
{
	rgb colour = tinted(patch, own.seen, ground);
	bool must_show = is_filled || faint != 0 || (colour != own.seen && patch->glyph == 0);

	if (faint != 0)
		colour = paint_on(colour, shown_on(ground, faint, INK_ON_LIGHT));
	if (must_show)
		colour = contrast_ensure(colour, ground);
	/*
	 * A palette's dim colours are few and vivid, so a letter that is nearly gone takes a grey.
	 */
	if (look->depth == 256 && patch->fade > OPAQUE / 2)
		colour = (rgb)rgb_luma(colour) * 0x010101;
	colour = rgb_blend(colour, ground, patch->fade);
	struct tone tone = colour != own.seen ? look_ink(look, colour, ground) : own;

	if (must_show && patch->fade == 0 && !contrast_suffices(tone.seen, ground))
		return look_tone(look, contrast_utmost(ground));
	return tone;
}

static struct cell letter_cell(struct look *look, const struct subject *subject,
                               const struct place *place, struct cell text, struct target *target)
{
	const struct patch *patch = subject->patch;
	rgba mean = patch_mean(patch, subject->samples);
	struct tone ground =
		look_ground(look, find_backing(look, subject, place, mean, true, target));
	bool is_filled = ground.number != place->ground.number;
	struct tone own = look_page_pen(look, text.pen)->ink;
	struct tone ink = letter_tone(look, patch, own, ground.seen,
	                              is_filled ? 0 : tint_of_paint(look, patch, mean), is_filled);
	uint32_t glyph =
		look->style.ascii_only || (text.pen & ATTR_HIDDEN)
			? look_text(look, (struct cell){text.glyph, text.pen & ATTR_HIDDEN}).glyph
			: text.glyph;

	return look_cell(look, glyph, ink.number, ground.number,
	                 pen_attrs(text.pen) & ~(uint32_t)ATTR_REVERSE);
}

/* Ink covers little of a cell, so it shows translucency by itself, and can stay vivid. */
static struct cell stippled_cell(struct look *look, const struct subject *subject,
                                 struct tone ground)
{
	paint mean = paint_of_rgba(patch_mean(subject->patch, subject->samples));
	struct tone colour =
		look_ink(look, seen_on(ground.seen, paint_with(mean, OPAQUE), STIPPLE_ON_LIGHT),
	                 ground.seen);

	return look_cell(look, stipple_glyph(look, subject), colour.number, ground.number, 0);
}

/* It follows the letter, so that the same ones are left out of each picture. */
static inline uint8_t thinning_rank(uint32_t letter)
{
	return (uint8_t)(letter * 0x9e3779b1U >> 24);
}

void fit_text(const struct look *look, struct cell text, uint32_t letter, bool is_home,
              struct target *target)
{
	target->kind = is_home || text.glyph == ' ' ? TARGET_PAGE : TARGET_FLYING;
	target->rank = thinning_rank(letter);
	target->beneath = 0;
	target->is_on_backdrop = false; /* there is no paint to leave out */
	target->mean = look_perceive_number(look, pen_colours_of(text.pen).ground);
}

static struct cell fit_colours(struct look *look, const struct subject *subject, struct cell text,
                               bool has_letter, struct target *target)
{
	const struct patch *patch = subject->patch;
	struct place place = {subject->col,
	                      subject->row,
	                      look_page_pen(look, text.pen)->ground,
	                      subject->beside_letter,
	                      patch->matter != 0 && !patch->is_surface,
	                      patch->is_surface};
	floats seen[SAMPLES];

	target->rank = thinning_rank(patch->letter != 0
	                                     ? patch->letter
	                                     : (uint32_t)(subject->row * MAX_COLS + subject->col));
	target->beneath = 0;
	target->is_on_backdrop = place.ground.number == OWN_BACKGROUND;
	if (has_letter) {
		target->kind =
			subject->is_home && patch->glyph == 0 ? TARGET_LETTER : TARGET_FLYING;
		return letter_cell(look, subject, &place, text, target);
	}
	target->kind = look_kind_of_dots(look);
	if (patch->dots != 0 && subject->is_home && patch->fade < OPAQUE) {
		/* Half of a wide letter cannot stay, so the dots that take its place must show. */
		if (text.glyph & (GLYPH_WIDE | GLYPH_TAIL))
			target->kind = TARGET_LETTER;
		else
			target->beneath = text.glyph;
	}
	if (patch->dots != 0) {
		struct tone backing = find_backing(
			look, subject, &place, patch_mean(patch, subject->samples), false, target);

		return dots_cell(look, patch, backing, backing.number != place.ground.number);
	}
	if (stipples(look, subject)) {
		target->mean = look_perceive_number(look, place.ground.number);
		return stippled_cell(look, subject, place.ground);
	}
	develop(patch, subject->samples, patch->count, place.ground.seen, seen);
	if (patch->count != SPLIT_SAMPLES)
		return fills_fit(look, &place, seen, patch->count, target);
	floats sides[] = {seen[0], seen[1]};

#pragma GCC unroll 8
	for (int i = 0; i < SAMPLES; i++)
		seen[i] = sides[patch->mask >> i & 1];
	return fills_fit(look, &place, seen, SAMPLES, target);
}

static inline struct cell fit_subject(struct look *look, const struct subject *subject,
                                      struct target *target)
{
	const struct patch *patch = subject->patch;
	struct cell text = subject->text;
	bool is_bare = patch_is_bare(patch);

	if (patch->glyph != 0)
		text = (struct cell){patch->glyph, pen_make(PEN_DEFAULT, pen_bg(text.pen), 0)};
	/* Light or a tint would make hidden text legible, so they find a blank there. */
	if (text.glyph != ' ' && look_page_pen(look, text.pen)->conceals)
		text = cell_make(' ', text.pen & ~(uint64_t)(ATTR_UNDERLINE | ATTR_STRIKE));
	bool has_letter = patch_shows_letter(patch) &&
	                  (text.glyph != ' ' || (text.pen & (ATTR_UNDERLINE | ATTR_STRIKE)));

	if (has_letter ? look->depth == 0 || (is_bare && patch->tint == 0 && patch->fade == 0)
	               : is_bare && patch->dots == 0 && text.glyph == ' ') {
		text = look_text(look, text);
		fit_text(look, text, patch->letter, subject->is_home && patch->glyph == 0, target);
		return text;
	}
	if (look->depth > 0)
		return fit_colours(look, subject, text, has_letter, target);
	text = cell_make(
		patch->dots != 0 ? look->dot_glyphs[patch->dots] : stipple_glyph(look, subject), 0);
	fit_text(look, text, patch->letter, false, target);
	target->kind = look_kind_of_dots(look);
	return text;
}

/*
 * Dots leave a cell one colour behind them, which would square off the edge of a surface or of
 * matter.
 */
static bool hides_dots(const struct look *look, const struct subject *subject)
{
	const float most_range = 0.13F;
	const struct patch *patch = subject->patch;
	floats least = subject->samples[0];
	floats most = least;

	if (bits_count(patch->matter) >= HIDING_SAMPLES && look->depth == 0)
		return true;
	if (patch->matter != 0 ? bits_count(patch->matter) < HIDING_SAMPLES
	                       : !patch->is_surface || !look->colours.blooms)
		return false;
	for (int i = 1; i < patch->count; i++) {
		least = floats_min(least, subject->samples[i]);
		most = floats_max(most, subject->samples[i]);
	}
	return floats_greatest(floats_root(most) - floats_root(least)) > most_range;
}

struct cell fit_patch(struct look *look, const struct subject *subject, struct target *target)
{
	struct patch undotted;
	struct subject other;

	if (subject->patch->dots != 0 && hides_dots(look, subject)) {
		undotted = *subject->patch;
		undotted.dots = 0;
		other = *subject;
		other.patch = &undotted;
		subject = &other;
	}
	return fit_subject(look, subject, target);
}
