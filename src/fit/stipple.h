/*
 * Shows paint by the density of ink alone. That is all there is without colour; and it suits what
 * is translucent where a fill would be too bright, or its edge too coarse.
 */
#ifndef MOTES_FIT_STIPPLE_H
#define MOTES_FIT_STIPPLE_H

#include "fit/look.h"
#include "gfx/canvas.h"

uint32_t stipple_glyph(const struct look *look, const struct patch *patch, int col, int row);

#endif
