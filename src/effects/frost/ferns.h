/* The pattern in the frost: feathers of ice, as dots fixed to the glass. */
#ifndef MOTES_EFFECTS_FROST_FERNS_H
#define MOTES_EFFECTS_FROST_FERNS_H

#include <stdint.h>

/* One byte of dots for each cell, to be freed. */
uint8_t *ferns_grow(int cols, int rows, uint64_t seed);

#endif
