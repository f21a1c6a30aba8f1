#include "fit/fills.h"

#include "gfx/canvas.h"

/* Paint that moves no channel this far, of 255, leaves the terminal's own background showing. */
#define FAINTEST 7.0F
/* A palette has only greys for the faintest tints. */
#define FAINTEST_TINT 19.0F
#define PATCH_LUMA_WEIGHT 2.0F
#define DARKEST_HUED_RIM 44.0F /* in luma */
#define NEARLY_OPAQUE 250.0F
#define NEARLY_CLEAR 40.0F
/* Dots show an edge only between colours that differ this much. */
#define DOTTED_EDGE_RANGE 12.0F

static inline bool is_bare(const struct place *place, floats seen, float faintest)
{
	floats change = seen * COLOUR_LANES - channels_of(place->ground.seen);

	return floats_greatest(floats_max(change, -change)) < faintest;
}

static inline struct tone tone_of_number(const struct look *look, const struct place *place,
                                         int number)
{
	return number == AS_IT_IS ? place->ground
	                          : (struct tone){number, look->palette.colours[number]};
}

/* Returns false if the colour has to be looked for in the palette. */
static inline ALWAYS_INLINE bool has_own_tone(const struct look *look, const struct place *place,
                                              floats seen, struct tone *tone)
{
	bool is_opaque = seen[ALPHA] >= NEARLY_OPAQUE;
	rgb colour = rgb_of_channels(seen);
	int basic = is_opaque ? look_basic_number(look, colour) : -1;

	if (is_bare(place, seen,
	            is_opaque || look->depth == TRUE_COLOURS ? FAINTEST : FAINTEST_TINT)) {
		*tone = place->ground;
		return true;
	}
	*tone = (struct tone){basic >= 0 ? basic : PEN_RGB | (int)colour, colour};
	return basic >= 0 || look->depth == TRUE_COLOURS;
}

static inline ALWAYS_INLINE struct tone plain_tone(struct look *look, const struct place *place,
                                                   floats seen)
{
	struct tone tone;

	if (has_own_tone(look, place, seen, &tone))
		return tone;
	return tone_of_number(look, place,
	                      palette_plain(&look->palette, tone.seen, place->ground.seen,
	                                    seen[ALPHA] >= NEARLY_OPAQUE));
}

struct tone fills_tone(struct look *look, const struct place *place, floats seen)
{
	return plain_tone(look, place, seen);
}

static float patchiness(const struct look *look, struct tone tone, floats seen)
{
	floats miss = look_perceive(look, channels_of(tone.seen) - seen);

	return floats_sum(miss * miss) + PATCH_LUMA_WEIGHT * look_luma(miss) * look_luma(miss);
}

/* One cell that is lighter or darker than those round it shows far more than one that is greyer. */
struct tone fills_tone_among_mixtures(struct look *look, const struct place *place, floats seen)
{
	struct tone plain = plain_tone(look, place, seen);
	float luma = floats_sum(seen * CHANNEL_SHARES);

	if (look->depth != 256 || !look->colours.blooms || is_bare(place, seen, FAINTEST_TINT))
		return plain;
	struct tone grey = look_tone(look, rgb_of_channels(floats_all(luma)));

	return patchiness(look, grey, seen) < patchiness(look, plain, seen) ? grey : plain;
}

static struct tone rim_tone(struct look *look, const struct place *place, floats seen)
{
	struct tone tone;

	if (has_own_tone(look, place, seen, &tone))
		return tone;
	/*
	 * The palette's darkest hues are so vivid that they would outline what lies on a dark sky.
	 */
	if (floats_sum(seen * CHANNEL_SHARES) < DARKEST_HUED_RIM && look->colours.blooms)
		return fills_tone_among_mixtures(look, place, seen);
	return tone_of_number(look, place,
	                      palette_mixture(&look->palette, tone.seen, place->ground.seen,
	                                      seen[ALPHA] >= NEARLY_OPAQUE)
	                              .rim);
}

