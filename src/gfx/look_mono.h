/* The look without colour, where shape and shading must survive as glyphs. */
#ifndef MOTES_GFX_LOOK_MONO_H
#define MOTES_GFX_LOOK_MONO_H

#include "gfx/look.h"

uint32_t look_mono_glyph(const struct look *look, const struct patch *patch, int col, int row);

#endif
