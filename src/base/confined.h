/*
 * Runs a reader of untrusted files in a child process, with limits on its time and memory. A crash
 * there is then only an error, and the large libraries that it loads go when it ends.
 */
#ifndef MOTES_BASE_CONFINED_H
#define MOTES_BASE_CONFINED_H

#include <stdio.h>

#include "base/buffer.h"

struct confinement {
	unsigned seconds;
	size_t bytes;
};

/* It writes its result to `out` only once it cannot fail. */
typedef bool confined_reader(const void *context, FILE *out, struct error *error);

/* The reader may have trampled its own memory, so the caller must check the result again. */
bool confined_run(confined_reader *reader, const void *context, struct confinement limits,
                  struct buffer *result, struct error *error);

/* The error for a result that fails that check. Returns false. */
bool confined_blame(struct error *error);

#endif
