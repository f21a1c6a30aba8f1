/*
 * The pixels of glyphs, each made once: blocks, wedges, dots and boxes by their geometry, and
 * letters from a font.
 */
#ifndef MOTES_OUTPUT_PICTURES_STAMPS_H
#define MOTES_OUTPUT_PICTURES_STAMPS_H

#include "fonts/font.h"
#include "gfx/grid.h"

enum { STAMP_CACHE_BITS = 11 };

struct stamps {
	struct font *font;
	int cell_width, cell_height;
	int step;        /* that cover is rounded to */
	int32_t missing; /* the first character that no font has; or 0 */
	struct {
		uint64_t key;
		struct stamp stamp;
	} cache[1 << STAMP_CACHE_BITS];
};

/* A shade is not stamped: it is an even mixture, with this part of ink. 0 for any other glyph. */
double stamps_shade(uint32_t glyph);

/* Good until the next call. */
struct stamp stamps_find(struct stamps *stamps, struct cell cell, const struct clusters *clusters);
void stamps_free(struct stamps *stamps);

#endif
