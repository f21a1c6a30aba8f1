/*
 * How frost looks: like glass, not paint. It is thin in the middle and thick at the rim, with the
 * colours of the text blurred behind it and ferns on top. Little of it changes in a tick, so the
 * pane keeps its picture, and draws again only the cells that it is told of.
 */
#ifndef MOTES_EFFECTS_FROST_PANE_H
#define MOTES_EFFECTS_FROST_PANE_H

#include "gfx/canvas.h"

#define EVEN_OPACITY 0.8

struct pane *pane_create(const struct page *page, uint64_t seed);
void pane_destroy(struct pane *pane);

/* Sets the frost's opacity, 0 to 255, on one spot: the upper half of a cell is 0, the lower 1. */
void pane_set(struct pane *pane, size_t cell, int half, int opacity);
int pane_opacity(const struct pane *pane, size_t cell, int half);
void pane_draw(struct pane *pane, struct canvas *canvas);

#endif
