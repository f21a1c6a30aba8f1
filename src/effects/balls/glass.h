/* A ball of coloured glass: it bends and tints what is behind it, and has light round it. */
#ifndef MOTES_EFFECTS_BALLS_GLASS_H
#define MOTES_EFFECTS_BALLS_GLASS_H

#include "gfx/canvas.h"
#include "sim/fields.h"

void glass_draw(struct canvas *canvas, struct circle ball, rgb colour);

#endif
