/* Colours adjusted to be seen against the terminal's background. */
#ifndef MOTES_GFX_TINTS_H
#define MOTES_GFX_TINTS_H

#include <stdbool.h>

#include "base/colour.h"

/* On a light background, moves a colour away from white until its luma is `brightest`. */
rgb tint_visible(rgb colour, bool light, int brightest);

/* The colour without the white that pales it. */
rgb tint_pure(rgb colour);

/*
 * Fades a colour into the background. On a dark one it deepens by `depth`, 0 to 4, as it dims,
 * as an ember does: plain fading would lead gold through olive and ice through grey.
 */
rgb tint_faded(rgb colour, bool light, int opacity, int depth);

static inline rgb tint_contrast(rgb ground)
{
	return rgb_luma(ground) > 130 ? RGB_BLACK : RGB_WHITE;
}

#endif
