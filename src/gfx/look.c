#include "gfx/look.h"

#include "gfx/look_mono.h"
#include "gfx/tints.h"

enum {
	/* Thinner washes are shown by dots alone, so they end in sparkle and not in dark cells. */
	GLOW_FILLS = 124,
	VEIL_FILLS = 80,
	VEIL_THICK = 188,
	BASIC_GLOW_FILLS = 190, /* sixteen colours have no ramps at all */
	/* Whole steps make a short ramp: calmer to look at, and fewer changes to send. */
	WASH_STEP = 35,

	GLOW_TOP_STEP = 3,
	/* The brightest that each may be on a light background. */
	GLOW_ON_LIGHT = 200,
	SOLID_ON_LIGHT = 205,
	VEIL_ON_LIGHT = 178,
	GLASS_ON_LIGHT = 150,
	INK_ON_LIGHT = 100,
	SOLID_ON_DARK = 40, /* the darkest, or a black nose would be a hole */
	FULL_BLOCK = 0x2588,
	MIDDLE_ROWS = 0x3c, /* of a cell's dots */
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
			bg -= 8;
	}
	return cell_make(glyph, pen_make(fg, bg, attrs));
}

/* Of the basic colours, the bright ones, yellow and cyan cannot be read on a light background. */
static int legible(struct look *look, rgb colour)
{
	static const uint8_t darker[] = {0, 1, 2, 1, 4, 5, 4, 8, 8, 1, 2, 1, 4, 5, 4, 0};
	int number = palette_nearest(&look->palette, colour);

	return look->style.light && number < 16 ? darker[number] : number;
}

struct cell look_text(struct look *look, struct cell text)
{
	uint32_t glyph = look->style.ascii_only ? glyph_as_ascii(text.glyph) : text.glyph;
	int fg = look->style.colours > 0 ? pen_fg(text.pen) : PEN_DEFAULT;
	int bg = look->style.colours > 0 ? pen_bg(text.pen) : PEN_DEFAULT;

	if (look->style.colours < 256 && fg >= 16)
		fg = legible(look, colour_of_palette(fg));
	if (look->style.colours < 256 && bg >= 16)
		bg = palette_nearest(&look->palette, colour_of_palette(bg));
	if (text.pen & ATTR_HIDDEN & look->style.missing_attrs)
		glyph = ' ';
	return finish(look, glyph, fg, bg, text.pen & ATTR_ALL & ~look->style.missing_attrs);
}

/* The step of its ramp that a wash has reached; negative if it is too thin to fill its cell. */
static int step_of(const struct look *look, const struct patch *patch)
{
	int opacity = paint_opacity(patch->wash);
	bool is_basic = look->style.colours < 256;
	int glow_fills = is_basic ? BASIC_GLOW_FILLS : GLOW_FILLS;

	if (patch->wash_kind == WASH_GLOW)
		return opacity < glow_fills ? -1 : is_basic + (opacity - glow_fills) / WASH_STEP;
	/* A whole screen of a basic colour is garish, so there a veil is only ever dots. */
	if (opacity < VEIL_FILLS || (is_basic && patch->wash_kind == WASH_VEIL))
		return -1;
	return (opacity >= VEIL_HIDES) + (opacity >= VEIL_THICK);
}

/* The first step is a mist, with hardly any colour; the last is the colour itself. */
static rgb veil_colour(const struct look *look, const struct patch *patch, int step)
{
	static const uint8_t opacities[] = {76, 155, 195, OPAQUE};

	return tint_faded(tint_visible(patch->wash, look->style.light, VEIL_ON_LIGHT),
	                  look->style.light, opacities[step], step > 0);
}

/* It rises to the pure colour and, on a dark background, past it towards white heat. */
static rgb glow_colour(const struct look *look, const struct patch *patch, int step)
{
	static const uint8_t on_dark[] = {140, 195, 245};
	static const uint8_t on_light[] = {100, 160, 255, 255};
	rgb pure = tint_visible(tint_pure(patch->wash), look->style.light, GLOW_ON_LIGHT);

	if (look->style.light)
		return tint_faded(pure, true, on_light[min_int(step, GLOW_TOP_STEP)], 1);
	if (step < GLOW_TOP_STEP)
		return tint_faded(pure, false, on_dark[step], 4);
	return rgb_blend(pure, RGB_WHITE, 80 * (1 + step - GLOW_TOP_STEP));
}

static rgb solid_colour(const struct look *look, paint coat)
{
	int too_dark = look->style.light || look->style.colours < 256
	                       ? 0
	                       : max_int(SOLID_ON_DARK - rgb_luma(coat), 0);

	return rgb_blend(tint_visible(coat, look->style.light, SOLID_ON_LIGHT), RGB_WHITE,
	                 too_dark);
}

