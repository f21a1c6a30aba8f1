/* A generated pointer that plays each effect as a person might, with the gestures that it likes. */
#ifndef MOTES_SCRIPT_AUTOPILOT_H
#define MOTES_SCRIPT_AUTOPILOT_H

#include "sim/scene.h"

struct autopilot {
	struct random random;
	enum {
		PILOT_READY,
		PILOT_WATCH,
		PILOT_APPROACH,
		PILOT_AIM,
		PILOT_STROKE,
		PILOT_HOLD
	} phase;
	enum gesture gesture;
	size_t layer;        /* that it is playing with */
	int strokes_left;    /* in this gesture */
	int elapsed, length; /* of the phase, in ticks */
	double haste;        /* 1, or less in a scene that is short */
	struct vec curve[4]; /* a cubic Bezier, in fractions of the screen */
};

void autopilot_init(struct autopilot *pilot, struct random random, const struct world *world);

/* Moves on one tick. Returns false if the pointer does nothing in it. */
bool autopilot_step(struct autopilot *pilot, const struct scene *scene, struct event *event);

#endif