static struct cell mixed_cell(struct look *look, const struct place *place, rgb colour,
                              bool is_opaque)
{
	struct mixture mixture =
		palette_mixture(&look->palette, colour, place->ground.seen, is_opaque);

	if (mixture.shade == NO_SHADE || place->beside_letter)
		return look_cell(look, ' ', OWN_FOREGROUND,
		                 tone_of_number(look, place, mixture.plain).number, 0);
	const struct shade *shade = &look->table->shades[mixture.shade];
	uint32_t glyph = shade->glyph;

	if (glyph == 0)
		glyph = look->dot_glyphs[dots_scattered(shade->dots * OPAQUE / 8, place->col,
		                                        place->row)];
	return look_cell(look, glyph, mixture.ink,
	                 tone_of_number(look, place, mixture.ground).number, 0);
}

static inline ALWAYS_INLINE struct cell flat_cell(struct look *look, const struct place *place,
                                                  floats seen)
{
	struct tone tone;

	return has_own_tone(look, place, seen, &tone)
	               ? look_cell(look, ' ', OWN_FOREGROUND, tone.number, 0)
	               : mixed_cell(look, place, tone.seen, seen[ALPHA] >= NEARLY_OPAQUE);
}

static inline ALWAYS_INLINE void aim_flat(struct look *look, const struct place *place, floats seen,
                                          struct target *target)
{
	target->mean = look_perceive(look, seen);
	target->contrast = RGBA_NONE;
	target->pattern.shape = NO_SHAPE;
	target->flat = flat_cell(look, place, seen);
}

/* With no shapes to use, the larger side of an edge fills the cell and the smaller is dotted. */
static struct cell dotted_edge(struct look *look, const struct place *place, const floats *seen,
                               int count, struct target *target)
{
	floats fine[SAMPLES];

	for (int i = 0; i < SAMPLES; i++)
		fine[i] = seen[sample_within(count, i, SAMPLES)];
	struct match match = matcher_split(fine);
	unsigned dots = dots_of_mask(match.mask);
	bool is_swapped = bits_count(dots) > DOT_SAMPLES / 2;
	floats larger = is_swapped ? match.ink : match.ground;
	struct tone ground = rim_tone(look, place, larger);
	struct tone ink = rim_tone(look, place, is_swapped ? match.ground : match.ink);

	aim_flat(look, place, place->is_surface ? larger : match.mean, target);
	dots = is_swapped ? ~dots & ALL_DOTS : dots;
	if (dots == 0 || ink.number == ground.number ||
	    match.most[match.channel] - match.least[match.channel] < DOTTED_EDGE_RANGE ||
	    (ground.number != place->ground.number &&
	     bits_count(dots) < look->table->least_on_fill))
		return target->flat;
	return look_cell(look, look->dot_glyphs[dots], ink.number, ground.number, 0);
}

static float error_of_flat(const struct look *look, const struct target *target)
{
	struct pen_colours inks = pen_colours_of(target->flat.pen);

	return target_error(
		target->mean, target->contrast,
		target->flat.glyph == ' ' ? (struct form){0} : form_of_shade(target->flat.glyph),
		look_perceive_number(look, inks.ink), look_perceive_number(look, inks.ground));
}

/* With a palette, the flat mixture may be nearer than any two plain colours. */
static inline struct cell shaped_cell(const struct look *look, const struct target *target, int ink,
                                      int ground)
{
	if (target->pattern.shape == NO_SHAPE || ink == ground ||
	    (look->depth != TRUE_COLOURS &&
	     error_of_flat(look, target) <
	             target_error(target->mean, target->contrast,
	                          form_of_pattern(&look->matcher, &target->pattern),
	                          look_perceive_number(look, ink),
	                          look_perceive_number(look, ground))))
		return target->flat;
	return look_cell(look, look->matcher.shapes[target->pattern.shape].glyph, ink, ground, 0);
}

