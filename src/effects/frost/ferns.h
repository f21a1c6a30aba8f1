/* The pattern in the frost: feathers of ice, as dots fixed to the glass. */
#ifndef MOTES_EFFECTS_FROST_FERNS_H
#define MOTES_EFFECTS_FROST_FERNS_H

#include <string.h>

#include "gfx/samples.h"

enum { FULL_GROWTH = 255 };

/* For each dot of a cell, the growth from which it shows; or 0 if it never does. */
struct fern_cell {
	uint8_t births[DOT_SAMPLES];
};

/* One for each cell, to be freed. Those at the top grow first, as the frost comes from there. */
struct fern_cell *ferns_sow(int cols, int rows, uint64_t seed);

static inline unsigned ferns_dots(const struct fern_cell *cell, int growth)
{
	unsigned dots = 0;

	if (memcmp(cell, &(struct fern_cell){{0}}, sizeof *cell) == 0)
		return 0;
	for (int dot = 0; dot < DOT_SAMPLES; dot++)
		dots |= (unsigned)(cell->births[dot] != 0 && cell->births[dot] <= growth) << dot;
	return dots;
}

#endif
