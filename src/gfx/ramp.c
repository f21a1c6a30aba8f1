#include "gfx/ramp.h"

struct ramp ramp_make(int steps, const struct stop *stops)
{
	struct ramp ramp = {.top = steps - 1};

	for (int i = 0; i < steps; i++) {
		double level = (double)i / ramp.top;

		while (stops[1].level < level)
			stops++;
		double part = (level - stops[0].level) / (stops[1].level - stops[0].level);

		ramp.steps[i] = paint_make(
			rgb_blend(stops[0].colour, stops[1].colour, round_int(part * OPAQUE)),
			between(stops[0].opacity, stops[1].opacity, part));
	}
	return ramp;
}

struct ramp ramp_of_heat(int steps, rgb colour)
{
	rgb ember = rgb_deepen(colour, 6);

	return ramp_make(steps, (const struct stop[]){{0, ember, 0},
	                                              {0.25, ember, 0.42},
	                                              {0.5, rgb_deepen(colour, 3), 0.86},
	                                              {0.76, colour, 1},
	                                              {1, rgb_blend(colour, RGB_WHITE, 205), 1}});
}
