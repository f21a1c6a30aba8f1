/* How a frame is to look. None of this touches the simulation. */
#ifndef MOTES_GFX_STYLE_H
#define MOTES_GFX_STYLE_H

#include <stdbool.h>
#include <stdint.h>

#include "gfx/glyphs.h"

struct style {
	enum glyph_set glyphs;
	int colours;            /* 256, 16, 8 or 0 */
	bool light;             /* the terminal's background */
	bool ascii_only;        /* the user's text too */
	uint32_t missing_attrs; /* attributes that the terminal lacks */
};

static inline bool style_equal(const struct style *a, const struct style *b)
{
	return a->glyphs == b->glyphs && a->colours == b->colours && a->light == b->light &&
	       a->ascii_only == b->ascii_only && a->missing_attrs == b->missing_attrs;
}

#endif
