#include "effects/blackhole/hole.h"

static void coast(struct particle *particle)
{
	particle->at = vec_add(particle->at, particle->velocity);
	particle->velocity = vec_scale(particle->velocity, 0.95);
	/* Left alone, speeds decay into denormal numbers, which are very slow. */
	if (vec_dot(particle->velocity, particle->velocity) < 1e-18)
		particle->velocity = (struct vec){0, 0};
}

void particle_step_open(struct particle *particle, const struct hole *hole)
{
	struct vec toward = vec_sub(hole->at, particle->at);
	double square = vec_dot(toward, toward);
	double reach = 2 * hole->radius;

	if (square >= reach * reach) {
		particle->captured = false;
	} else if (square < hole->radius * hole->radius) {
		particle->captured = true;
		particle->orbit = vec_rotate(particle->orbit, particle->spin);
		particle->at = vec_add(hole->at, vec_scale(particle->orbit, 0.8 * hole->radius));
	} else {
		double distance = sqrt(square);
		double gain = hole->pull * (reach - distance) / (reach * distance);

		particle->velocity = vec_add(particle->velocity, vec_scale(toward, gain));
	}
	coast(particle);
}

bool particle_step_closed(struct particle *particle, struct random *random)
{
	struct vec toward = vec_sub(particle->home, particle->at);

	if (particle->captured) {
		particle->captured = false;
		particle->velocity.x = random_between(random, -5, 5);
		particle->velocity.y = random_between(random, -5, 5);
	}
	if (vec_dot(toward, toward) <= 1) {
		particle->at = particle->home;
		particle->velocity = (struct vec){0, 0};
		return false;
	}
	particle->velocity = vec_add(particle->velocity, vec_scale(toward, 0.1));
	coast(particle);
	return true;
}

double hole_next_radius(double radius, double first_radius, size_t captured)
{
	double goal = lesser(first_radius * 100 / 60, first_radius + 2 * (double)captured);

	return radius + (goal - radius) * 0.1;
}
