#include "gfx/ramp.h"

void ramp_init(struct ramp *ramp, const struct stop *stops)
{
	floats before = RGBA_NONE;

	ramp->glow = RGBA_NONE;
	for (int i = 0; i <= RAMP_TOP; i++) {
		double level = (double)i / RAMP_TOP;

		while (stops[1].level < level)
			stops++;
		double part = (level - stops[0].level) / (stops[1].level - stops[0].level);

		ramp->colours[i] =
			rgba_of_channels(floats_between(channels_of(stops[0].colour),
		                                        channels_of(stops[1].colour), (float)part),
		                         (float)between(stops[0].opacity, stops[1].opacity, part));
		floats value = floats_root(ramp->colours[i]) * 255;
		float step = floats_greatest(floats_max(value - before, before - value));

		ramp->change[i] = i > 0 ? ramp->change[i - 1] + step : 0;
		before = value;
	}
}

void ramp_of_heat(struct ramp *ramp, rgb colour, double glow)
{
	rgb ember = rgb_deepen(colour, 6);

	ramp_init(ramp,
	          (const struct stop[]){{0, ember, 0},
	                                {0.22, ember, 0.46},
	                                {0.45, rgb_deepen(colour, 3), 0.88},
	                                {0.7, rgb_blend(rgb_deepen(colour, 1), RGB_WHITE, 24), 1},
	                                {0.88, rgb_blend(colour, RGB_WHITE, 120), 1},
	                                {1, rgb_blend(colour, RGB_WHITE, 205), 1}});
	/* A dim light with the colour of a bright one looks muddy, so the glow has a deeper hue. */
	ramp->glow = rgba_of_light(rgb_blend(rgb_deepen(colour, 3), RGB_WHITE, 10), glow);
}
