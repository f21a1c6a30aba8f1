/* Paints for the levels of a smooth field. They are few, so that cells share pens and keep them. */
#ifndef MOTES_GFX_RAMP_H
#define MOTES_GFX_RAMP_H

#include "gfx/paint.h"

enum { RAMP_MOST_STEPS = 64 };

struct ramp {
	int top; /* the last step */
	paint steps[RAMP_MOST_STEPS];
};

/* Stops rise from level 0 to level 1. */
struct stop {
	double level;
	rgb colour;
	double opacity;
};

struct ramp ramp_make(int steps, const struct stop *stops);

/* From nothing, through embers and the colour itself, to white heat. */
struct ramp ramp_of_heat(int steps, rgb colour);

static inline paint ramp_at(const struct ramp *ramp, double level)
{
	return ramp->steps[clamp_int((int)(level * ramp->top + 0.5), 0, ramp->top)];
}

#endif