static struct ground ground_of(struct look *look, const struct patch *patch)
{
	int step = step_of(look, patch);

	if (step < 0)
		return (struct ground){PEN_DEFAULT, look->backdrop};
	if (patch->wash_kind == WASH_SOLID)
		return (struct ground){
			palette_mixture(&look->palette, solid_colour(look, patch->wash)).ground,
			paint_colour(patch->wash)};
	rgb colour = patch->wash_kind == WASH_GLOW ? glow_colour(look, patch, step)
	                                           : veil_colour(look, patch, step);

	return (struct ground){palette_nearest(&look->palette, colour), colour};
}

/* Dots cover little of a cell, so they show translucency by themselves and can stay vivid. */
static rgb ink_over(const struct look *look, const struct patch *patch, rgb under)
{
	bool is_glass = patch->ink_kind == INK_GLASS;
	int opacity = paint_opacity(patch->ink);

	if (is_glass)
		opacity = look->style.glyphs == GLYPHS_BLOCKS ? min_int(opacity + 70, OPAQUE)
		                                              : OPAQUE;
	if (look->style.colours < 256)
		opacity = max_int(opacity, OPAQUE * 2 / 3);
	return rgb_blend(under,
	                 tint_visible(patch->ink, look->style.light,
	                              is_glass ? GLASS_ON_LIGHT : INK_ON_LIGHT),
	                 opacity);
}

/* Glass tints a character. Among blocks it also fills in behind, to leave no holes. */
static struct cell glazed_text(struct look *look, const struct patch *patch, struct cell text)
{
	rgb tint = ink_over(look, patch, look->backdrop);
	uint32_t attrs = text.pen & ATTR_ALL;

	if (look->shapes[patch->dots] == FULL_BLOCK)
		return finish(look, text.glyph, legible(look, tint_contrast(tint)),
		              palette_nearest(&look->palette, tint), attrs);
	return finish(look, text.glyph,
	              legible(look, tint_visible(tint, look->style.light, INK_ON_LIGHT)),
	              pen_bg(text.pen), attrs);
}

/* A veil fades a character into itself. A glow lights it, and keeps it legible. */
static struct cell washed_text(struct look *look, const struct patch *patch, struct cell text)
{
	struct ground ground = ground_of(look, patch);
	rgb colour;

	if (patch->fade >= VEIL_FILLS)
		colour = veil_colour(look, patch, look->style.light ? 3 : 1);
	else if (ground.bg != PEN_DEFAULT)
		colour = tint_contrast(ground.colour);
	else if (patch->wash_kind == WASH_GLOW && paint_opacity(patch->wash) >= WASH_STEP)
		colour = tint_visible(patch->wash, look->style.light, INK_ON_LIGHT);
	else
		return text;
	return finish(look, text.glyph, legible(look, colour),
	              ground.bg != PEN_DEFAULT ? ground.bg : pen_bg(text.pen), text.pen & ATTR_ALL);
}

static struct cell ink_cell(struct look *look, const struct patch *patch)
{
	struct ground ground = ground_of(look, patch);
	rgb colour = ink_over(look, patch, ground.colour);
	int fg = patch->ink_kind == INK_GLASS ? palette_nearest(&look->palette, colour)
	                                      : legible(look, colour);

	/* A background fills its cell; in many fonts the full block does not. */
	if (look->shapes[patch->dots] == FULL_BLOCK && look->style.colours > 8)
		return finish(look, ' ', PEN_DEFAULT, fg, 0);
	return finish(look, look->shapes[patch->dots], fg, ground.bg, 0);
}

/* A surface in one colour, which the palette may only reach by mixing two. */
static struct cell flat_cell(struct look *look, paint coat)
{
	static const uint32_t textures[] = {
		[GLYPHS_BRAILLE] = 0x28ff, [GLYPHS_BLOCKS] = 0x2591, [GLYPHS_ASCII] = '#'};
	struct mixture mixture = palette_mixture(&look->palette, solid_colour(look, coat));

	return finish(look, mixture.dots == mixture.ground ? ' ' : textures[look->style.glyphs],
	              mixture.dots, mixture.ground, 0);
}

