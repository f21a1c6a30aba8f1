#include "fit/look.h"

#include "fit/contrast.h"
#include "fit/geometry.h"

/*
 * A paint has no room to say that it is "colour 4". So the terminal's colours get these lowest
 * bits, too faint to see, by which the fitter knows them again if nothing has been mixed into them.
 */
enum { BASIC_MARK = 0x010203, BASIC_MARK_BITS = 0x030303 };

enum { USUAL_FOREGROUND = 0xd9d9d9 };

static const struct detail details[COARSEST + 1] = {
	{TRUE_COLOURS, 1, 0, 0, true, false, false, false, LAST_WEDGE},
	{256, 1, 0, 0, true, false, false, false, LAST_WEDGE},
	{256, 8, 85, 9000, false, false, false, false, LAST_BLOCK},
	{256, 16, 110, 30000, false, true, false, false, LAST_BLOCK},
	{256, 25, 140, 60000, false, true, false, true, LAST_BLOCK},
	{256, 42, 170, INT32_MAX, false, true, false, true, LAST_BLOCK},
	{256, 64, 200, INT32_MAX, false, true, true, true, LAST_BLOCK},
};

static struct colours colours_for(const struct style *style, const struct colours *theme)
{
	struct colours colours = *theme;

	colours.backdrop = style->backdrop;
	colours.foreground = style_is_light(style) ? RGB_BLACK : USUAL_FOREGROUND;
	for (int i = 0; i < BASIC_COLOURS; i++) {
		rgb colour = style->basic_known >> i & 1 ? style->basic[i] : typical_basic[i];

		colours.basic[i] = (colour & ~(rgb)BASIC_MARK_BITS) | BASIC_MARK;
	}
	for (size_t role = 0; role < ROLE_COUNT; role++)
		colours.roles[role] = colours_resolve(&colours, theme->roles[role]);
	return colours;
}

/* Shades of colours that we cannot see would not match them, so such a theme keeps to the 16. */
static int depth_for(const struct style *style, const struct colours *theme)
{
	bool is_unknown = (theme->roles[ROLE_HEAT] & RGB_BASIC) &&
	                  style->basic_known != (1U << BASIC_COLOURS) - 1;

	return min_int(style->colours,
	               is_unknown ? BASIC_COLOURS : details[style->coarseness].most_colours);
}

void look_update(struct look *look, const struct style *style, const struct colours *theme)
{
	struct colours colours = colours_for(style, theme);
	struct style reduced = *style;
	const struct glyph_table *table = &glyph_tables[style->glyphs];

	if (look->version > 0 && memcmp(&look->style, style, sizeof *style) == 0 &&
	    memcmp(&look->colours, &colours, sizeof colours) == 0)
		return;
	reduced.colours = depth_for(style, theme);
	if (reduced.colours == 0)
		table = &glyph_tables[table->colourless];
	if (reduced.colours != 0 && reduced.colours != TRUE_COLOURS &&
	    (table != look->table || reduced.colours != look->depth))
		palette_init(&look->palette, &reduced);
	if (look->version++ > 0)
		memset(look->fills, 0, sizeof look->fills);
	look->style = *style;
	look->colours = colours;
	look->detail = &details[style->coarseness];
	look->depth = reduced.colours;
	look->table = table;
	look->matcher.count = 0; /* many scenes have no edges, so it waits for the first */
	uint32_t (*for_dots)(unsigned) =
		(look->detail->plain_dots ? &glyph_tables[GLYPHS_ASCII] : table)->for_dots;

	for (unsigned dots = 0; dots < COUNT_OF(look->dot_glyphs); dots++)
		look->dot_glyphs[dots] = dots == 0 ? ' ' : for_dots(dots);
}

struct matcher *look_matcher(struct look *look)
{
	uint32_t last = look->table->last_shape < look->detail->last_shape
	                        ? look->table->last_shape
	                        : look->detail->last_shape;

	if (look->matcher.count == 0)
		matcher_init(&look->matcher, last, look->detail->plain_shapes);
	return &look->matcher;
}

