/* All that the fitter knows of one style: its tables, and how colours become pens. */
#ifndef MOTES_FIT_LOOK_H
#define MOTES_FIT_LOOK_H

#include "fit/matcher.h"
#include "fit/palette.h"
#include "gfx/colours.h"

/* The terminal's own colours. Either can fill a glyph or a cell, by reverse video if need be. */
enum { OWN_BACKGROUND = -1, OWN_FOREGROUND = -2 };

/* A colour for a pen, or one of those; and what we take it to look like. */
struct tone {
	int number;
	rgb seen;
};

/* A paint as the palette can show it. */
struct fill {
	struct tone plain;
	struct mixture mixture;
};

enum { FILL_CACHE_BITS = 10 };

/* What a coarseness gives up. */
struct detail {
	int most_colours;
	int colour_step;  /* translucent colours and inks are rounded to this */
	int faintest_ink; /* dots that stand out less, of 255, are left out */
	int least_edge;   /* paints no further apart than this make no edge */
	bool mixes;       /* colours that the palette lacks */
	bool plain_shapes;
	bool plain_dots;    /* in ASCII, which takes a third of the bytes */
	bool plain_letters; /* those that are disturbed lose their own colours */
	uint32_t last_shape;
};

struct look {
	struct style style;
	struct colours colours;
	uint64_t version; /* changes when either of those does */
	const struct detail *detail;
	int depth; /* how many colours are in use */
	const struct glyph_table *table;
	uint32_t dot_glyphs[256];
	struct palette palette;
	struct matcher matcher;
	struct known_fill {
		uint32_t coat; /* 0 for none */
		struct tone ground;
		struct fill fill;
	} fills[1 << FILL_CACHE_BITS]; /* the fitter's */
};

/* Makes a look, which may be all zeros, fit a style and a theme. It is quick if it did already. */
void look_update(struct look *look, const struct style *style, const struct colours *theme);

struct matcher *look_matcher(struct look *look);

/* The number, 0 to 15, of a colour that stands for one of the terminal's palette; or -1. */
int look_basic_number(const struct look *look, rgb colour);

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

/* One of a page's colours, kept if it can be shown. `own` stands for PEN_DEFAULT. */
struct tone look_page_tone(struct look *look, int colour, int own);

struct cell look_cell(const struct look *look, uint32_t glyph, int fg, int bg, uint32_t attrs);

/* Whether a pen writes in the colour of its background, as people do to hide things. */
bool look_conceals(const struct look *look, uint64_t pen);

/* A cell of the user's text, reduced to what the style can show. */
struct cell look_text(struct look *look, struct cell text);

#endif
