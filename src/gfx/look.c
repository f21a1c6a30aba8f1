#include "gfx/look.h"

#include "gfx/look_mono.h"

enum {
	/* Thinner washes are shown by dots alone, so they end in sparkle and not in dark cells. */
	GLOW_FILLS = 120,
	VEIL_FILLS = 92,
	BASIC_FILLS = 190, /* sixteen colours have no ramps at all */
	WASH_STEP = 34,
	TOP_STEP = 3,
	GLOW_RISE = (OPAQUE - GLOW_FILLS) / TOP_STEP, /* so that its top step is the full colour */
	/* The brightest that a wash or ink may be on a light background. */
	WASH_ON_LIGHT = 178,
	GLASS_ON_LIGHT = 135,
	INK_ON_LIGHT = 90,

};

/* What a wash gives its cell. */
struct ground {
	int bg;
	rgb colour; /* as seen */
};

void look_init(struct look *look, const struct style *style)
{
	look->style = *style;
	look->backdrop = style->light ? RGB_WHITE : RGB_BLACK;
	for (unsigned dots = 0; dots <= ALL_DOTS; dots++)
		look->shapes[dots] = glyph_for_dots(style->glyphs, dots);
	if (style->colours > 0)
		palette_init(&look->palette, style->colours);
}

/* With eight colours, bold stands for a bright foreground. */
static struct cell finish(const struct look *look, uint32_t glyph, int fg, int bg, uint32_t attrs)
{
	if (look->style.colours == 8) {
		if (fg >= 8) {
			fg -= 8;
			attrs |= ATTR_BOLD;
		}
		if (bg >= 8)
			bg = bg == 8 ? 0 : bg - 8;
	}
	return cell_make(glyph, pen_make(fg, bg, attrs));
}

/* Of the basic colours, the bright ones, yellow and cyan cannot be read on a light background. */
static int legible(const struct look *look, int number)
{
	static const uint8_t darker[] = {0, 1, 2, 1, 4, 5, 4, 8, 8, 1, 2, 1, 4, 5, 4, 0};

	return look->style.light && number < 16 ? darker[number] : number;
}

static int text_colour(struct look *look, int number, bool is_foreground)
{
	if (look->style.colours == 0)
		return PEN_DEFAULT;
	if (number < 16 || look->style.colours == 256)
		return number;
	number = palette_nearest(&look->palette, colour_of_palette(number));
	return is_foreground ? legible(look, number) : number;
}

struct cell look_text(struct look *look, struct cell text)
{
	uint32_t glyph = look->style.ascii_only ? glyph_as_ascii(text.glyph) : text.glyph;

	if (text.pen & ATTR_HIDDEN & look->style.missing_attrs)
		glyph = ' ';
	return finish(look, glyph, text_colour(look, pen_fg(text.pen), true),
	              text_colour(look, pen_bg(text.pen), false),
	              text.pen & ATTR_ALL & ~look->style.missing_attrs);
}

/* On a light background, moves a pale colour away from white, which keeps its tint. */
static rgb visible(const struct look *look, rgb colour, int brightest)
{
	enum { NUDGE = 10 }; /* gives pure white a direction to go in */

	colour &= RGB_WHITE;
	if (!look->style.light || rgb_luma(colour) <= brightest)
		return colour;
	int have = 255 + NUDGE - rgb_luma(colour);
	int want = min_int(255 - brightest, have * 4);
	rgb deeper = rgb_make(max_int(255 - (255 + NUDGE - rgb_red(colour)) * want / have, 0),
	                      max_int(255 - (255 + NUDGE - rgb_green(colour)) * want / have, 0),
	                      max_int(255 - (255 + NUDGE - rgb_blue(colour)) * want / have, 0));

	return rgb_blend(RGB_BLACK, deeper,
	                 min_int(brightest * 255 / max_int(rgb_luma(deeper), 1), 255));
}

static int fill_threshold(const struct look *look, const struct patch *patch)
{
	/* A whole screen of a basic colour is garish, so there a veil is only ever dots. */
	if (look->style.colours < 256)
		return patch->wash_kind == WASH_VEIL ? OPAQUE + 1 : BASIC_FILLS;
	return patch->wash_kind == WASH_GLOW ? GLOW_FILLS : VEIL_FILLS;
}

/*
 * Fades a colour towards the background. On a dark one it deepens as it dims, as an ember does:
 * plain fading would lead gold through olive and ice through grey.
 */
static rgb faded(const struct look *look, rgb colour, int opacity)
{
	int channels[] = {rgb_red(colour), rgb_green(colour), rgb_blue(colour)};
	int top = max_int(max_int(channels[0], channels[1]), max_int(channels[2], 1));

	if (look->style.light)
		return rgb_blend(RGB_WHITE, colour, min_int(opacity * opacity / 200, OPAQUE));
	for (size_t i = 0; i < COUNT_OF(channels); i++) {
		int squared = channels[i] * channels[i] / top;
		int deep = squared * squared / top * channels[i] / top;

		channels[i] = (deep + (channels[i] - deep) * opacity / OPAQUE) * opacity / OPAQUE;
	}
	return rgb_make(channels[0], channels[1], channels[2]);
}

