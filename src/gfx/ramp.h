/* The colour for each level of a smooth field, from 0 to 1. */
#ifndef MOTES_GFX_RAMP_H
#define MOTES_GFX_RAMP_H

#include "gfx/rgba.h"

enum { RAMP_TOP = 255 };

struct ramp {
	rgba colours[RAMP_TOP + 1];
	float change[RAMP_TOP +
	             1]; /* how far the colour has moved since level 0, in values of 255 */
	rgba glow; /* if it is light, which adds up: what its full brightness gives to the bloom */
};

/* Stops rise from level 0 to level 1. */
struct stop {
	double level;
	rgb colour;
	double opacity;
};

void ramp_init(struct ramp *ramp, const struct stop *stops);

/* Light that goes from nothing, through embers and the colour itself, to white heat. */
void ramp_of_heat(struct ramp *ramp, rgb colour, double glow);

static inline rgba ramp_colour(const struct ramp *ramp, double level)
{
	return ramp->colours[(int)(clamp(level, 0, 1) * RAMP_TOP + 0.5)];
}

static inline paint ramp_paint(const struct ramp *ramp, double level)
{
	return paint_of_rgba(ramp_colour(ramp, level));
}

#endif
