/* What an effect can know of its surroundings. Lengths are in world units, and y points down. */
#ifndef MOTES_SIM_WORLD_H
#define MOTES_SIM_WORLD_H

#include "base/limits.h"
#include "gfx/mesh.h"
#include "gfx/page.h"

#define TICK_NEVER INT64_MAX

struct pointer {
	struct vec at;
	bool down;
	int64_t idle; /* ticks since it last acted; TICK_NEVER if it has not */
};

struct world {
	double width, height;
	struct page page;
	struct pointer pointer;
	int64_t tick; /* steps since the scene began, counting the one under way */
	bool autopilot;
	const struct mesh *model; /* the user's, or NULL */
};

#endif
