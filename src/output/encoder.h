/* Turns frames into the bytes that bring a terminal's screen up to date. */
#ifndef MOTES_OUTPUT_ENCODER_H
#define MOTES_OUTPUT_ENCODER_H

#include "output/route.h"
#include "output/screen.h"

#define NO_BUDGET SIZE_MAX

struct encoder {
	struct screen screen;
	struct changes changes;
	struct route route;
	struct buffer unguarded; /* the bytes of an update, where blocks spill */
	int next_row;            /* where an update that ran out of budget stopped */
	int unknown_rows;        /* this many from there may hold anything */
	size_t bytes,
		link_bytes; /* of the last update; and those, or what a multiplexer makes of them */
	double bytes_per_cell; /* of late */
};

void encoder_init(struct encoder *encoder, struct screen_caps caps);
void encoder_free(struct encoder *encoder);

/* Assumes nothing of the screen any more. A frame of a new size does this too. */
void encoder_forget(struct encoder *encoder);

/* Takes the screen to be empty, with the cursor at its top left and the plain pen. */
void encoder_start_blank(struct encoder *encoder, int cols, int rows);

/* Follows a frame's size, and scrolls the screen as its text has. An update starts with this. */
void encoder_prepare(struct encoder *encoder, const struct grid *frame, struct buffer *out);

/*
 * Adds about `budget` bytes at most, and returns how many rows that brought up to date: at least
 * one. The next update starts with any that were left out.
 */
int encoder_update(struct encoder *encoder, const struct grid *frame, size_t budget,
                   struct buffer *out);

#endif
