/*
 * Finds the glyph whose shape is most like a mask. Shapes are compared as the eye sees them, a
 * little blurred, so a near miss counts for less than a far one.
 */
#ifndef MOTES_FIT_MATCHER_H
#define MOTES_FIT_MATCHER_H

#include "gfx/tones.h"

enum { MOST_SHAPES = 72, MATCH_CACHE_BITS = 12 };

struct match {
	uint8_t shape;
	bool inverse; /* the mask is like what the glyph leaves bare */
};

struct matcher {
	int count;
	/*
	 * The first is a space. With colours swapped each looks like its opposite, so that is left
	 * out.
	 */
	uint32_t glyphs[MOST_SHAPES];
	/*
	 * What each pattern of a line of samples has in common with each shape, and with a full
	 * cell.
	 */
	int32_t overlaps[SAMPLES_DOWN][1 << SAMPLES_ACROSS][MOST_SHAPES + 1];
	int32_t sizes[MOST_SHAPES][2]; /* the same for a shape with itself, and for its opposite */
	struct {
		uint32_t mask;
		struct match match;
	} cache[1 << MATCH_CACHE_BITS];
};

/* With the geometric glyphs up to `last`; or, if `plain`, only the half blocks. */
void matcher_init(struct matcher *matcher, uint32_t last, bool plain);
struct match matcher_find(struct matcher *matcher, uint32_t mask);

#endif
