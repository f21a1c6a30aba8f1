/* All that the fitter knows of one style: its tables, and how colours become pens. */
#ifndef MOTES_FIT_LOOK_H
#define MOTES_FIT_LOOK_H

#include "fit/palette.h"
#include "fit/target.h"
#include "gfx/colours.h"

/* The terminal's own colours. Either can fill a glyph or a cell, by reverse video if need be. */
enum { OWN_BACKGROUND = -1, OWN_FOREGROUND = -2 };

/* A colour for a pen, or one of those; and what we take it to look like. */
struct tone {
	int number;
	rgb seen;
};

/* The colours of a pen as they show, with reverse video undone. */
struct pen_colours {
	int ink, ground;
};

/* One of the page's pens as it shows, with reverse video undone. */
struct page_pen {
	uint64_t pen;
	struct tone ink, ground;
	bool conceals; /* it writes in the colour of its background, as people do to hide things */
	bool is_known;
};

enum { PEN_CACHE_BITS = 6 };

struct look {
	struct style style;
	struct colours colours;
	uint64_t version; /* changes when either of those does */
	int depth;        /* how many colours are in use */
	const struct glyph_table *table;
	uint32_t dot_glyphs[256];
	struct palette palette;
	struct matcher matcher;
	struct page_pen pens[1 << PEN_CACHE_BITS];
	floats perception[3], inverse[3];       /* matrices, a column for each channel */
	floats perceived[256 - OWN_FOREGROUND]; /* each colour number, from OWN_FOREGROUND up */
};

/* Makes a look, which may be all zeros, fit a style and a theme. It is quick if it did already. */
void look_update(struct look *look, const struct style *style, const struct colours *theme);

/*
 * A paint has no room to say that it is "colour 4". So the terminal's colours get these lowest
 * bits, too faint to see, by which the fitter knows them again if nothing has been mixed into them.
 */
enum { BASIC_MARK = 0x010203, BASIC_MARK_BITS = 0x030303 };

/* The number, 0 to 15, of a colour that stands for one of the terminal's palette; or -1. */
static inline int look_basic_number(const struct look *look, rgb colour)
{
	for (int i = 0; (colour & BASIC_MARK_BITS) == BASIC_MARK && i < BASIC_COLOURS; i++)
		if (look->colours.basic[i] == colour)
			return i;
	return -1;
}

static inline bool look_is_light(const struct look *look)
{
	return rgb_luma(look->colours.backdrop) > 127;
}

/* How much red, green and blue count towards luma, and towards an error. */
#define CHANNEL_SHARES ((floats){2, 4, 1, 0} / 7)

static inline floats transform(const floats *matrix, floats colour)
{
	return matrix[RED] * colour[RED] + matrix[GREEN] * colour[GREEN] +
	       matrix[BLUE] * colour[BLUE];
}

/*
 * From channels to a space where distance is what the eye minds. A step of grey keeps its length.
 */
static inline floats look_perceive(const struct look *look, floats channels)
{
	return transform(look->perception, channels);
}

static inline float look_luma(floats perceived)
{
	return floats_sum(perceived * floats_root(CHANNEL_SHARES));
}

static inline floats look_perceive_number(const struct look *look, int number)
{
	return number >= PEN_RGB ? look_perceive(look, channels_of((rgb)number))
	                         : look->perceived[number - OWN_FOREGROUND];
}

static inline rgb look_colour_perceived(const struct look *look, floats perceived)
{
	return rgb_of_channels(transform(look->inverse, perceived));
}

static inline struct pen_colours pen_colours_of(uint64_t pen)
{
	int fg = pen_fg(pen) == PEN_DEFAULT ? OWN_FOREGROUND : pen_fg(pen);

	return pen & ATTR_REVERSE ? (struct pen_colours){pen_bg(pen), fg}
	                          : (struct pen_colours){fg, pen_bg(pen)};
}

/* Some glyph sets draw dots with glyphs that cannot be compared dot by dot. */
static inline enum target_kind look_kind_of_dots(const struct look *look)
{
	return look->dot_glyphs[1] == geometry_braille(1) ? TARGET_DOTS : TARGET_FLYING;
}

/* The nearest that it can show. */
struct tone look_tone(struct look *look, rgb colour);

/* The same for dots or a letter, which must show on a ground. */
struct tone look_ink(struct look *look, rgb colour, rgb ground);

/* What a tone becomes as a background: eight colours have no bright ones. */
static inline struct tone look_ground(const struct look *look, struct tone tone)
{
	return look->depth == 8 && tone.number >= 8
	               ? (struct tone){tone.number - 8, look->colours.basic[tone.number - 8]}
	               : tone;
}

struct page_pen look_read_pen(struct look *look, uint64_t pen);

/* The same, but quick for the few pens that a page has. */
static inline const struct page_pen *look_page_pen(struct look *look, uint64_t pen)
{
	struct page_pen *known = &look->pens[pen * 0x9e3779b97f4a7c15U >> (64 - PEN_CACHE_BITS)];

	if (!known->is_known || known->pen != pen)
		*known = look_read_pen(look, pen);
	return known;
}

static inline struct cell look_cell(const struct look *look, uint32_t glyph, int fg, int bg,
                                    uint32_t attrs)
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

/* A cell of the user's text, reduced to what the style can show. */
struct cell look_text(struct look *look, struct cell text);

#endif
