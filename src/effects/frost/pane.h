/*
 * How frost looks: like glass, not paint. It is thin in the middle and thick at the rim, with the
 * colours of the text blurred behind it and ferns on top. Little of it changes in a tick, so the
 * pane keeps its picture, and draws again only the cells that it is told of.
 */
#ifndef MOTES_EFFECTS_FROST_PANE_H
#define MOTES_EFFECTS_FROST_PANE_H

#include "gfx/canvas.h"

#define EVEN_OPACITY 0.8

/* A plain one is just white, at each spot's opacity. */
struct pane *pane_create(const struct page *page, uint64_t seed, bool is_plain);
void pane_destroy(struct pane *pane);

/*
 * Sets the frost's opacity on one spot, and how far it is wiped, both from 0 to 255. The upper half
 * of a cell is 0, and the lower 1.
 */
void pane_set(struct pane *pane, size_t cell, int half, int opacity, int wiped);

/* How far the ferns have grown, and how much of the page is there to glow: both from 0 to 1. */
void pane_set_growth(struct pane *pane, double growth, double presence);
int pane_opacity(const struct pane *pane, size_t cell, int half);
void pane_draw(struct pane *pane, struct canvas *canvas);

#endif
