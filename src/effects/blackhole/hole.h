/* The rules of an open black hole, and the two ways that it can look. */
#ifndef MOTES_EFFECTS_BLACKHOLE_HOLE_H
#define MOTES_EFFECTS_BLACKHOLE_HOLE_H

#include "base/noise.h"
#include "base/random.h"
#include "sim/fields.h"
#include "sim/letters.h"

/* Of a captured letter. Both are unit vectors. */
struct orbit {
	struct vec angle; /* round the hole */
	struct vec turn;  /* in a tick */
	double distance;  /* of matter, which spirals in */
};

LETTER_STATE(orbit)

#define HORIZON_SIZE 0.5 /* in radii of the hole */

struct hole {
	struct vec at;
	double radius;
	double pull;
};

enum hole_zone { ZONE_INSIDE, ZONE_PULLED, ZONE_BEYOND };

/* Pulls a letter, if it is in the zone for that, and returns its zone. */
enum hole_zone hole_pull(const struct hole *hole, struct letter *letter);
void hole_orbit(const struct hole *hole, struct letter *letter);

/* Matter has no orbit to keep. It streams in along a spiral, glows, and is gone. */
void hole_start_spiral(const struct hole *hole, struct letter *body);
void hole_spiral(const struct hole *hole, struct letter *body);

/* The radius after a tick, for a hole that opened at `first_radius`. */
double hole_next_radius(double radius, double first_radius, size_t captured);

/* With no radius, the stars are where they belong. */
void hole_draw_stars(struct canvas *canvas, struct circle horizon, uint64_t seed);
void hole_draw_glow(struct canvas *canvas, struct vec centre, double radius);
void hole_draw_horizon(struct canvas *canvas, struct vec centre, double radius,
                       const struct noise_tile *gas, int64_t tick);

#endif