/*
 * The mean colour on each side would smooth a surface's edge. But it would put a halo on the
 * terminal's own background, and a palette would give it another hue. So there each side keeps its
 * own colour, and the shape is chosen for those.
 */
static struct cell hard_edge(struct look *look, const struct place *place, const floats *seen,
                             struct target *target)
{
	struct match match = matcher_split(seen);
	floats pure[] = {match.ink, match.ground};

	aim_flat(look, place, match.mean, target);
	if (match.mask == 0)
		return target->flat;
	struct tone sides[] = {rim_tone(look, place, pure[0]), rim_tone(look, place, pure[1])};
	bool is_swapped =
		matcher_fit(&look->matcher, seen,
	                    (floats[]){channels_of(sides[0].seen), channels_of(sides[1].seen)},
	                    &match, &target->pattern);

	target->contrast = look_perceive(look, match.ink - match.ground);
	/*
	 * No glyph is small enough for a mere corner, and spread over the cell it would be a halo.
	 */
	if (target->pattern.shape == NO_SHAPE && sides[!is_swapped].number == place->ground.number)
		aim_flat(look, place, pure[!is_swapped], target);
	return shaped_cell(look, target, sides[is_swapped].number, sides[!is_swapped].number);
}

/* A picture gets no halo: the side of a cell that is nearly all outside it is left bare. */
static inline ALWAYS_INLINE struct tone side_tone(struct look *look, const struct place *place,
                                                  floats seen)
{
	return place->has_pixels && seen[ALPHA] < NEARLY_CLEAR ? place->ground
	                                                       : plain_tone(look, place, seen);
}

static struct cell soft_edge(struct look *look, const struct place *place, const floats *seen,
                             enum sampling sampling, struct target *target)
{
	struct match match = matcher_find(&look->matcher, seen, sampling, &target->pattern);

	target->mean = look_perceive(look, match.mean);
	target->contrast = look_perceive(look, match.ink - match.ground);
	target->flat = flat_cell(look, place, match.mean);
	if (target->pattern.shape == NO_SHAPE)
		return target->flat;
	/*
	 * The best colours for a shape that does not quite fit a hard edge may lie beyond its own.
	 */
	if (sampling == BY_BLURRED_SAMPLES) {
		match.ink = floats_max(floats_min(match.ink, match.most), match.least);
		match.ground = floats_max(floats_min(match.ground, match.most), match.least);
	}
	return shaped_cell(look, target, side_tone(look, place, match.ink).number,
	                   side_tone(look, place, match.ground).number);
}

static bool is_partly_bare(const floats *seen)
{
	floats least = seen[0];

	for (int i = 1; i < SAMPLES; i++)
		least = floats_min(least, seen[i]);
	return least[ALPHA] == 0;
}

struct cell fills_fit(struct look *look, const struct place *place, const floats *seen, int count,
                      struct target *target)
{
	struct cell cell;

	target->kind = TARGET_FILL;
	if (count == FLAT_SAMPLES) {
		aim_flat(look, place, seen[0], target);
		cell = target->flat;
	} else if (look->matcher.count == 0) {
		cell = dotted_edge(look, place, seen, count, target);
	} else if (count == DOT_SAMPLES || !(place->is_surface || place->has_pixels)) {
		return soft_edge(look, place, seen, count == SAMPLES ? BY_SAMPLES : BY_DOTS,
		                 target);
	} else if (place->has_pixels || (look->depth == TRUE_COLOURS && !is_partly_bare(seen))) {
		return soft_edge(look, place, seen, BY_BLURRED_SAMPLES, target);
	} else {
		return hard_edge(look, place, seen, target);
	}
	/* Where dots or ASCII stand in for shapes and shades, they are judged as what they are. */
	if (look->matcher.count == 0 && cell.glyph != ' ') {
		target->kind = look_kind_of_dots(look);
		target->mean = look_perceive_number(look, pen_colours_of(cell.pen).ground);
	}
	return cell;
}
