/* An engine set up from a command line, for tests and benchmarks. */
#ifndef MOTES_TESTS_SUPPORT_FIXTURE_H
#define MOTES_TESTS_SUPPORT_FIXTURE_H

#include "app/engine.h"

struct fixture {
	struct inputs inputs;
	struct recorder recorder;
	struct engine engine;
	struct style style;
};

/* The command line is split at spaces; a bad one is fatal. `text` may be NULL. */
struct fixture *fixture_open(const char *text, const char *format, ...) PRINTF_LIKE(2);
void fixture_close(struct fixture *fixture);

/* Coloured words with no line ends, enough to fill 632x158 from edge to edge. */
const char *fixture_prose(void);

void fixture_run(struct fixture *fixture, int64_t ticks);
void fixture_send(struct fixture *fixture, enum event_type type, double col, double row);
void fixture_add_text(struct fixture *fixture, const char *text);
void fixture_key(struct fixture *fixture, enum key key);
const struct grid *fixture_frame(struct fixture *fixture);

/* The page as it shows when no effect touches it. */
void fixture_copy_page(struct fixture *fixture, struct grid *copy);

static inline struct world *fixture_world(const struct fixture *fixture)
{
	return &fixture->engine.scene->world;
}

/* How many letters the effect of a layer holds. */
size_t fixture_held(const struct fixture *fixture, size_t layer);

/* What is drawn in a cell after fixture_frame. */
struct patch fixture_patch(const struct fixture *fixture, int col, int row);

/* The mean of its paint, likewise. */
paint fixture_paint(const struct fixture *fixture, int col, int row);

/* A new file in the scratch folder, which is removed at exit. The name lasts for 8 calls. */
const char *scratch_file(const char *name, const char *contents);
const char *scratch_bytes(const char *name, const void *bytes, size_t length);

#endif
