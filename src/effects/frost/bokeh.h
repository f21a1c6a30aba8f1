/* The scenery of frost: lights far off in the night, out of focus. */
#ifndef MOTES_EFFECTS_FROST_BOKEH_H
#define MOTES_EFFECTS_FROST_BOKEH_H

#include "sim/world.h"

void bokeh_paint(const struct world *world, uint64_t seed, struct canvas *canvas);

#endif
