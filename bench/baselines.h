/* ncursesw and libtickit, given only the cells that changed. Finding those is not charged. */
#ifndef MOTES_BENCH_BASELINES_H
#define MOTES_BENCH_BASELINES_H

#include "gfx/cell.h"

#include <stddef.h>

struct change {
	int16_t col, row; /* a row of -1 ends a frame */
	struct cell cell;
};

struct film {
	int cols, rows;
	struct change *changes;
	size_t count, capacity;
};

/* For a whole film. */
struct cost {
	double bytes, seconds;
};

/* Each tries its settings, and returns the fewest bytes and the least time that any gave. */
struct cost baseline_ncurses(const struct film *film);
struct cost baseline_tickit(const struct film *film);

#endif
