#include "fit/fitter.h"

#include "fit/contrast.h"
#include "fit/stipple.h"

/* On a light ground, the greatest luma that a surface may have, and that ink may. */
enum {
	OPAQUE_ON_LIGHT = 205,
	TRANSLUCENT_ON_LIGHT = 170,
	STIPPLE_ON_LIGHT = 140,
	INK_ON_LIGHT = 110
};

/* One cell being fitted. */
struct fitting {
	struct look *look;
	struct tone ground; /* the page's background there */
	struct place place;
	bool stipples; /* its paint, instead of filling it */
	bool is_field; /* the last of that was */
};

/*
 * A palette cannot show more, and with stacked effects most colours would need a search of their
 * own.
 */
static inline rgb five_bits(rgb colour)
{
	return (colour & 0xf8f8f8) | (colour >> 5 & 0x070707);
}

/* To fewer shades. The strongest channel is rounded first, so that the hue is kept. */
static inline rgb rounded(const struct look *look, rgb colour)
{
	int step = look->detail->colour_step;
	int most = step > 1 ? rgb_strongest(colour) : 0;

	if (most == 0)
		return look->depth == TRUE_COLOURS || look_basic_number(look, colour) >= 0
		               ? colour
		               : five_bits(colour);
	int level = min_int((most + step / 2) / step * step, 255);
	int parts = 255 / step + 1;

	return rgb_make((rgb_red(colour) * parts + most / 2) / most * level / parts,
	                (rgb_green(colour) * parts + most / 2) / most * level / parts,
	                (rgb_blue(colour) * parts + most / 2) / most * level / parts);
}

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

static inline rgb surface_on(rgb ground, paint coat)
{
	return seen_on(ground, coat,
	               paint_opacity(coat) == OPAQUE ? OPAQUE_ON_LIGHT : TRANSLUCENT_ON_LIGHT);
}

/* A palette's dim yellows are all olive, so a fading gold is led through amber. */
static inline paint warmed(paint coat)
{
	if (paint_opacity(coat) == OPAQUE || rgb_green(coat) >= rgb_red(coat) ||
	    rgb_blue(coat) >= rgb_green(coat))
		return coat;
	return paint_with(rgb_blend(rgb_deepen(paint_colour(coat), 2), coat,
	                            paint_opacity(coat) * paint_opacity(coat) / OPAQUE),
	                  paint_opacity(coat));
}

static inline struct tone tone_of_number(const struct fitting *cell, int number)
{
	return number == AS_IT_IS ? cell->ground
	                          : (struct tone){number, cell->look->palette.colours[number]};
}

static struct fill find_fill(const struct fitting *cell, paint coat)
{
	struct look *look = cell->look;
	bool opaque = paint_opacity(coat) == OPAQUE;
	struct fill fill = {cell->ground, {.shade = NO_SHADE}};

	if (opaque && look_basic_number(look, paint_colour(coat)) >= 0) {
		fill.plain = look_tone(look, paint_colour(coat));
		return fill;
	}
	rgb colour =
		surface_on(cell->ground.seen, look->depth == TRUE_COLOURS ? coat : warmed(coat));

	if (look->depth == TRUE_COLOURS) {
		fill.plain = (struct tone){PEN_RGB | (int)colour, colour};
		return fill;
	}
	if (!opaque)
		colour = rounded(look, colour);
	fill.mixture = palette_mixture(&look->palette, colour, cell->ground.seen, opaque);
	fill.plain = tone_of_number(cell, fill.mixture.plain);
	return fill;
}

static inline struct fill fill_for(const struct fitting *cell, paint coat)
{
	if (coat == 0 || cell->stipples)
		return (struct fill){cell->ground, {.shade = NO_SHADE}};
	/* A field over something opaque makes as many colours as one that is not. */
	if (cell->is_field && paint_opacity(coat) == OPAQUE)
		coat = paint_with(rounded(cell->look, paint_colour(coat)), OPAQUE);
	struct known_fill *known =
		&cell->look->fills[(coat ^ cell->ground.seen << 7) * 0x9e3779b1U >>
	                           (32 - FILL_CACHE_BITS)];

	if (known->coat != coat || known->ground.number != cell->ground.number ||
	    known->ground.seen != cell->ground.seen)
		*known = (struct known_fill){coat, cell->ground, find_fill(cell, coat)};
	struct fill fill = known->fill;

	if (cell->place.beside_letter)
		fill.mixture.shade = NO_SHADE;
	return fill;
}

