/* Colours adjusted to be seen against their ground. */
#ifndef MOTES_FIT_CONTRAST_H
#define MOTES_FIT_CONTRAST_H

#include <stdlib.h>

#include "base/colour.h"

enum { LEGIBLE_CONTRAST = 64 }; /* in luma */

/* Moves a pale colour away from white, keeping its hue, until its luma is `brightest`. */
rgb contrast_deepen(rgb colour, int brightest);

/* Lightens or darkens a letter's colour, if it must be, to be read easily on the ground. */
rgb contrast_ensure(rgb colour, rgb ground);

static inline bool contrast_is_light(rgb ground)
{
	return rgb_luma(ground) > 200;
}

static inline bool contrast_suffices(rgb colour, rgb ground)
{
	return abs(rgb_luma(colour) - rgb_luma(ground)) >= LEGIBLE_CONTRAST;
}

static inline rgb contrast_utmost(rgb ground)
{
	return rgb_luma(ground) > 135 ? RGB_BLACK : RGB_WHITE;
}

#endif
