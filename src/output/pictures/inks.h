/*
 * The colours of one frame of a GIF: all that it uses if there is room, or else the best spread of
 * them.
 */
#ifndef MOTES_OUTPUT_PICTURES_INKS_H
#define MOTES_OUTPUT_PICTURES_INKS_H

#include <stddef.h>

#include "base/colour.h"

enum { NO_INK = -1, MOST_INKS = 255, INK_SLOTS = 1 << 15, MOST_COUNTED = INK_SLOTS / 2 };

/* All zeros is empty. */
struct inks {
	struct ink_slot {
		rgb colour;
		uint32_t count; /* 0 for a free slot */
		int distance;   /* from the nearest that is chosen, */
		uint8_t index;  /* which is this */
	} slots[INK_SLOTS];
	uint16_t used[MOST_COUNTED];
	size_t used_count;
	rgb chosen[MOST_INKS];
	int chosen_count;
};

void inks_clear(struct inks *inks);
void inks_count(struct inks *inks, rgb colour, uint32_t pixels);
void inks_choose(struct inks *inks);

/* Indices of those chosen. The first is NO_INK unless one is just this colour. */
int inks_exact(struct inks *inks, rgb colour);
int inks_nearest(struct inks *inks, rgb colour);

#endif
