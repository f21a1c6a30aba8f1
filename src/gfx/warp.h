/* Refraction and reflection. */
#ifndef MOTES_GFX_WARP_H
#define MOTES_GFX_WARP_H

#include "gfx/canvas.h"

/* Changes the places of a square of four dots to those whose pictures are to be seen there. */
typedef void warp_lens(const void *context, floats *x, floats *y);

/* Bends the matter and the paint that are in a box so far. Letters and dots stay as they are. */
void warp_draw(struct canvas *canvas, warp_lens *lens, const void *context, struct cell_box box);

#endif
