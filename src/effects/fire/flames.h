/* How fire looks. The heat says where flames can be, and rising turbulence cuts it into tongues. */
#ifndef MOTES_EFFECTS_FIRE_FLAMES_H
#define MOTES_EFFECTS_FIRE_FLAMES_H

#include "base/noise.h"
#include "sim/world.h"

/* The heat is a sheet of spots, from 0 to about 1. */
void flames_draw(struct canvas *canvas, const struct world *world, const struct sheet *heat,
                 const struct noise_tile *turbulence);

#endif
