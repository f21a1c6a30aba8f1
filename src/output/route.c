#include "output/route.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/maths.h"

#define NO_LEG SIZE_MAX

/* Legs with one background lie together. This many on each side are looked at. */
enum { SEARCH_REACH = 16 };

static inline uint32_t *list_for(struct route *route, uint64_t pen)
{
	return &route->by_ink[(uint32_t)pen_fg(pen) * 0x9e3779b1U >> (32 - ROUTE_HASH_BITS)];
}

void route_plan(struct route *route, const struct changes *changes, const struct grid *frame)
{
	size_t known_cells = route->cell_capacity;

	route->changes = changes;
	route->cols = frame->cols;
	route->count = route->last = route->first_left = 0;
	route->legs = xgrow(route->legs, &route->capacity, changes->count, sizeof *route->legs);
	route->leg_of =
		xgrow(route->leg_of, &route->run_capacity, changes->count, sizeof *route->leg_of);
	route->run_at = xgrow(route->run_at, &route->cell_capacity, grid_area(frame),
	                      sizeof *route->run_at);
	memset(route->run_at + known_cells, 0,
	       (route->cell_capacity - known_cells) * sizeof *route->run_at);
	memset(route->by_ink, 0, sizeof route->by_ink);
	for (uint32_t i = 0; i < changes->count; i++) {
		const struct run *run = &changes->runs[i];

		if (i == 0 || run->pen != run[-1].pen)
			route->legs[route->count++] =
				(struct leg){.pen = run->pen, .first = i, .is_blank = true};
		struct leg *leg = &route->legs[route->count - 1];

		if (leg->is_blank && !run->blank) {
			leg->is_blank = false;
			leg->same_ink = *list_for(route, run->pen);
			*list_for(route, run->pen) = (uint32_t)route->count;
		}
		leg->end = i + 1;
		route->leg_of[i] = (uint32_t)route->count - 1;
		route->run_at[grid_index(frame, run->col, run->row)] = i;
	}
}

void route_free(struct route *route)
{
	free(route->legs);
	free(route->leg_of);
	free(route->run_at);
}

/* The leg that is left and has a run which starts at a place. */
static inline size_t leg_at(const struct route *route, int col, int row)
{
	size_t cell = (size_t)row * (size_t)route->cols + (size_t)col;
	uint32_t index = cell < route->cell_capacity ? route->run_at[cell] : UINT32_MAX;

	if (index >= route->changes->count)
		return NO_LEG;
	const struct run *run = &route->changes->runs[index];

	if (run->col != col || run->row != row || route->legs[route->leg_of[index]].is_done)
		return NO_LEG;
	return route->leg_of[index];
}

static inline size_t leg_near(const struct route *route, struct cursor cursor)
{
	static const struct cursor steps[] = {{0, 0}, {0, 1}, {-1, 1}, {1, 0}, {2, 0}, {-2, 1}};
	size_t leg = NO_LEG;

	for (size_t i = 0; i < COUNT_OF(steps) && leg == NO_LEG && cursor.col != CURSOR_LOST; i++)
		leg = leg_at(route, cursor.col + steps[i].col, cursor.row + steps[i].row);
	return leg;
}

static inline size_t leg_with_ground(const struct route *route, uint64_t pen)
{
	for (int way = 1; way >= -1; way -= 2) {
		size_t leg = route->last;

		for (int i = 0; i < SEARCH_REACH && leg < route->count &&
		                pen_bg(route->legs[leg].pen) == pen_bg(pen);
		     i++, leg += (size_t)way)
			if (!route->legs[leg].is_done)
				return leg;
	}
	return NO_LEG;
}

static inline size_t leg_with_ink(struct route *route, uint64_t pen)
{
	uint32_t *link = list_for(route, pen);

	while (*link != 0 && (route->legs[*link - 1].is_done ||
	                      pen_fg(route->legs[*link - 1].pen) != pen_fg(pen))) {
		struct leg *leg = &route->legs[*link - 1];

		if (leg->is_done)
			*link = leg->same_ink;
		else
			link = &leg->same_ink;
	}
	return *link != 0 ? *link - 1 : NO_LEG;
}

const struct leg *route_next(struct route *route, struct cursor cursor, uint64_t pen)
{
	size_t near = leg_near(route, cursor);
	size_t next = near;

	if (near == NO_LEG || pen_bg(route->legs[near].pen) != pen_bg(pen))
		next = leg_with_ground(route, pen);
	if (next == NO_LEG && near != NO_LEG &&
	    (route->legs[near].is_blank || pen_fg(route->legs[near].pen) == pen_fg(pen)))
		next = near;
	if (next == NO_LEG)
		next = leg_with_ink(route, pen);
	if (next == NO_LEG)
		next = near;
	while (route->first_left < route->count && route->legs[route->first_left].is_done)
		route->first_left++;
	if (next == NO_LEG)
		next = route->first_left;
	if (next == route->count)
		return NULL;
	route->last = next;
	route->legs[next].is_done = true;
	return &route->legs[next];
}
