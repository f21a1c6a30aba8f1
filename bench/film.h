/* A run of frames, as the cells that change; and the bytes that somebody draws it with. */
#ifndef MOTES_BENCH_FILM_H
#define MOTES_BENCH_FILM_H

#include "base/limits.h"
#include "gfx/grid.h"

/* A scene's turn in the screensaver. */
enum { FILM_FRAMES = 30 * TICKS_PER_SECOND };

struct change {
	int16_t col, row; /* a row of -1 ends a frame */
	struct cell cell;
};

struct film {
	int cols, rows;
	struct change *changes;
	size_t count, capacity;
};

struct tape {
	struct buffer bytes;
	size_t ends[FILM_FRAMES]; /* of each frame */
	int frames;
};

/* For one frame, on average. */
struct cost {
	double bytes, deflated, microseconds;
};

struct film film_shoot(const char *text, const char *command);

static inline void tape_end_frame(struct tape *tape)
{
	tape->ends[tape->frames++] = tape->bytes.length;
}

/* Frees the tape. Its cost is infinite unless, played into libvterm, it draws the film. */
struct cost tape_judge(struct tape *tape, const struct film *film, double seconds);

/* The best of each figure. */
struct cost cost_least(struct cost a, struct cost b);

#endif
