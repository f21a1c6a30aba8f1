/* The rules of an open black hole, and the two ways that it can look. */
#ifndef MOTES_EFFECTS_BLACKHOLE_HOLE_H
#define MOTES_EFFECTS_BLACKHOLE_HOLE_H

#include "base/noise.h"
#include "base/random.h"
#include "sim/letters.h"

/* The notes of a captured letter: its angle round the hole as a unit vector, and a tick's turn. */
enum { NOTE_ORBIT, NOTE_SPIN };

struct hole {
	struct vec at;
	double radius;
	double pull;
};

enum hole_zone { ZONE_INSIDE, ZONE_PULLED, ZONE_BEYOND };

/* Pulls a letter, if it is in the zone for that, and returns its zone. */
enum hole_zone hole_pull(const struct hole *hole, struct letter *letter);
void hole_orbit(const struct hole *hole, struct letter *letter);

/* The radius after a tick, for a hole that opened at `first_radius`. */
double hole_next_radius(double radius, double first_radius, size_t captured);

void hole_draw_glow(struct canvas *canvas, struct vec centre, double radius);
void hole_draw_horizon(struct canvas *canvas, struct vec centre, double radius,
                       const struct noise_tile *gas, int64_t tick);

#endif
