/* A letter as its font draws it, and the way to get all of that into a cell. */
#ifndef MOTES_FONTS_SPRITE_H
#define MOTES_FONTS_SPRITE_H

#include "fonts/stamp.h"

enum { BYTE_BLUE, BYTE_GREEN, BYTE_RED, BYTE_ALPHA, CHANNELS }; /* in FreeType's order */

struct sprite {
	int left, top; /* of its pixels, from its origin on the baseline; y points down */
	int width, height;
	int advance;
	bool is_coloured;
	uint8_t (*pixels)[CHANNELS]; /* the colours are multiplied by the alpha */
};

/*
 * Nothing is clipped: what sticks out is moved in, and what is too large is shrunk. A coloured one
 * is as large as the cell allows, and keeps its shape.
 */
void sprite_stamp(const struct sprite *sprite, int baseline, struct stamp *stamp);

#endif
