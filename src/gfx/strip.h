/*
 * Turns the runs of samples that a shape covers in one row of cells into a mask for each cell. A
 * run only flips bits at its two ends, and a sweep adds the flips up; so its length costs nothing.
 */
#ifndef MOTES_GFX_STRIP_H
#define MOTES_GFX_STRIP_H

#include "gfx/canvas.h"

struct strip {
	uint32_t *flips; /* the canvas's, which are all zero again after a sweep */
	int width;       /* in samples */
	int col, last_col;
	uint32_t mask; /* of that column */
};

static inline struct strip strip_open(const struct canvas *canvas)
{
	return (struct strip){canvas->flips, canvas->cols * SAMPLES_ACROSS, canvas->cols, -1, 0};
}

static inline void strip_flip_from(struct strip *strip, int line, unsigned x)
{
	uint32_t whole = 0xfU << line * SAMPLES_ACROSS;
	uint32_t rest = whole << x % SAMPLES_ACROSS & whole;

	strip->flips[x / SAMPLES_ACROSS] ^= rest;
	strip->flips[x / SAMPLES_ACROSS + 1] ^= rest ^ whole;
}

/* Covers the samples from `first` up to `end`, clipped, in one of the row's eight lines. */
static inline void strip_add(struct strip *strip, int line, int first, int end)
{
	first = max_int(first, 0);
	end = min_int(end, strip->width);
	if (first >= end)
		return;
	strip_flip_from(strip, line, (unsigned)first);
	strip_flip_from(strip, line, (unsigned)end);
	strip->col = min_int(strip->col, first / SAMPLES_ACROSS - 1);
	strip->last_col = max_int(strip->last_col, end / SAMPLES_ACROSS + 1);
}

/* Moves on to the next column that has any covered. Call it until it returns false. */
static inline bool strip_next(struct strip *strip)
{
	while (strip->col < strip->last_col) {
		strip->mask ^= strip->flips[++strip->col];
		strip->flips[strip->col] = 0;
		if (strip->mask != 0)
			return true;
	}
	return false;
}

#endif
