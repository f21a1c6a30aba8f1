/*
 * How the page comes into a scene that starts empty. Its letters are absent at first, and the
 * scene's first effect lets each in: where it belongs, or on a flight that the scene then sees to.
 * Any that the effect has missed fade in at the end.
 */
#ifndef MOTES_SIM_ENTRANCE_H
#define MOTES_SIM_ENTRANCE_H

#include "sim/world.h"

/* The body may let in the one in hand. */
#define FOR_EACH_ABSENT(cell, world)                                                               \
	BITS_FOR_EACH (cell, (world)->letters.absent, (world)->letters.area)

/* A curve that sets out from `from` towards `bend`, and turns to end at home. */
struct flight {
	struct vec from, bend;
	double share; /* of the entrance's time, that it takes */
	int role;     /* of the colour that it has until it lands */
};

/* It fades in at home, from a role's colour. */
void entrance_reveal(struct world *world, size_t cell, int role);
void entrance_reveal_within(struct world *world, struct circle brush, int role);
void entrance_launch(struct world *world, size_t cell, struct flight flight);

/* A number from 0 up to 1 that is a cell's own, so that they do not all come at once. */
double entrance_lot(size_t cell, int which);

/* Where the page's letters are, as a part of their extent each way: 0 to 1. */
struct vec entrance_place(const struct world *world, size_t cell);

/* For the scene. The second is for each tick until `is_entering` is false. */
void entrance_begin(struct world *world, int ticks);
void entrance_step(struct world *world);

static inline double entrance_progress(const struct world *world)
{
	return (double)world->tick / world->entrance_ticks;
}

#endif
