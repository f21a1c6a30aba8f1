/* Other ways to draw a film. Finding the cells that changed is not charged to them. */
#ifndef MOTES_BENCH_BASELINES_H
#define MOTES_BENCH_BASELINES_H

#include "film.h"

/* Each tries its settings, and returns the fewest bytes and the least time that any gave. */
struct cost baseline_ncurses(const struct film *film);
struct cost baseline_tickit(const struct film *film);

/* Row by row, with the shortest change of pen and of column: what most programs write. */
struct cost baseline_plain(const struct film *film);

#endif
