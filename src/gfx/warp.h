/* Refraction and reflection. */
#ifndef MOTES_GFX_WARP_H
#define MOTES_GFX_WARP_H

#include "gfx/canvas.h"

/* Gives the place whose picture is to be seen at another. */
typedef struct vec warp_lens(const void *context, struct vec at);

/* Bends the matter and the paint that are in a box so far. Letters and dots stay as they are. */
void warp_draw(struct canvas *canvas, warp_lens *lens, const void *context, struct cell_box box);

#endif
