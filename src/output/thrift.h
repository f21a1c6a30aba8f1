/*
 * Spends a slow link on motion first, as a video codec does. A cell that moves goes out in less
 * detail, or not at all if the change is tiny. One that stands still is refined with what is left.
 */
#ifndef MOTES_OUTPUT_THRIFT_H
#define MOTES_OUTPUT_THRIFT_H

#include "gfx/grid.h"

/* One moment, in full detail and in less. */
struct frame_pair {
	const struct grid *exact, *rough;
};

/* All zeros is ready. */
struct thrift {
	struct grid wanted; /* on the screen */
	struct grid before; /* the last exact frame */
	double *moved_at;   /* for each cell */
	double any_moved_at;
	size_t next_refined;
	bool is_rough; /* what is wanted differs from the exact frame */
};

/* Takes up from what the screen shows. */
void thrift_begin(struct thrift *thrift, const struct grid *shown);
void thrift_free(struct thrift *thrift);

/*
 * Colours no further apart than `tolerance` are a tiny change. Both return how many cells changed.
 */
int thrift_move(struct thrift *thrift, struct frame_pair frames, int tolerance, double now);
int thrift_refine(struct thrift *thrift, int most, double now);

#endif