/*
 * Where no plain colour is near, the darker of the mixture's two looks like a shadow, not a
 * mistake.
 */
static struct tone rim_of(const struct fitting *cell, paint coat)
{
	enum { FAR = 5000 };
	struct fill fill = fill_for(cell, coat);

	if (fill.mixture.shade == NO_SHADE || paint_opacity(coat) < OPAQUE ||
	    fill.mixture.ground == AS_IT_IS || rgb_distance(fill.plain.seen, coat) < FAR ||
	    rgb_luma(coat) > 100)
		return fill.plain;
	struct tone ground = tone_of_number(cell, fill.mixture.ground);
	struct tone ink = tone_of_number(cell, fill.mixture.ink);

	return rgb_luma(ground.seen) < rgb_luma(ink.seen) ? ground : ink;
}

static struct cell flat_cell(const struct fitting *cell, paint coat)
{
	const struct look *look = cell->look;

	if (!look->detail->mixes)
		return look_cell(look, ' ', OWN_FOREGROUND, rim_of(cell, coat).number, 0);
	struct fill fill = fill_for(cell, coat);

	if (fill.mixture.shade == NO_SHADE)
		return look_cell(look, ' ', OWN_FOREGROUND, fill.plain.number, 0);
	const struct shade *shade = &look->table->shades[fill.mixture.shade];
	uint32_t glyph = shade->glyph;

	if (glyph == 0)
		glyph = look->dot_glyphs[dots_scattered(shade->dots * OPAQUE / 8, cell->place.col,
		                                        cell->place.row)];
	return look_cell(look, glyph, fill.mixture.ink,
	                 tone_of_number(cell, fill.mixture.ground).number, 0);
}

/* A glyph, and whether it draws the outside of the mask rather than the inside. */
struct outline {
	uint32_t glyph;
	bool inverse;
};

static struct outline outline_for(struct look *look, const struct tones *tones)
{
	uint32_t mask = tones->mask;

	if (look->table->last_shape == 0) {
		/*
		 * Dots cover little, so the larger side fills the cell and the smaller is dotted.
		 */
		unsigned dots = dots_of_mask(mask);
		bool inverse = bits_count(dots) > 4;
		bool is_on_fill = (inverse ? tones->inside : tones->outside) != 0;

		dots = inverse ? ALL_DOTS & ~dots : dots;
		return (struct outline){
			look->dot_glyphs[is_on_fill && bits_count(dots) < look->table->least_on_fill
		                                 ? 0
		                                 : dots],
			inverse};
	}
	struct match match = matcher_find(look_matcher(look), mask);

	return (struct outline){look->matcher.glyphs[match.shape], match.inverse};
}

/* Whether an edge in plain colours misses by less than mixing the whole cell would, or nearly. */
static bool edge_shows(const struct fitting *cell, const struct tones *tones, struct tone outside,
                       struct tone inside)
{
	rgb wanted_outside = surface_on(cell->ground.seen, tones->outside);
	rgb wanted_inside = surface_on(cell->ground.seen, tones->inside);
	int within = bits_count(tones->mask);
	int without = SAMPLES - within;
	int miss = without * rgb_distance(outside.seen, wanted_outside) +
	           within * rgb_distance(inside.seen, wanted_inside);

	return miss < within * without * rgb_distance(wanted_outside, wanted_inside) / 14;
}

static struct cell edge_cell(const struct fitting *cell, const struct tones *tones)
{
	struct look *look = cell->look;
	struct outline outline = outline_for(look, tones);

	if (outline.glyph == ' ')
		return flat_cell(cell, outline.inverse ? tones->inside : tones->outside);
	struct tone outside = rim_of(cell, tones->outside);
	struct tone inside = rim_of(cell, tones->inside);

	if (outside.number == inside.number ||
	    (look->depth != TRUE_COLOURS && !edge_shows(cell, tones, outside, inside)))
		return flat_cell(cell, tones_mean(tones));
	int fg = outline.inverse ? outside.number : inside.number;
	int bg = outline.inverse ? inside.number : outside.number;

