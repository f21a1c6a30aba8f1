/* The scenery of rain: a wet floor that mirrors the page, and mist that the page lights. */
#ifndef MOTES_EFFECTS_RAIN_STREET_H
#define MOTES_EFFECTS_RAIN_STREET_H

#include "gfx/glow.h"
#include "sim/world.h"

/* Where the floor begins: just under the page's matter, if that leaves room. */
double street_horizon(const struct world *world);

/* The part that keeps still, and the part that moves. */
void street_paint(const struct world *world, const struct glow *glow, struct canvas *canvas);
void street_draw(const struct world *world, const struct glow *glow, struct canvas *canvas);

#endif
