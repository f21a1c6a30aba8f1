#include "fit/look.h"

#include "fit/contrast.h"
#include "fit/geometry.h"

/* How much more an error of colour counts than it would in plain weighted RGB. */
#define CHROMA_WEIGHT 1.1F
#define PALETTE_CHROMA_WEIGHT 1.2F /* a palette's errors are large enough to change a hue */

enum { USUAL_FOREGROUND = 0xd9d9d9, BRIGHTEST_GRADIENT_ON_LIGHT = 140 };

/*
 * With no colour, a paint's brightness sets how dense its dots are, and big letters must be solid.
 */
static void adapt_gradient(struct colours *colours)
{
	for (int i = 0; i < FINISH_COUNT * colours->gradient_count; i++) {
		rgb *stop = &colours->gradients[i % FINISH_COUNT][i / FINISH_COUNT];

		if (colours->is_colourless)
			*stop = colours->foreground;
		else if (*stop & RGB_BASIC)
			*stop = colours_resolve(colours, *stop);
		else if (!colours->keeps_gradient && contrast_is_light(colours->backdrop))
			*stop = contrast_deepen(*stop, BRIGHTEST_GRADIENT_ON_LIGHT);
		else if (!colours->keeps_gradient && !contrast_suffices(*stop, colours->backdrop))
			*stop = contrast_ensure(*stop, colours->backdrop);
	}
}

static struct colours colours_for(const struct style *style, const struct colours *theme)
{
	struct colours colours = *theme;

	for (int i = 0; i < BASIC_COLOURS; i++) {
		rgb colour = style->basic_known >> i & 1 ? style->basic[i] : typical_basic[i];

		colours.basic[i] = (colour & ~(rgb)BASIC_MARK_BITS) | BASIC_MARK;
	}
	for (size_t role = 0; role < ROLE_COUNT; role++)
		colours.roles[role] = colours_resolve(&colours, theme->roles[role]);
	colours.is_colourless = style->colours == 0;
	colours.paints_backdrop = theme->paints_backdrop && !colours.is_colourless;
	if (colours.paints_backdrop) {
		colours.backdrop = colours_resolve(&colours, theme->backdrop);
		if (!contrast_suffices(colours.foreground, colours.backdrop))
			colours.foreground = contrast_utmost(colours.backdrop);
	} else {
		colours.backdrop = style->backdrop;
		colours.foreground = style->foreground != 0 || style_is_light(style)
		                             ? style->foreground
		                             : USUAL_FOREGROUND;
	}
	adapt_gradient(&colours);
	return colours;
}

/* Shades of colours that we cannot see would not match them, so such a theme keeps to the 16. */
static int depth_for(const struct style *style, const struct colours *theme)
{
	bool is_unknown = (theme->roles[ROLE_HEAT] & RGB_BASIC) &&
	                  style->basic_known != (1U << BASIC_COLOURS) - 1;

	return is_unknown ? min_int(style->colours, BASIC_COLOURS) : style->colours;
}

/* A colour's distance from grey is stretched, and then its channels are weighted. */
static void set_perception(struct look *look)
{
	const floats weights = CHANNEL_SHARES;
	floats scales = floats_root(weights);
	float stretch = look->depth == TRUE_COLOURS ? CHROMA_WEIGHT : PALETTE_CHROMA_WEIGHT;

	for (int channel = RED; channel <= BLUE; channel++) {
		floats grey = COLOUR_LANES * weights[channel];
		floats pure = RGBA_NONE;

		pure[channel] = 1;
		look->perception[channel] = floats_between(grey, pure, stretch) * scales;
		look->inverse[channel] = floats_between(grey, pure, 1 / stretch) / scales[channel];
	}
	for (int number = OWN_FOREGROUND; number < 256; number++) {
		rgb colour = number == OWN_FOREGROUND ? look->colours.foreground
		                                      : colours_of_pen(&look->colours, number,
		                                                       look->colours.backdrop);

		look->perceived[number - OWN_FOREGROUND] = look_perceive(look, channels_of(colour));
	}
}

void look_update(struct look *look, const struct style *style, const struct colours *theme)
{
	struct colours colours = colours_for(style, theme);
	struct style reduced = *style;
	const struct glyph_table *table = &glyph_tables[style->glyphs];

	reduced.colours = depth_for(style, theme);
	colours.has_few = reduced.colours <= BASIC_COLOURS;
	/* Without the shades, a palette could show a faint glow only as a scatter of dots. */
	colours.blooms = reduced.colours == TRUE_COLOURS ||
	                 (reduced.colours == 256 && table->last_shape != 0);
	if (look->version > 0 && memcmp(&look->style, style, sizeof *style) == 0 &&
	    memcmp(&look->colours, &colours, sizeof colours) == 0)
		return;
	if (reduced.colours == 0)
		table = &glyph_tables[table->colourless];
	if (reduced.colours != 0 && reduced.colours != TRUE_COLOURS &&
	    (table != look->table || reduced.colours != look->depth))
		palette_init(&look->palette, &reduced);
	if (table != look->table)
		matcher_init(&look->matcher, table->last_shape);
	look->version++;
	look->style = *style;
	look->colours = colours;
	look->depth = reduced.colours;
	look->table = table;
	set_perception(look);
	memset(look->pens, 0, sizeof look->pens);
	for (unsigned dots = 0; dots < COUNT_OF(look->dot_glyphs); dots++)
		look->dot_glyphs[dots] = dots == 0 ? ' ' : table->for_dots(dots);
}

