/* Turns the light in a cell into the colours that are seen there, over the page's background. */
#ifndef MOTES_FIT_DEVELOP_H
#define MOTES_FIT_DEVELOP_H

#include "gfx/canvas.h"

/* Each colour seen has its three channels and then its opacity, all from 0 to 255. */
void develop(const struct patch *patch, const rgba *samples, int count, rgb ground, floats *seen);

/* The tint that the bloom gives a letter. */
paint develop_tint(const struct patch *patch);

#endif
