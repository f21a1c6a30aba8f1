/* A generated pointer that plays as a person might: it finds the text, drags, waits, lets go. */
#ifndef MOTES_SCRIPT_AUTOPILOT_H
#define MOTES_SCRIPT_AUTOPILOT_H

#include "base/random.h"
#include "sim/event.h"
#include "sim/world.h"

struct autopilot {
	struct random random;
	enum { PILOT_WATCH, PILOT_APPROACH, PILOT_AIM, PILOT_DRAG, PILOT_HOLD } phase;
	int strokes_left;    /* in this drag */
	int elapsed, length; /* of the phase, in ticks */
	struct vec curve[4]; /* a cubic Bezier, in fractions of the screen */
};

void autopilot_init(struct autopilot *pilot, struct random random, const struct world *world);

/* Moves on one tick. Returns false if the pointer does nothing in it. */
bool autopilot_step(struct autopilot *pilot, const struct world *world, struct event *event);

#endif
