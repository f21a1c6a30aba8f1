/*
 * The order in which the pens of an update are taken up. A pen that shares a colour with the last
 * saves the bytes of that colour, and one that is needed right at the cursor saves a move.
 */
#ifndef MOTES_OUTPUT_ROUTE_H
#define MOTES_OUTPUT_ROUTE_H

#include "output/changes.h"

enum { ROUTE_HASH_BITS = 9 };

/* The runs of one pen. */
struct leg {
	uint64_t pen;
	uint32_t first, end;
	uint32_t same_ink; /* 1 + another leg that may have its foreground */
	bool is_blank;     /* all are, so any foreground will do */
	bool is_done;
};

/* All zeros is ready to be planned. */
struct route {
	const struct changes *changes;
	int cols;
	struct leg *legs; /* in the order of their pens */
	size_t count, capacity;
	uint32_t *leg_of; /* each run */
	size_t run_capacity;
	uint32_t *run_at; /* each cell where one starts; what other cells have is out of date */
	size_t cell_capacity;
	uint32_t by_ink[1 << ROUTE_HASH_BITS];
	size_t last;       /* the leg that was taken last */
	size_t first_left; /* no leg before this is left */
};

/* The changes must have been grouped. */
void route_plan(struct route *route, const struct changes *changes, const struct grid *frame);
void route_free(struct route *route);

/* The next leg, or NULL. */
const struct leg *route_next(struct route *route, struct cursor cursor, uint64_t pen);

#endif