/* The dots of a surface's edge that are worth showing in this glyph set. */
static unsigned edge_dots(const struct look *look, const struct patch *patch)
{
	bool on_fill = patch->wash_kind == WASH_SOLID;
	int count = bits_in_byte(patch->dots);

	if (look->style.glyphs == GLYPHS_BLOCKS)
		return patch->dots &
		       MIDDLE_ROWS; /* one sample a quadrant, so that neither side grows */
	if (look->style.glyphs == GLYPHS_ASCII) /* letters on a fill are only noise */
		return count >= 5 ? ALL_DOTS : on_fill ? 0 : patch->dots;
	/* An edge costs the cell its mixed colour, which a dot or two is not worth. */
	return count >= 7 ? ALL_DOTS : on_fill && count <= 2 ? 0 : patch->dots;
}

/* The edge of a surface, or the meeting of two. */
static struct cell solid_cell(struct look *look, const struct patch *patch)
{
	struct ground ground = ground_of(look, patch);
	int fg = palette_mixture(&look->palette, solid_colour(look, patch->ink)).ground;
	unsigned dots = edge_dots(look, patch);

	if (dots == ALL_DOTS || look->shapes[dots] == FULL_BLOCK)
		return flat_cell(look, patch->ink);
	if (patch->wash_kind == WASH_SOLID && (fg == ground.bg || dots == 0))
		return flat_cell(look, patch->wash);
	/* Filled, with the missing dots pricked out, which softens the corner. */
	if (bits_in_byte(dots) >= 5)
		return finish(look, look->shapes[ALL_DOTS & ~dots],
		              palette_nearest(&look->palette, ground.colour), fg, 0);
	return finish(look, look->shapes[dots], fg, ground.bg, 0);
}

/* Thickening dots of a colour further up carry a glow from one step of its ramp to the next. */
static struct cell glow_cell(struct look *look, const struct patch *patch, int col, int row)
{
	struct ground ground = ground_of(look, patch);
	int opacity = paint_opacity(patch->wash);
	int step = step_of(look, patch);
	int shade = min_int(opacity * OPAQUE / GLOW_FILLS, OPAQUE);
	rgb colour = tint_visible(patch->wash, look->style.light, GLASS_ON_LIGHT);

	if (step >= 0 && !look->style.light)
		colour = glow_colour(look, patch, step + 2);
	if (look->style.light)
		shade = opacity;
	else if (step >= 0)
		shade = min_int(40 + (opacity - GLOW_FILLS - step * WASH_STEP) * OPAQUE / WASH_STEP,
		                OPAQUE);
	if (look->style.glyphs != GLYPHS_BRAILLE)
		shade /= step < 0 ? 2 : 3;
	int fg = palette_nearest(&look->palette, colour);

	return finish(look,
	              fg == ground.bg ? ' ' : glyph_for_shade(look->style.glyphs, shade, col, row),
	              fg, ground.bg, 0);
}

static struct cell veil_cell(struct look *look, const struct patch *patch, int col, int row)
{
	struct ground ground = ground_of(look, patch);
	bool is_bright = patch->ink_kind == INK_GRAIN && paint_opacity(patch->wash) >= VEIL_HIDES;
	uint32_t glyph = look->shapes[patch->dots];
	rgb colour = rgb_blend(ground.colour, RGB_WHITE, is_bright ? OPAQUE : 130);

	if (ground.bg == PEN_DEFAULT) {
		glyph = look_mono_glyph(look, patch, col, row);
		colour = veil_colour(look, patch,
		                     is_bright && bits_in_byte(patch->dots) > 1 ? 3 : 2);
	} else if (look->style.glyphs == GLYPHS_BLOCKS) {
		glyph = glyph_for_shade(GLYPHS_BLOCKS, bits_in_byte(patch->dots) * 22, col, row);
	}
	return finish(look, glyph, legible(look, colour), ground.bg, 0);
}

struct cell look_patch(struct look *look, const struct patch *patch, struct cell text, int col,
                       int row)
{
	bool has_text = !cell_is_blank(text);

	if (look->style.colours == 0)
		return has_text ? text : cell_make(look_mono_glyph(look, patch, col, row), 0);
	if (has_text && patch->ink_kind == INK_GLASS && bits_in_byte(patch->dots) >= 4 &&
	    step_of(look, patch) < 0)
		return glazed_text(look, patch, text);
	if (has_text)
		return washed_text(look, patch, text);
	if (patch->ink_kind == INK_SOLID)
		return solid_cell(look, patch);
	if (patch->ink_kind > INK_VEILED)
		return ink_cell(look, patch);
	if (patch->wash_kind == WASH_SOLID)
		return flat_cell(look, patch->wash);
	if (patch->wash_kind == WASH_VEIL)
		return veil_cell(look, patch, col, row);
	return glow_cell(look, patch, col, row);
}
