/* Scripts of input events: reading them, and writing one line. */
#ifndef MOTES_SCRIPT_SCRIPT_H
#define MOTES_SCRIPT_SCRIPT_H

#include <stdint.h>

#include "base/buffer.h"
#include "sim/event.h"

struct cue {
	int32_t tick;
	int32_t last_tick; /* later than tick for a glide */
	struct event event;
	bool in_place; /* a press or a burst that names no cell */
};

/* All zeros is the empty script. */
struct script {
	struct cue *cues;
	size_t count, capacity;
	bool quits; /* then the last cue is the quit */
};

/* Called for each line of the header. A name alone has the value "on". */
typedef bool script_header_fn(void *context, const char *name, const char *value,
                              struct error *error);

bool script_load(struct script *script, const char *path, script_header_fn *header, void *context,
                 struct error *error);
void script_free(struct script *script);

/* The last tick that may be stepped; INT64_MAX if the script never quits. */
int64_t script_end(const struct script *script);

/* Of its last event; -1 if it has none. */
int64_t script_last_tick(const struct script *script);

void script_add_line(struct buffer *out, int64_t tick, const struct event *event);

#endif
