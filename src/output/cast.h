/* Frames as an asciicast, version 2. */
#ifndef MOTES_OUTPUT_CAST_H
#define MOTES_OUTPUT_CAST_H

#include "output/encoder.h"

struct cast {
	struct encoder encoder;
	struct buffer held; /* the latest event, which must close the cast if it is the last */
	int64_t held_tick;
	struct buffer fresh;
};

void cast_init(struct cast *cast);
void cast_add_frame(struct cast *cast, const struct grid *frame, int64_t tick, struct buffer *out);

/* Adds the last event, which makes the cast last until `tick`, and frees it. */
void cast_finish(struct cast *cast, int64_t tick, struct buffer *out);

/* Whether a file's first line is the header of a cast. */
bool cast_is_header(const char *line);

#endif
