/* The pattern in the frost: feathers of ice, as dots fixed to the glass. */
#ifndef MOTES_EFFECTS_FROST_FERNS_H
#define MOTES_EFFECTS_FROST_FERNS_H

#include <stdint.h>

/* Fills one byte of dots for each cell. */
void frost_ferns(uint8_t *dots, int cols, int rows, uint64_t seed);

#endif
