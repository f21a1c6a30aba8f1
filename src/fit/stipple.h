/*
 * Shows paint by the density of ink alone. That is all there is without colour; and it suits what
 * is translucent where a fill would be too bright, or its edge too coarse.
 */
#ifndef MOTES_FIT_STIPPLE_H
#define MOTES_FIT_STIPPLE_H

#include "fit/fitter.h"

uint32_t stipple_glyph(const struct look *look, const struct subject *subject);

#endif
