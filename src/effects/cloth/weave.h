/*
 * A net of knots that hangs from its top row. Its threads can go slack and tear, but not stretch.
 */
#ifndef MOTES_EFFECTS_CLOTH_WEAVE_H
#define MOTES_EFFECTS_CLOTH_WEAVE_H

#include "sim/world.h"

enum thread { THREAD_RIGHT, THREAD_DOWN, THREAD_WAYS };

struct knot {
	struct vec at, was;
	bool torn[THREAD_WAYS];
	bool held;
};

/* All zeros is ready to be fitted. */
struct weave {
	int across, down; /* in knots */
	struct vec mesh;  /* the lengths of the threads */
	double strength;  /* a thread tears at this many times its length */
	struct knot *knots;
	int torn_count;
};

/* Hangs it afresh, over the whole world. */
void weave_fit(struct weave *weave, const struct world *world);

/* Moves it on a tick, in the world's fields and a breeze that is strongest at the hem. */
void weave_step(struct weave *weave, const struct world *world, double breeze);

/* Draws every knot a little towards its place, and joins the threads whose ends have met. */
void weave_mend(struct weave *weave);

static inline struct knot *weave_knot(const struct weave *weave, int x, int y)
{
	return &weave->knots[y * weave->across + x];
}

static inline struct vec weave_home(const struct weave *weave, int x, int y)
{
	return (struct vec){x * weave->mesh.x, y * weave->mesh.y};
}

/* Whether the square to the lower right of a knot has all four of its threads. */
static inline bool weave_is_whole(const struct weave *weave, const struct knot *corner)
{
	return !corner->torn[THREAD_RIGHT] && !corner->torn[THREAD_DOWN] &&
	       !corner[1].torn[THREAD_DOWN] && !corner[weave->across].torn[THREAD_RIGHT];
}

/* The place that is a part of the way across that square, and a part of the way down it. */
static inline struct vec weave_between(const struct weave *weave, const struct knot *corner,
                                       struct vec part)
{
	const struct knot *below = corner + weave->across;

	return vec_between(vec_between(corner->at, corner[1].at, part.x),
	                   vec_between(below->at, below[1].at, part.x), part.y);
}

#endif