static rgb wash_at(const struct look *look, const struct patch *patch, int opacity)
{
	return faded(look, visible(look, patch->wash, WASH_ON_LIGHT), min_int(opacity, OPAQUE));
}

static struct ground ground_of(struct look *look, const struct patch *patch)
{
	int opacity = paint_opacity(patch->wash);
	int threshold = fill_threshold(look, patch);

	if (opacity < threshold)
		return (struct ground){PEN_DEFAULT, look->backdrop};
	if (patch->wash_kind == WASH_SOLID)
		return (struct ground){
			palette_mixture(&look->palette, paint_colour(patch->wash)).ground,
			paint_colour(patch->wash)};
	/* Whole steps make a short ramp: calmer to look at, and fewer changes to send. */
	int step = min_int((opacity - threshold) / WASH_STEP, TOP_STEP);
	rgb colour =
		wash_at(look, patch,
	                threshold + step * (patch->wash_kind == WASH_GLOW ? GLOW_RISE : WASH_STEP));

	return (struct ground){palette_nearest(&look->palette, colour), colour};
}

/* Dots cover little of a cell, so they show translucency by themselves and can stay vivid. */
static rgb ink_over(const struct look *look, const struct patch *patch, rgb under)
{
	int opacity = paint_opacity(patch->ink);

	if (patch->ink_kind == INK_GLASS)
		opacity = look->style.glyphs == GLYPHS_BLOCKS ? min_int(opacity + 70, OPAQUE)
		                                              : OPAQUE;
	if (look->style.colours < 256)
		opacity = max_int(opacity, 128);
	return rgb_blend(under,
	                 visible(look, patch->ink,
	                         patch->ink_kind == INK_GLASS ? GLASS_ON_LIGHT : INK_ON_LIGHT),
	                 opacity);
}

static rgb contrast_with(rgb colour)
{
	return rgb_luma(colour) > 130 ? RGB_BLACK : RGB_WHITE;
}

/* Glass tints a character, and fills in behind it so that the shape stays whole. */
static struct cell glazed_text(struct look *look, const struct patch *patch, struct cell text)
{
	rgb tint = ink_over(look, patch, look->backdrop);
	int bg = pen_bg(text.pen);
	rgb colour = look->style.light ? rgb_blend(tint, RGB_BLACK, 90) : tint;

	if (patch->dots == ALL_DOTS && look->style.glyphs == GLYPHS_BLOCKS) {
		bg = palette_nearest(&look->palette, tint);
		colour = contrast_with(tint);
	} else if (patch->dots == ALL_DOTS && bg == PEN_DEFAULT && look->style.colours == 256) {
		bg = palette_nearest(&look->palette, faded(look, tint, 70));
	}
	return finish(look, text.glyph, legible(look, palette_nearest(&look->palette, colour)), bg,
	              text.pen & ATTR_ALL);
}

/* A veil fades a character into itself. A glow lights it, and keeps it legible. */
static struct cell washed_text(struct look *look, const struct patch *patch, struct cell text)
{
	struct ground ground = ground_of(look, patch);
	int fg = pen_fg(text.pen);
	rgb colour = fg != PEN_DEFAULT   ? colour_of_palette(fg)
	             : look->style.light ? 0x202020
	                                 : 0xd0d0d0;

	if (patch->fade >= VEIL_FILLS)
		colour = look->style.light ? visible(look, patch->wash, 150)
		                           : wash_at(look, patch, 190);
	else if (patch->fade >= VEIL_FILLS / 2)
		colour = rgb_blend(colour, wash_at(look, patch, VEIL_HIDES), 110);
	else if (ground.bg != PEN_DEFAULT)
		colour = contrast_with(ground.colour);
	else if (patch->wash_kind == WASH_GLOW && paint_opacity(patch->wash) >= WASH_STEP)
		colour = visible(look, patch->wash, INK_ON_LIGHT);
	else
		return text;
	return finish(look, text.glyph, legible(look, palette_nearest(&look->palette, colour)),
	              ground.bg != PEN_DEFAULT ? ground.bg : pen_bg(text.pen), text.pen & ATTR_ALL);
}

static struct cell ink_cell(struct look *look, const struct patch *patch)
{
	enum { FULL_BLOCK = 0x2588 };
	struct ground ground = ground_of(look, patch);
	int fg = palette_nearest(&look->palette, ink_over(look, patch, ground.colour));

	/* A background fills its cell; in many fonts the full block does not. */
	if (look->shapes[patch->dots] == FULL_BLOCK && look->style.colours > 8)
		return finish(look, ' ', PEN_DEFAULT, fg, 0);
	return finish(look, look->shapes[patch->dots],
	              patch->ink_kind == INK_GLASS ? fg : legible(look, fg), ground.bg, 0);
}

/* A surface in one colour, which the palette may only reach by mixing two. */
static struct cell flat_cell(struct look *look, rgb colour)
{
	static const uint32_t textures[] = {
		[GLYPHS_BRAILLE] = 0x28ff, [GLYPHS_BLOCKS] = 0x2591, [GLYPHS_ASCII] = '#'};
	struct mixture mixture = palette_mixture(&look->palette, colour);

