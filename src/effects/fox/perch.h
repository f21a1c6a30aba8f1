/* Where the fox sits, so as to keep clear of the page. */
#ifndef MOTES_EFFECTS_FOX_PERCH_H
#define MOTES_EFFECTS_FOX_PERCH_H

#include "sim/world.h"

/* A rectangle, in world units. */
struct perch {
	struct vec corner, size;
};

/*
 * The largest space beside, above or below the page; or the whole screen, if there is too little.
 */
struct perch perch_find(const struct world *world);

#endif
