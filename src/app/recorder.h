/* Writes a run's events as a script that replays it. */
#ifndef MOTES_APP_RECORDER_H
#define MOTES_APP_RECORDER_H

#include "app/inputs.h"
#include "base/outfile.h"
#include "sim/event.h"

/* All zeros records nothing. */
struct recorder {
	struct outfile out;
	struct buffer unwritten; /* a pipe that is full must not hold up the run */
	double patience;         /* with such a pipe at the end, in seconds */
	int64_t last_tick;
	bool failed;
	struct error error;
};

/* Opens the file of --record, if there is one. */
bool recorder_open(struct recorder *recorder, const struct settings *settings, struct error *error);

/* The header has every option in full, so that neither a config nor a new default can alter it. */
void recorder_begin(struct recorder *recorder, const struct inputs *inputs, int cols, int rows,
                    uint64_t seed);
void recorder_add(struct recorder *recorder, int64_t tick, const struct event *event);

/* If `ok`, ends it with a quit at `tick` and puts it in place. Returns whether all went well. */
bool recorder_close(struct recorder *recorder, bool ok, int64_t tick, struct error *error);

#endif
