#include "gfx/tints.h"

#include "base/maths.h"

rgb tint_visible(rgb colour, bool light, int brightest)
{
	/* From just past white, so that pure white has a direction to go in. */
	enum { ORIGIN = 265, MOST_STRETCH = 6 };

	colour &= RGB_WHITE;
	if (!light || rgb_luma(colour) <= brightest)
		return colour;
	int have = ORIGIN - rgb_luma(colour);
	int want = min_int(255 - brightest, have * MOST_STRETCH);
	rgb deeper = rgb_make(max_int(255 - (ORIGIN - rgb_red(colour)) * want / have, 0),
	                      max_int(255 - (ORIGIN - rgb_green(colour)) * want / have, 0),
	                      max_int(255 - (ORIGIN - rgb_blue(colour)) * want / have, 0));

	return rgb_blend(RGB_BLACK, deeper,
	                 min_int(brightest * 255 / max_int(rgb_luma(deeper), 1), 255));
}

rgb tint_pure(rgb colour)
{
	enum { MOST_WHITE = 90 };
	int white = min_int(min_int(rgb_red(colour), rgb_green(colour)),
	                    min_int(rgb_blue(colour), MOST_WHITE));

	return rgb_make((rgb_red(colour) - white) * 255 / (255 - white),
	                (rgb_green(colour) - white) * 255 / (255 - white),
	                (rgb_blue(colour) - white) * 255 / (255 - white));
}

rgb tint_faded(rgb colour, bool light, int opacity, int depth)
{
	int channels[] = {rgb_red(colour), rgb_green(colour), rgb_blue(colour)};

	if (light)
		return rgb_blend(RGB_WHITE, colour, opacity);
	double top = max_int(max_int(channels[0], channels[1]), max_int(channels[2], 1));

	for (size_t i = 0; i < COUNT_OF(channels); i++) {
		double share = channels[i] / top;
		double deep = channels[i];

		for (int n = 0; n < depth; n++)
			deep *= share;
		channels[i] =
			((int)deep + (channels[i] - (int)deep) * opacity / 255) * opacity / 255;
	}
	return rgb_make(channels[0], channels[1], channels[2]);
}
