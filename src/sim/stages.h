/* A clock for a story that goes through the same stages again and again. */
#ifndef MOTES_SIM_STAGES_H
#define MOTES_SIM_STAGES_H

#include "sim/world.h"

enum { MOST_STAGES = 4 };

/* As for world_ticks: in a banner, a stage takes at most `share` of the time. */
struct stage_length {
	double seconds, share;
};

struct stages {
	int ticks[MOST_STAGES];
	int count;
	int now, elapsed; /* the stage, and the ticks that it has had */
	int round;
};

struct stages stages_make(const struct world *world, const struct stage_length *lengths,
                          size_t count);

/* Goes to the last stage, so that the first begins after a short wait. A banner has no wait. */
void stages_lead_in(struct stages *stages, const struct world *world, double seconds);

/* Returns whether a stage has begun. The clock stands still until the page has come in. */
bool stages_step(struct stages *stages, const struct world *world);

/* The steps that will leave it in this stage. */
static inline int stages_left(const struct stages *stages)
{
	return stages->ticks[stages->now] - 1 - stages->elapsed;
}

/* Through this stage: above 0 in its first tick, and 1 in its last. */
static inline double stages_progress(const struct stages *stages)
{
	return (stages->elapsed + 1.0) / stages->ticks[stages->now];
}

#endif
