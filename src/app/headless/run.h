/* What the ways of running with no terminal share. */
#ifndef MOTES_APP_HEADLESS_RUN_H
#define MOTES_APP_HEADLESS_RUN_H

#include "app/engine.h"

struct headless {
	struct inputs *inputs;
	int cols, rows;
	struct style style;
	struct recorder recorder;
	struct engine engine;
	struct frame frame;
	struct outfile out;
	struct buffer bytes;
};

/* Reads the inputs, opens the outputs and starts the engine. `path` may be "-". */
bool headless_begin(struct headless *run, const char *path, const struct file_kind *kind,
                    struct error *error);

/*
 * Puts the outputs in place unless the status is an error, and frees all. Returns the last status.
 */
enum status headless_end(struct headless *run, enum status status, struct error *error);

/* Ticks that are not asked for are not drawn. NULL if the run was cut short. */
const struct frame *headless_frame(struct headless *run, int64_t tick);

enum status headless_snapshots(struct headless *run, struct error *error);
enum status headless_export(struct headless *run, struct error *error);

#endif
