/* Times our own frames, from the step to the bytes. */
#ifndef MOTES_BENCH_PIPELINE_H
#define MOTES_BENCH_PIPELINE_H

#include "film.h"
#include "support/fixture.h"

enum { STAGE_STEP, STAGE_DRAW, STAGE_FIT, STAGE_ENCODE, STAGE_COUNT };

/* For one frame, on average. Times are in microseconds. */
struct timing {
	double bytes;
	double stages[STAGE_COUNT];
	double whole;
};

/* The faster of two runs of `frames` frames, as for the baselines. */
struct timing pipeline_time(const char *text, const char *command, int frames);

/* Keeps the bytes of a film's frames. */
void pipeline_tape(const char *text, const char *command, struct tape *tape);

#endif
