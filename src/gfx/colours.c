#include "gfx/colours.h"

#include <string.h>

/* It reads on any background, and lets effects stand out. */
static rgb quiet_colour(const struct colours *colours)
{
	enum { GREY = 0x848890, GREYNESS = 150 };
	rgb mist = colours->roles[ROLE_MIST];

	for (size_t i = 0; i < BASIC_COLOURS; i++)
		if (mist == colours->basic[i])
			return rgb_luma(colours->backdrop) > 127 ? colours->basic[8] : mist;
	return rgb_blend(rgb_scale(mist, rgb_luma(colours->backdrop) > 127 ? 130 : 256), GREY,
	                 GREYNESS);
}

void colours_set_gradient(struct colours *colours, const rgb *stops, size_t count)
{
	for (size_t finish = 0; finish < FINISH_COUNT; finish++)
		memcpy(colours->gradients[finish], stops, count * sizeof *stops);
	colours->gradient_count = (int)count;
}

static rgb gradient_colour(const struct colours *colours, int number)
{
	int place = number % GRADIENT_STEPS * (colours->gradient_count - 1);
	const rgb *stop =
		&colours->gradients[number / GRADIENT_STEPS][place / (GRADIENT_STEPS - 1)];
	int part = place % (GRADIENT_STEPS - 1);

	return part == 0 ? stop[0] : rgb_blend(stop[0], stop[1], part);
}

rgb colours_of_pen(const struct colours *colours, int colour, rgb otherwise)
{
	if (colour == PEN_DEFAULT)
		return otherwise;
	if (colour >= PEN_RGB)
		return (rgb)colour & RGB_WHITE;
	if (colour >= PEN_GRADIENT)
		return gradient_colour(colours, colour - PEN_GRADIENT);
	if (colour == PEN_QUIET)
		return quiet_colour(colours);
	return colour < BASIC_COLOURS ? colours->basic[colour] : colour_of_palette(colour);
}
