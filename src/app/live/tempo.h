/* Keeps the simulation in step with the clock. */
#ifndef MOTES_APP_LIVE_TEMPO_H
#define MOTES_APP_LIVE_TEMPO_H

#include <stdbool.h>
#include <stdint.h>

struct tempo {
	double position; /* in ticks, at the time `at` */
	double at;
	double speed; /* 1 is normal */
	bool paused;
};

/* The tick that should have been reached by now. `expected` is when we meant to wake. */
int64_t tempo_advance(struct tempo *tempo, double now, double expected);

/* When a tick falls due; INFINITY while paused. */
double tempo_time_of(const struct tempo *tempo, int64_t tick);

/* To the next of a few round speeds. */
void tempo_change_speed(struct tempo *tempo, bool faster);

#endif
