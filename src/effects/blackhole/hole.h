/* How one character moves around a black hole, and home again. */
#ifndef MOTES_EFFECTS_BLACKHOLE_HOLE_H
#define MOTES_EFFECTS_BLACKHOLE_HOLE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/maths.h"
#include "base/random.h"

struct hole {
	struct vec at;
	double radius;
	double pull;
};

struct particle {
	struct vec home, at, velocity;
	struct vec orbit; /* its angle around the hole, as a unit vector */
	struct vec spin;  /* the turn that a tick adds to it */
	bool has_orbit, captured;
};

void particle_step_open(struct particle *particle, const struct hole *hole);

/* Returns false once it is home and still. */
bool particle_step_closed(struct particle *particle, struct random *random);

/* The radius after a tick, for a hole that opened at `first_radius`. */
double hole_next_radius(double radius, double first_radius, size_t captured);

#endif
