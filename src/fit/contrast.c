#include "fit/contrast.h"

rgb contrast_deepen(rgb colour, int brightest)
{
	/* From just past white, so that pure white has a direction to go in. */
	enum { ORIGIN = 265, MOST_STRETCH = 6 };

	if (rgb_luma(colour) <= brightest)
		return colour;
	int have = ORIGIN - rgb_luma(colour);
	int want = min_int(255 - brightest, have * MOST_STRETCH);
	rgb deeper = rgb_make(max_int(255 - (ORIGIN - rgb_red(colour)) * want / have, 0),
	                      max_int(255 - (ORIGIN - rgb_green(colour)) * want / have, 0),
	                      max_int(255 - (ORIGIN - rgb_blue(colour)) * want / have, 0));

	return rgb_blend(RGB_BLACK, deeper,
	                 min_int(brightest * 255 / max_int(rgb_luma(deeper), 1), 255));
}

rgb contrast_ensure(rgb colour, rgb ground)
{
	enum { EASY_CONTRAST = 95 };
	rgb utmost = contrast_utmost(ground);
	int luma = rgb_luma(colour);
	int wanted = rgb_luma(ground) + (utmost == RGB_WHITE ? EASY_CONTRAST : -EASY_CONTRAST);

	if (abs(luma - rgb_luma(ground)) >= EASY_CONTRAST)
		return colour;
	return rgb_blend(colour, utmost, (wanted - luma) * 255 / (rgb_luma(utmost) - luma));
}
