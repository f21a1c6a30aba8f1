/* Snow on the outline of matter. Its depth is kept for the cells that it rests on. */
#ifndef MOTES_EFFECTS_SNOW_MANTLE_H
#define MOTES_EFFECTS_SNOW_MANTLE_H

#include "gfx/canvas.h"

/* Whether any of the outline in a cell faces up, gently enough to hold snow. */
bool mantle_has_ledge(const struct page *page, size_t cell);

/* `depths` has the lines of snow for each cell of the page. */
void mantle_draw(struct canvas *canvas, const uint8_t *depths, size_t cell, paint snow);

#endif
