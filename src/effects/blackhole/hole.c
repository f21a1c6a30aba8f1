#include "effects/blackhole/hole.h"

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
	letter->notes[NOTE_ORBIT] = vec_rotate(letter->notes[NOTE_ORBIT], letter->notes[NOTE_SPIN]);
	letter->at = vec_add(hole->at, vec_scale(letter->notes[NOTE_ORBIT], 0.8 * hole->radius));
}

double hole_next_radius(double radius, double first_radius, size_t captured)
{
	double goal = lesser(first_radius * 100 / 60, first_radius + 2 * (double)captured);

	return radius + (goal - radius) * 0.1;
}