struct tone look_tone(struct look *look, rgb colour)
{
	int number = look_basic_number(look, colour);

	if (number >= 0)
		return (struct tone){number, colour};
	if (look->depth == TRUE_COLOURS)
		return (struct tone){PEN_RGB | (int)colour, colour};
	number = palette_nearest(&look->palette, colour);
	return (struct tone){number, look->palette.colours[number]};
}

/* Of the basic colours, the bright ones, yellow and cyan cannot be read on a light ground. */
struct tone look_ink(struct look *look, rgb colour, rgb ground)
{
	static const uint8_t darker[BASIC_COLOURS] = {0, 1, 2, 1, 4, 5, 4, 8,
	                                              8, 1, 2, 1, 4, 5, 4, 0};
	struct tone tone = look_tone(look, colour);

	if (look->depth >= 256 || !contrast_is_light(ground))
		return tone;
	return (struct tone){darker[tone.number], typical_basic[darker[tone.number]]};
}

/* One of a page's colours, kept if it can be shown. `own` stands for PEN_DEFAULT. */
static struct tone page_tone(struct look *look, int colour, int own)
{
	rgb seen = colours_of_pen(&look->colours, colour,
	                          own == OWN_FOREGROUND ? look->colours.foreground
	                                                : look->colours.backdrop);

	if (colour == PEN_DEFAULT && look->colours.paints_backdrop)
		return own == OWN_BACKGROUND ? look_ground(look, look_tone(look, seen))
		                             : look_tone(look, seen);
	if (colour == PEN_DEFAULT || look->depth == 0)
		return (struct tone){own, seen};
	bool can_show = colour >= PEN_RGB
	                        ? look->depth == TRUE_COLOURS
	                        : colour < max_int(min_int(look->depth, PEN_QUIET), BASIC_COLOURS);

	return can_show ? (struct tone){colour, seen}
	                : look_ink(look, seen,
	                           own == OWN_FOREGROUND ? look->colours.backdrop : RGB_BLACK);
}

/* The terminal's palette may not be known, but its first and last colours are meant as these. */
static rgb as_meant(const struct colours *colours, int colour, rgb own)
{
	enum { BLACK = 0, BRIGHT_WHITE = 15 };

	if (colour == BLACK || colour == BRIGHT_WHITE)
		return colour == BLACK ? RGB_BLACK : RGB_WHITE;
	return colours_of_pen(colours, colour, own);
}

static bool conceals(const struct look *look, uint64_t pen)
{
	enum { TOO_NEAR_TO_READ = 1000 };
	const struct colours *colours = &look->colours;
	rgb backdrop_as_meant = look_is_light(look) ? RGB_WHITE : RGB_BLACK;
	int fg = pen_fg(pen);
	int bg = pen_bg(pen);

	return rgb_distance(as_meant(colours, fg, colours->foreground),
	                    as_meant(colours, bg, backdrop_as_meant)) < TOO_NEAR_TO_READ ||
	       rgb_distance(colours_of_pen(colours, fg, colours->foreground),
	                    colours_of_pen(colours, bg, colours->backdrop)) < TOO_NEAR_TO_READ;
}

struct page_pen look_read_pen(struct look *look, uint64_t pen)
{
	struct tone fg = page_tone(look, pen_fg(pen), OWN_FOREGROUND);
	struct tone bg = page_tone(look, pen_bg(pen), OWN_BACKGROUND);
	bool is_reversed = (pen & ATTR_REVERSE) != 0;

	return (struct page_pen){pen, is_reversed ? bg : fg, is_reversed ? fg : bg,
	                         pen != 0 && look->depth > 0 && conceals(look, pen), true};
}

/* Whether a pen that hides its text would show it, once its colours have been reduced to these. */
static bool is_given_away(const struct look *look, uint64_t pen, int fg, int bg)
{
	bool is_reduced = fg != (pen_fg(pen) == PEN_DEFAULT ? OWN_FOREGROUND : pen_fg(pen)) ||
	                  bg != pen_bg(pen) || (look->depth == 8 && fg >= 8);

	/* With no colour, black text is meant to be read unless it names its background too. */
	return is_reduced && (look->depth > 0 || pen_bg(pen) != PEN_DEFAULT) && conceals(look, pen);
}

struct cell look_text(struct look *look, struct cell text)
{
	uint32_t glyph = look->style.ascii_only ? glyph_as_ascii(text.glyph) : text.glyph;

	if (text.pen == 0 && !look->colours.paints_backdrop)
		return (struct cell){glyph, 0};
	const struct page_pen *shown = look_page_pen(look, text.pen);
	int fg = (text.pen & ATTR_REVERSE ? shown->ground : shown->ink).number;
	int bg = (text.pen & ATTR_REVERSE ? shown->ink : shown->ground).number;

	if ((text.pen & ATTR_HIDDEN & look->style.missing_attrs) ||
	    (glyph != ' ' && is_given_away(look, text.pen, fg, bg)))
		glyph = ' ';
	return look_cell(look, glyph, fg, bg, pen_attrs(text.pen));
}