int look_basic_number(const struct look *look, rgb colour)
{
	for (int i = 0; (colour & BASIC_MARK_BITS) == BASIC_MARK && i < BASIC_COLOURS; i++)
		if (look->colours.basic[i] == colour)
			return i;
	return -1;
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

struct tone look_page_tone(struct look *look, int colour, int own)
{
	rgb seen = colours_of_pen(&look->colours, colour,
	                          own == OWN_FOREGROUND ? look->colours.foreground
	                                                : look->colours.backdrop);

	if (colour == PEN_DEFAULT || look->depth == 0)
		return (struct tone){own, seen};
	bool can_show = colour >= PEN_RGB
	                        ? look->depth == TRUE_COLOURS
	                        : colour < max_int(min_int(look->depth, PEN_ROLE), BASIC_COLOURS);

	return can_show ? (struct tone){colour, seen}
	                : look_ink(look, seen,
	                           own == OWN_FOREGROUND ? look->colours.backdrop : RGB_BLACK);
}

struct cell look_cell(const struct look *look, uint32_t glyph, int fg, int bg, uint32_t attrs)
{
	if (fg == OWN_BACKGROUND || bg == OWN_FOREGROUND) {
		int swap = fg;

		fg = bg;
		bg = swap;
		attrs |= ATTR_REVERSE;
	}
	/* With eight colours, bold stands for a bright foreground. */
	if (look->depth == 8 && fg >= 8) {
		fg -= 8;
		attrs |= attrs & ATTR_REVERSE ? 0 : ATTR_BOLD;
	}
	if (look->depth == 8 && bg >= 8)
		bg -= 8;
	return cell_make(glyph, pen_make(max_int(fg, PEN_DEFAULT), max_int(bg, PEN_DEFAULT),
	                                 attrs & ~look->style.missing_attrs));
}

/* The terminal's palette may not be known, but its first and last colours are meant as these. */
static rgb as_meant(const struct colours *colours, int colour, rgb own)
{
	enum { BLACK = 0, BRIGHT_WHITE = 15 };

	if (colour == BLACK || colour == BRIGHT_WHITE)
		return colour == BLACK ? RGB_BLACK : RGB_WHITE;
	return colours_of_pen(colours, colour, own);
}

bool look_conceals(const struct look *look, uint64_t pen)
{
	enum { TOO_NEAR_TO_READ = 1000 };
	const struct colours *colours = &look->colours;
	rgb backdrop_as_meant = style_is_light(&look->style) ? RGB_WHITE : RGB_BLACK;
	int fg = pen_fg(pen);
	int bg = pen_bg(pen);

	return rgb_distance(as_meant(colours, fg, colours->foreground),
	                    as_meant(colours, bg, backdrop_as_meant)) < TOO_NEAR_TO_READ ||
	       rgb_distance(colours_of_pen(colours, fg, colours->foreground),
	                    colours_of_pen(colours, bg, colours->backdrop)) < TOO_NEAR_TO_READ;
}

/* Whether a pen that hides its text would show it, once its colours have been reduced to these. */
static bool is_given_away(const struct look *look, uint64_t pen, int fg, int bg)
{
	bool is_reduced = fg != (pen_fg(pen) == PEN_DEFAULT ? OWN_FOREGROUND : pen_fg(pen)) ||
	                  bg != pen_bg(pen) || (look->depth == 8 && fg >= 8);

	/* With no colour, black text is meant to be read unless it names its background too. */
	return is_reduced && (look->depth > 0 || pen_bg(pen) != PEN_DEFAULT) &&
	       look_conceals(look, pen);
}

struct cell look_text(struct look *look, struct cell text)
{
	uint32_t glyph = look->style.ascii_only ? glyph_as_ascii(text.glyph) : text.glyph;

	if (text.pen == 0)
		return (struct cell){glyph, 0};
	int fg = look_page_tone(look, pen_fg(text.pen), OWN_FOREGROUND).number;
	int bg = look_page_tone(look, pen_bg(text.pen), OWN_BACKGROUND).number;

	if ((text.pen & ATTR_HIDDEN & look->style.missing_attrs) ||
	    (glyph != ' ' && is_given_away(look, text.pen, fg, bg)))
		glyph = ' ';
	return look_cell(look, glyph, fg, bg, pen_attrs(text.pen));
}
