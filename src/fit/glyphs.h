/* The glyph sets, as tables: what each has for dots, for edges and for even shades. */
#ifndef MOTES_FIT_GLYPHS_H
#define MOTES_FIT_GLYPHS_H

#include <stddef.h>

#include "fit/style.h"

enum { MOST_SHADES = 9 };

/* An even shade: a glyph or, if that is 0, so many dots. */
struct shade {
	uint32_t glyph;
	int dots;
	double cover; /* the part of its cell that it inks */
};

struct glyph_table {
	uint32_t (*for_dots)(unsigned dots); /* of which there are some */
	uint32_t
		last_shape; /* edges take the geometric glyphs up to this; with 0, they take dots */
	int least_on_fill;  /* of such dots, for them to be worth showing on a filled cell */
	struct shade shades[MOST_SHADES + 1]; /* rising, and ending with no cover */
	const uint16_t *ramp;                 /* from bare to full, without colour; NULL for dots */
	int ramp_top;
	enum glyph_set colourless; /* the set that stands in for it then */
};

extern const struct glyph_table glyph_tables[GLYPH_SET_COUNT];

/* An even scatter, `shade` of 255 dense, that is fixed to the screen so that it never shimmers. */
unsigned dots_scattered(int shade, int col, int row);

/* A regular pattern of 0 to 8, the same in every cell, which reads as a flat surface. */
unsigned dots_regular(int count);

/* The dots that are at least half covered by the samples of a mask. */
unsigned dots_of_mask(uint32_t mask);

/* An ASCII stand-in for any glyph. */
uint32_t glyph_as_ascii(uint32_t glyph);

#endif