	return look_cell(look, outline.glyph, fg, bg, 0);
}

/* Behind a letter or dots there is room for one colour. An edge takes few, so that pens are few. */
static paint backing_of(const struct fitting *cell, const struct tones *tones)
{
	int quarters = (bits_count(tones->mask) * 4 + SAMPLES / 2) / SAMPLES;

	if (tones->mask == LOWER_SAMPLES ||
	    (cell->look->depth == TRUE_COLOURS && tones_opacity(tones) < HIDING_OPACITY))
		return paint_mix(tones->outside, tones->inside, quarters * OPAQUE / 4);
	return tones_major(tones);
}

static struct cell dots_cell(const struct fitting *cell, const struct patch *patch)
{
	struct look *look = cell->look;
	struct tone ground = fill_for(cell, backing_of(cell, &patch->tones)).plain;
	paint ink = patch->ink;
	int basic = look_basic_number(look, paint_colour(ink));

	/* Few colours have no dim ones, and colours that we cannot see cannot be dimmed. */
	if (basic >= 0 && (look->style.basic_known >> basic & 1) == 0)
		return look_cell(look, look->dot_glyphs[patch->dots], basic, ground.number, 0);
	if (look->depth < 256)
		ink = paint_with(ink, max_int(paint_opacity(ink), OPAQUE * 2 / 3));
	struct tone colour =
		look_ink(look, rounded(look, seen_on(ground.seen, ink, INK_ON_LIGHT)), ground.seen);

	if (colour.number == ground.number)
		colour = look_tone(look, contrast_ensure(colour.seen, ground.seen));
	return look_cell(look, look->dot_glyphs[patch->dots], colour.number, ground.number, 0);
}

/* A letter's own colour under its tint. One that an effect wrote has no colour of its own. */
static rgb tinted(const struct patch *patch, rgb own, rgb ground)
{
	paint tint = shown_on(ground, patch->tint, INK_ON_LIGHT);

	return tint == 0 ? own : paint_on(patch->glyph != 0 ? ground : own, tint);
}

/* The letter takes the surface as its background, and stays legible unless it is meant to fade. */
static struct cell letter_cell(const struct fitting *cell, const struct patch *patch,
                               struct cell text, struct tone fg)
{
	struct look *look = cell->look;
	paint backing = backing_of(cell, &patch->tones);
	struct tone ground = look_ground(look, fill_for(cell, backing).plain);
	bool is_filled = ground.number != cell->ground.number;
	rgb colour = tinted(patch, fg.seen, ground.seen);
	/* Light too faint to fill the cell still falls on the letter. */
	bool is_lit = !is_filled && !look->detail->plain_letters &&
	              paint_opacity(backing) > (look->depth < 256 ? OPAQUE * 9 / 20 : OPAQUE / 10);
	bool must_show = is_filled || is_lit || (patch->tint != 0 && patch->glyph == 0);

	if (is_lit)
		colour = paint_on(
			colour,
			shown_on(ground.seen,
		                 paint_with(backing, patch->is_surface ? OPAQUE : OPAQUE / 2),
		                 INK_ON_LIGHT));
	if (must_show)
		colour = contrast_ensure(colour, ground.seen);
	/*
	 * A palette's dim colours are few and vivid, so a letter that is nearly gone takes a grey.
	 */
	if (look->depth == 256 && patch->fade > OPAQUE / 2)
		colour = (rgb)rgb_luma(colour) * 0x010101;
	colour = rgb_blend(colour, ground.seen, patch->fade);
	if (colour != fg.seen)
		fg = look_ink(look, rounded(look, colour), ground.seen);
	if (must_show && patch->fade == 0 && !contrast_suffices(fg.seen, ground.seen))
		fg = look_tone(look, contrast_utmost(ground.seen));
	return look_cell(look, text.glyph, fg.number, ground.number,
	                 pen_attrs(text.pen) & ~(uint32_t)ATTR_REVERSE);
}

static bool stipples(const struct look *look, const struct patch *patch)
{
	enum { NEARLY_OPAQUE = 240 };

	return (look->depth < 256 || (look->table->last_shape == 0 && patch->is_surface)) &&
	       tones_opacity(&patch->tones) < NEARLY_OPAQUE;
}

