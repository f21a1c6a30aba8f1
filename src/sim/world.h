/* What effects share. Lengths are in world units, and y points down. */
#ifndef MOTES_SIM_WORLD_H
#define MOTES_SIM_WORLD_H

#include "base/limits.h"
#include "gfx/mesh.h"
#include "sim/fields.h"
#include "sim/letters.h"

#define TICK_NEVER INT64_MAX

struct pointer {
	struct vec at;
	struct vec velocity; /* averaged, as a pointer moves by cells and in fits */
	bool down;
	int64_t idle; /* ticks since it last acted; TICK_NEVER if it has not */
};

struct world {
	double width, height;
	double scale; /* for things that should grow with the window, but more slowly; 1 at 80x24 */
	struct page page;
	struct letters letters;
	struct fields fields;
	struct pointer pointer;
	double amount; /* that the wheel has set, as a factor */
	int64_t tick;  /* steps since the scene began, counting the one under way */
	int64_t span;  /* the ticks that it has, if they are so few that effects must hurry; or 0 */
	double haste;  /* how much faster its stories should go, to fit in that; or 1 */
	/* To size things by: the height; or more in a banner, which is like a slice of a screen. */
	double full_height;
	bool is_entering; /* some of the page has yet to come in */
	int entrance_ticks;
	double presence; /* roughly the part of the page that has come in, from 0 to 1 */
	bool autopilot;
	const struct mesh *model; /* the user's, or NULL */
};

/*
 * The ticks, at least 1, for a stage that takes `seconds`; or `share` of the span, if that is less.
 */
static inline int world_ticks(const struct world *world, double seconds, double share)
{
	double ticks = seconds * TICKS_PER_SECOND;

	return max_int(
		round_int(world->span > 0 ? lesser(ticks, share * (double)world->span) : ticks), 1);
}

/* Whether a hand is on the pointer, or was a moment ago. */
static inline bool world_is_pointed_at(const struct world *world)
{
	return world->pointer.down || world->pointer.idle < 3 * TICKS_PER_SECOND;
}

#endif