	return finish(look, mixture.dots == mixture.ground ? ' ' : textures[look->style.glyphs],
	              mixture.dots, mixture.ground, 0);
}

/* The edge of a surface, or the meeting of two. */
static struct cell solid_cell(struct look *look, const struct patch *patch)
{
	rgb colour = paint_colour(patch->ink);
	struct ground ground = ground_of(look, patch);
	int fg = palette_mixture(&look->palette, colour).ground;
	unsigned dots = patch->dots;

	if (look->style.glyphs == GLYPHS_BLOCKS) {
		dots &= 0x3c; /* one sample a quadrant, so that neither side grows */
	} else if (look->style.glyphs == GLYPHS_ASCII &&
	           (patch->wash_kind == WASH_SOLID || bits_in_byte(dots) >= 5)) {
		dots = patch->wash_kind == WASH_SOLID
		               ? 0
		               : ALL_DOTS; /* letters on a fill are only noise */
	} else if (bits_in_byte(dots) >= 5) {
		/* Filled, with the missing dots pricked out, which softens the corner. */
		return finish(look, look->shapes[ALL_DOTS & ~dots],
		              palette_nearest(&look->palette, ground.colour), fg, 0);
	}
	if (dots == ALL_DOTS || look->shapes[dots] == look->shapes[ALL_DOTS])
		return flat_cell(look, colour);
	if (patch->wash_kind == WASH_SOLID && (fg == ground.bg || dots == 0))
		return flat_cell(look, ground.colour);
	return finish(look, look->shapes[dots], fg, ground.bg, 0);
}

/* Dots of the next colour up carry a glow smoothly from one step of its ramp to the next. */
static struct cell glow_cell(struct look *look, const struct patch *patch, int col, int row)
{
	struct ground ground = ground_of(look, patch);
	int opacity = paint_opacity(patch->wash);
	int threshold = fill_threshold(look, patch);
	int shade = opacity * OPAQUE / threshold;
	rgb colour = wash_at(look, patch, OPAQUE);

	if (look->style.light) {
		colour = visible(look, patch->wash, GLASS_ON_LIGHT);
		shade = opacity;
	} else if (ground.bg != PEN_DEFAULT) {
		int step = (opacity - threshold) / WASH_STEP;

		shade = OPAQUE;
		colour = step == 0 ? wash_at(look, patch, GLOW_FILLS + 2 * GLOW_RISE)
		                   : rgb_blend(colour, RGB_WHITE, min_int(step - 1, 2) * 70);
	}
	if (look->style.glyphs != GLYPHS_BRAILLE)
		shade = ground.bg == PEN_DEFAULT ? shade / 2 : shade / 5;
	int fg = palette_nearest(&look->palette, colour);

	return finish(look,
	              fg == ground.bg ? ' ' : glyph_for_shade(look->style.glyphs, shade, col, row),
	              fg, ground.bg, 0);
}

static struct cell veil_cell(struct look *look, const struct patch *patch, int col, int row)
{
	struct ground ground = ground_of(look, patch);
	int opacity = paint_opacity(patch->wash);
	uint32_t glyph = look->shapes[patch->dots];
	rgb colour = rgb_blend(ground.colour, RGB_WHITE, opacity >= VEIL_HIDES ? OPAQUE : 110);

	if (ground.bg == PEN_DEFAULT) {
		glyph = look_mono_glyph(look, patch, col, row);
		colour = wash_at(look, patch,
		                 look->style.colours < 256 && bits_in_byte(patch->dots) > 1 ? OPAQUE
		                                                                            : 180);
	} else if (look->style.glyphs == GLYPHS_BLOCKS) {
		glyph = glyph_for_shade(look->style.glyphs, bits_in_byte(patch->dots) * 22, col,
		                        row);
	}
	return finish(look, glyph, legible(look, palette_nearest(&look->palette, colour)),
	              ground.bg, 0);
}

struct cell look_patch(struct look *look, const struct patch *patch, struct cell text, int col,
                       int row)
{
	bool has_text = !cell_is_blank(text);

	if (look->style.colours == 0)
		return has_text ? text : cell_make(look_mono_glyph(look, patch, col, row), 0);
	if (has_text && patch->ink_kind == INK_GLASS && bits_in_byte(patch->dots) >= 4 &&
	    paint_opacity(patch->wash) < fill_threshold(look, patch))
		return glazed_text(look, patch, text);
	if (has_text)
		return washed_text(look, patch, text);
	if (patch->ink_kind == INK_SOLID)
		return solid_cell(look, patch);
	if (patch->ink_kind > INK_GRAIN)
		return ink_cell(look, patch);
	if (patch->wash_kind == WASH_SOLID)
		return flat_cell(look, paint_colour(patch->wash));
	if (patch->wash_kind == WASH_VEIL)
		return veil_cell(look, patch, col, row);
	return glow_cell(look, patch, col, row);
}
