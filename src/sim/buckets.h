/* A spatial hash: things are filed in square buckets, so that each meets only its neighbours. */
#ifndef MOTES_SIM_BUCKETS_H
#define MOTES_SIM_BUCKETS_H

#include <stdint.h>

#include "base/maths.h"

/* All zeros has no room yet. Things are known by their numbers, from 0. */
struct buckets {
	double per_unit;
	int across, down;
	int32_t *firsts;
	struct filing {
		int32_t bucket, previous, next;
	} * filings;
};

/* Makes room for `count` things in an area, of which those within `reach` are neighbours. */
void buckets_arrange(struct buckets *buckets, struct vec size, double reach, int32_t count);
void buckets_free(struct buckets *buckets);
void buckets_empty(struct buckets *buckets);

/* A thing outside the area is filed at its edge. */
void buckets_file(struct buckets *buckets, int32_t thing, struct vec at);
void buckets_unfile(struct buckets *buckets, int32_t thing);

/*
 * Lists the others in and around a filed thing's bucket, and returns how many. Stopping at `most`
 * keeps the time in proportion to the count, even in a heap.
 */
int buckets_near(const struct buckets *buckets, int32_t thing, int32_t *found, int most);

#endif
