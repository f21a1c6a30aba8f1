/*
 * Decides what to send for each cell, as a video encoder does: whatever has the least
 * error + lambda x bytes, beside what the terminal shows already. A cell may stay as it is, or make
 * do with a neighbour's pen or a space. With a lambda of 0 every cell is exact.
 *
 * Some things are not for sale. A letter at home is always right, and one that has left is always
 * erased. An error weighs more the longer it has stood, so nothing leaves a trail; and what stands
 * still is made exact with the bytes that are left.
 */
#ifndef MOTES_OUTPUT_CHOOSER_H
#define MOTES_OUTPUT_CHOOSER_H

#include "fit/picture.h"
#include "output/codebook.h"

/* All zeros is ready. */
struct chooser {
	bool is_in_order; /* the cells will go in reading order, and not one pen at a time */

	struct grid wanted; /* the result */
	double bytes;       /* that it will take, roughly */
	size_t inexact;     /* how many of its cells differ from the exact frame */

	struct codebook book;
	struct choice *choices;
	size_t count, capacity;
	uint32_t *latest;   /* for each column, 1 + the last choice that was made in it */
	struct debt *debts; /* for each cell */
	uint32_t picture;   /* how many have been begun */
	double epoch,
		moved_at; /* when the first was, and the last in which a cell's goal changed */
	size_t next_refined;
};

void chooser_free(struct chooser *chooser);

/* Call once for each picture. `shown` must have the frame's size. Times are in seconds. */
void chooser_begin(struct chooser *chooser, const struct grid *shown, double now);

/* Sets the result. It may be called again with another lambda. */
void chooser_choose(struct chooser *chooser, const struct frame *frame, const struct grid *shown,
                    double lambda, double now);

/*
 * Ends the picture. It makes cells that have stood still exact, with about this many more bytes at
 * most, and returns how many.
 */
double chooser_refine(struct chooser *chooser, const struct frame *frame, double bytes, double now);

#endif