/* Ink covers little of a cell, so it shows translucency by itself, and can stay vivid. */
static struct cell stippled_cell(const struct fitting *cell, const struct patch *patch)
{
	paint most = tones_major(&patch->tones);
	paint ink =
		paint_with(most != 0 ? most : patch->tones.outside | patch->tones.inside, OPAQUE);
	struct tone colour = look_ink(cell->look, seen_on(cell->ground.seen, ink, STIPPLE_ON_LIGHT),
	                              cell->ground.seen);

	return look_cell(cell->look,
	                 stipple_glyph(cell->look, patch, cell->place.col, cell->place.row),
	                 colour.number, cell->ground.number, 0);
}

static bool is_edge(const struct look *look, const struct tones *tones)
{
	return tones->mask != 0 &&
	       (look->detail->least_edge == 0 ||
	        paint_distance(tones->outside, tones->inside) > look->detail->least_edge);
}

static inline int strength_of(paint ink)
{
	return rgb_strongest(ink) * paint_opacity(ink) / OPAQUE;
}

struct cell fit_patch(struct look *look, const struct patch *patch, struct cell text,
                      struct place place)
{
	bool has_dots = patch->dots != 0 && strength_of(patch->ink) >= look->detail->faintest_ink;
	bool is_bare = patch->tones.mask == 0 && patch->tones.outside == 0;

	if (patch->glyph != 0)
		text = (struct cell){patch->glyph, pen_make(PEN_DEFAULT, pen_bg(text.pen), 0)};
	/* Light or a tint would make hidden text legible, so they find a blank there. */
	if (text.pen != 0 && text.glyph != ' ' && look->depth > 0 && look_conceals(look, text.pen))
		text = cell_make(' ', text.pen & ~(uint64_t)(ATTR_UNDERLINE | ATTR_STRIKE));
	bool has_letter = patch->fade < OPAQUE &&
	                  (text.glyph != ' ' || (text.pen & (ATTR_UNDERLINE | ATTR_STRIKE)));

	if (has_letter ? look->depth == 0 || (is_bare && patch->tint == 0 && patch->fade == 0)
	               : is_bare && !has_dots && text.glyph == ' ')
		return look_text(look, text);
	if (look->depth == 0)
		return cell_make(has_dots ? look->dot_glyphs[patch->dots]
		                          : stipple_glyph(look, patch, place.col, place.row),
		                 0);
	struct tone fg = look_page_tone(look, pen_fg(text.pen), OWN_FOREGROUND);
	struct tone bg = look_page_tone(look, pen_bg(text.pen), OWN_BACKGROUND);
	struct fitting cell = {look, text.pen & ATTR_REVERSE ? fg : bg, place,
	                       stipples(look, patch), !patch->is_surface};

	if (has_letter) {
		text.glyph =
			look_text(look, (struct cell){text.glyph, text.pen & ATTR_HIDDEN}).glyph;
		return letter_cell(&cell, patch, text, text.pen & ATTR_REVERSE ? bg : fg);
	}
	if (has_dots)
		return dots_cell(&cell, patch);
	if (cell.stipples)
		return stippled_cell(&cell, patch);
	return is_edge(look, &patch->tones) ? edge_cell(&cell, &patch->tones)
	                                    : flat_cell(&cell, backing_of(&cell, &patch->tones));
}

/* A letter is tinted or not, and dimmed or not, so that most share a few pens. */
struct cell fit_plainly(struct look *look, struct patch patch, struct cell text, struct place place)
{
	enum { DIMMED = 170 };

	if ((text.pen & (PEN_BG_BITS | ATTR_SEEN_ON_BLANK | ATTR_HIDDEN)) == 0 &&
	    !look_conceals(look, text.pen))
		text.pen = 0;
	if (patch.glyph == 0)
		patch.tint = paint_opacity(patch.tint) > DIMMED &&
		                             tones_opacity(&patch.tones) < OPAQUE / 4
		                     ? paint_with(patch.tint, OPAQUE)
		                     : 0;
	if (patch.fade < OPAQUE)
		patch.fade = patch.fade >= DIMMED * 3 / 4 ? DIMMED : 0;
	return fit_patch(look, &patch, text, place);
}
