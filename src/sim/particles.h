/* Short-lived specks: droplets, sparks, dust. They feel the wind, the well and the blast. */
#ifndef MOTES_SIM_PARTICLES_H
#define MOTES_SIM_PARTICLES_H

#include "base/random.h"
#include "sim/world.h"

struct particle {
	struct vec at, velocity;
	int16_t life, age; /* in ticks */
	uint8_t role;
};

/* Set the first four, and leave the rest zero. */
struct particles {
	double gravity;
	double drag; /* the part of its speed that one loses in a tick */
	double tail; /* how many ticks of its path show behind it */
	bool hot;    /* they start nearly white, give light and heat, and are put out by the wet */
	struct particle *all;
	size_t count, capacity;
};

/* Past MAX_PARTICLES, no more are added. */
void particles_add(struct particles *particles, struct particle particle);

/*
 * Adds `count` like this one, with up to `speed` more in any direction, and up to half less life.
 */
void particles_spray(struct particles *particles, struct random *random, struct particle model,
                     int count, double speed);
void particles_step(struct particles *particles, struct world *world);
void particles_draw(const struct particles *particles, struct canvas *canvas);
void particles_free(struct particles *particles);

#endif
