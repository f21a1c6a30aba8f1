/* How a frame is to look. None of this touches the simulation. */
#ifndef MOTES_FIT_STYLE_H
#define MOTES_FIT_STYLE_H

#include "base/colour.h"

enum glyph_set {
	GLYPHS_BRAILLE,
	GLYPHS_BLOCKS,
	GLYPHS_ASCII,
	GLYPHS_MIXED,
	GLYPHS_MOSAIC,
	GLYPH_SET_COUNT
};

enum { TRUE_COLOURS = 1 << 24 };

/* All zeros is braille without colour, on black. It has no padding, so that memcmp can compare. */
struct style {
	enum glyph_set glyphs;
	int colours;            /* TRUE_COLOURS, 256, 16, 8 or 0 */
	int ascii_only;         /* the user's text too */
	uint32_t missing_attrs; /* attributes that the terminal lacks */
	rgb backdrop;
	rgb foreground;           /* if it is known, and not black */
	rgb basic[BASIC_COLOURS]; /* the terminal's own palette, */
	uint32_t basic_known;     /* as far as it has told us: a bit for each */
};

static inline bool style_is_light(const struct style *style)
{
	return rgb_luma(style->backdrop) > 127;
}

#endif
