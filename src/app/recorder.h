/* Writes a run's events as a script that replays it. */
#ifndef MOTES_APP_RECORDER_H
#define MOTES_APP_RECORDER_H

#include "base/outfile.h"
#include "settings/settings.h"
#include "sim/event.h"

/* All zeros records nothing. */
struct recorder {
	struct outfile out;
	struct buffer line;
	int64_t last_tick;
	bool failed;
	struct error error;
};

/* Opens the file of --record, if there is one. */
bool recorder_open(struct recorder *recorder, const struct settings *settings, struct error *error);

/* The header has every option in full, so that neither a config nor a new default can alter it. */
void recorder_begin(struct recorder *recorder, const struct settings *settings, int cols, int rows,
                    uint64_t seed);
void recorder_add(struct recorder *recorder, int64_t tick, const struct event *event);

/* If `ok`, ends it with a quit at `tick` and puts it in place. Returns whether all went well. */
bool recorder_close(struct recorder *recorder, bool ok, int64_t tick, struct error *error);

#endif
