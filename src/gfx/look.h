/* The look of motes: which glyph and colours show one patch of the canvas best. */
#ifndef MOTES_GFX_LOOK_H
#define MOTES_GFX_LOOK_H

#include "gfx/canvas.h"
#include "gfx/palette.h"
#include "gfx/style.h"

struct look {
	struct style style;
	rgb backdrop;
	uint32_t shapes[256]; /* the glyph for each pattern of dots */
	struct palette palette;
};

void look_init(struct look *look, const struct style *style);

/* A cell of the user's text, reduced to what the style can show. */
struct cell look_text(struct look *look, struct cell text);

/* `text` is the patch's character, after look_text. */
struct cell look_patch(struct look *look, const struct patch *patch, struct cell text, int col,
                       int row);

#endif
