/* The scenery of snow: a night sky with a moon, a forest, and hills in the moonlight. */
#ifndef MOTES_EFFECTS_SNOW_NIGHT_H
#define MOTES_EFFECTS_SNOW_NIGHT_H

#include "sim/world.h"

void night_paint(const struct world *world, uint64_t seed, struct canvas *canvas);

#endif
