#include "effects/fox/perch.h"

#define LEAST_SCALE 0.28 /* of its full size; any smaller, and it would rather cover the page */

/* The fox is about as wide as it is high. */
static double room_in(struct perch perch)
{
	return lesser(perch.size.x, perch.size.y);
}

struct perch perch_find(const struct world *world)
{
	struct perch whole = {{0, 0}, {world->width, world->height}};
	struct cell_box box = world->page.box;
	struct vec first = {box.first_col * CELL_WIDTH, box.first_row * CELL_HEIGHT};
	struct vec end = {(box.last_col + 1) * CELL_WIDTH, (box.last_row + 1) * CELL_HEIGHT};
	const struct perch spaces[] = {{{0, 0}, {world->width, first.y}},
	                               {{0, end.y}, {world->width, world->height - end.y}},
	                               {{end.x, 0}, {world->width - end.x, world->height}},
	                               {{0, 0}, {first.x, world->height}}};
	struct perch best = spaces[0];

	for (size_t i = 1; i < COUNT_OF(spaces); i++)
		if (room_in(spaces[i]) > 1.2 * room_in(best))
			best = spaces[i];
	return cell_box_is_empty(box) || room_in(best) < LEAST_SCALE * room_in(whole) ? whole
	                                                                              : best;
}
