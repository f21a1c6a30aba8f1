/* Sets of ticks, written like 120, 0,30,60 or 0-600/60. */
#ifndef MOTES_BASE_TICKS_H
#define MOTES_BASE_TICKS_H

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

struct ticks {
	uint64_t *members;
	int64_t first, last;
};

/* The word "end" stands for `end`; if that is negative there is none. */
bool ticks_parse(struct ticks *ticks, const char *text, int64_t end, struct error *error);

/* The least member from `tick` on; one past the last if there is none. */
int64_t ticks_next(const struct ticks *ticks, int64_t tick);
void ticks_free(struct ticks *ticks);

/* Reads "N" or a rising "N-M" at *at, and moves past it. */
bool ticks_parse_range(const char **at, int64_t *first, int64_t *last);

#endif
