#include "sim/buckets.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

enum { NOTHING = -1 };

void buckets_arrange(struct buckets *buckets, struct vec size, double reach, int32_t count)
{
	/*
	 * At least half a thing's share of the floor, or tiny ones would need millions of buckets.
	 */
	double side = greater(reach, sqrt(size.x * size.y / max_int(count, 1)) / 2);

	buckets->per_unit = 1 / (side * (1 + 1e-9));
	/* With an empty bucket all round, so that every thing's has eight neighbours. */
	buckets->across = (int)(size.x / side) + 3;
	buckets->down = (int)(size.y / side) + 3;
	buckets->firsts =
		xreallocarray(buckets->firsts, (size_t)buckets->across * (size_t)buckets->down,
	                      sizeof *buckets->firsts);
	buckets->filings = xreallocarray(buckets->filings, (size_t)count, sizeof *buckets->filings);
}

void buckets_free(struct buckets *buckets)
{
	free(buckets->firsts);
	free(buckets->filings);
}

void buckets_empty(struct buckets *buckets)
{
	memset(buckets->firsts, NOTHING,
	       (size_t)buckets->across * (size_t)buckets->down * sizeof *buckets->firsts);
}

void buckets_file(struct buckets *buckets, int32_t thing, struct vec at)
{
	int32_t bucket =
		(int)clamp(at.y * buckets->per_unit + 1, 1, buckets->down - 2) * buckets->across +
		(int)clamp(at.x * buckets->per_unit + 1, 1, buckets->across - 2);
	int32_t next = buckets->firsts[bucket];

	buckets->filings[thing] = (struct filing){bucket, NOTHING, next};
	if (next != NOTHING)
		buckets->filings[next].previous = thing;
	buckets->firsts[bucket] = thing;
}

void buckets_unfile(struct buckets *buckets, int32_t thing)
{
	const struct filing *filing = &buckets->filings[thing];

	if (filing->previous != NOTHING)
		buckets->filings[filing->previous].next = filing->next;
	else
		buckets->firsts[filing->bucket] = filing->next;
	if (filing->next != NOTHING)
		buckets->filings[filing->next].previous = filing->previous;
}

int buckets_near(const struct buckets *buckets, int32_t thing, int32_t *found, int most)
{
	/*
	 * Its own first, and then opposite ones in pairs, so that stopping early favours no side.
	 */
	static const int8_t around[][2] = {{0, 0},   {-1, 0}, {1, 0},  {0, -1}, {0, 1},
	                                   {-1, -1}, {1, 1},  {1, -1}, {-1, 1}};
	const int32_t *own = buckets->firsts + buckets->filings[thing].bucket;
	int count = 0;

	for (size_t i = 0; i < COUNT_OF(around); i++) {
		for (int32_t other = own[around[i][1] * buckets->across + around[i][0]];
		     other != NOTHING && count < most; other = buckets->filings[other].next) {
			found[count] = other;
			count += other != thing;
		}
	}
	return count;
}
