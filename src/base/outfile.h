/* An output file that appears whole or not at all. */
#ifndef MOTES_BASE_OUTFILE_H
#define MOTES_BASE_OUTFILE_H

#include <stdio.h>
#include <sys/types.h>

#include "base/buffer.h"

/* The kind of file being written. An existing file of another kind is never replaced. */
struct file_kind {
	const char *name;
	bool (*recognise)(const char *first_line);
};

struct outfile {
	FILE *file;
	const char *name;
	char *target, *temporary; /* NULL for standard output, a pipe or a device */
	mode_t mode;
};

/* "-" is standard output, which needs no kind. */
bool outfile_open(struct outfile *out, const char *path, const struct file_kind *kind,
                  struct error *error);

bool outfile_same_target(const struct outfile *a, const struct outfile *b);

/* Writes the buffer, and empties it. */
bool outfile_write(struct outfile *out, struct buffer *bytes, struct error *error);

/* Puts in place what has been flushed, for a program about to die. Safe in a signal handler. */
void outfile_rescue(const struct outfile *out);

/* Puts the file in place if `ok`, or discards it. Returns whether it is in place. */
bool outfile_close(struct outfile *out, bool ok, struct error *error);

#endif
