#include "effects/blackhole/hole.h"

#define SPIRAL_START 40.0 /* the ticks that matter takes to come apart and get going */
#define INFALL 0.022      /* in radii of the horizon a tick, for each unit of pull */
#define SWIRL 0.16        /* in radians a tick, at the horizon */

enum hole_zone hole_pull(const struct hole *hole, struct letter *letter)
{
	struct vec toward = vec_sub(hole->at, letter->at);
	double square = vec_dot(toward, toward);
	double reach = 2 * hole->radius;

	if (square >= reach * reach)
		return ZONE_BEYOND;
	letter->springy = true;
	if (square < hole->radius * hole->radius)
		return ZONE_INSIDE;
	double distance = sqrt(square);
	double gain = hole->pull * (reach - distance) / (reach * distance);

	letter->velocity = vec_add(letter->velocity, vec_scale(toward, gain));
	return ZONE_PULLED;
}

void hole_orbit(const struct hole *hole, struct letter *letter)
{
	orbit_of(letter)->angle = vec_rotate(orbit_of(letter)->angle, orbit_of(letter)->turn);
	letter->at = vec_add(hole->at, vec_scale(orbit_of(letter)->angle, 0.8 * hole->radius));
}

void hole_start_spiral(const struct hole *hole, struct letter *body)
{
	struct vec offset = vec_sub(body->at, hole->at);
	double distance = greater(vec_length(offset), 1);

	*orbit_of(body) =
		(struct orbit){.angle = vec_scale(offset, 1 / distance), .distance = distance};
	body->role = ROLE_HEAT;
}

void hole_spiral(const struct hole *hole, struct letter *body)
{
	struct orbit *orbit = orbit_of(body);
	double horizon = HORIZON_SIZE * hole->radius;
	double nearness = horizon / greater(orbit->distance, horizon); /* 1 at the horizon */
	double start = smoothstep(++body->timer / SPIRAL_START);

	if (body->fade == 1) {
		body->at = hole->at;
		body->velocity = (struct vec){0, 0};
		return;
	}
	orbit->distance -= start * hole->pull * INFALL * horizon * (1.25 - nearness);
	orbit->angle =
		vec_rotate(orbit->angle, vec_from_angle(-start * SWIRL * nearness * nearness));
	body->velocity = vec_scale(
		vec_sub(vec_add(hole->at, vec_scale(orbit->angle, orbit->distance)), body->at),
		0.35 * start);
	body->crumbled = (float)sqrt(start);
	body->tint = (float)smoothstep(2.6 * nearness - 0.65);
	body->fade = (float)smoothstep(6 * nearness - 4.3);
}

double hole_next_radius(double radius, double first_radius, size_t captured)
{
	double goal = lesser(first_radius * 100 / 60, first_radius + 2 * (double)captured);

	return radius + (goal - radius) * 0.1;
}
