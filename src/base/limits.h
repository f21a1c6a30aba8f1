/* The limits that the manual states. */
#ifndef MOTES_BASE_LIMITS_H
#define MOTES_BASE_LIMITS_H

enum {
	TICKS_PER_SECOND = 60,
	FASTEST_PACE = 4, /* times that, with the + key */
	/* Flashes can cause seizures, so none may come more than three times in this many ticks. */
	FASTEST_SECOND = FASTEST_PACE * TICKS_PER_SECOND,
	MAX_COLS = 1000,
	MAX_ROWS = 500,
	MAX_PARTICLES = 100000,
	MAX_HEADLESS_TICK = 24 * 60 * 60 * TICKS_PER_SECOND,
	MEBIBYTE = 1024 * 1024,
	MAX_TEXT_BYTES = 4 * MEBIBYTE,
	MAX_SCRIPT_BYTES = 64 * MEBIBYTE,
	MAX_MODEL_BYTES = 256 * MEBIBYTE,
	MAX_MODEL_TRIANGLES = 2000000,
	MAX_PICTURE_PIXELS = 40000000, /* in one that is exported */
	MAX_PAGE_PICTURE_BYTES = 64 * MEBIBYTE,
	MAX_PAGE_PICTURE_PIXELS = 120000000,
};

#define SLOWEST_PACE 0.125
#define MAX_FILM_PIXELS 2e10 /* in all the frames of a GIF */

#endif
