#include "gfx/colours.h"

/* Text in a role's colour is muted, so that it reads on any background and effects stand out. */
static rgb muted(const struct colours *colours, rgb colour)
{
	enum { GREY = 0x848890, GREYNESS = 135 };

	for (size_t i = 0; i < BASIC_COLOURS; i++)
		if (colour == colours->basic[i])
			return colour;
	return rgb_blend(rgb_scale(colour, rgb_luma(colours->backdrop) > 127 ? 130 : 225), GREY,
	                 GREYNESS);
}

rgb colours_of_pen(const struct colours *colours, int colour, rgb otherwise)
{
	if (colour == PEN_DEFAULT)
		return otherwise;
	if (colour >= PEN_RGB)
		return (rgb)colour & RGB_WHITE;
	if (colour >= PEN_ROLE)
		return muted(colours, colours_role(colours, colour - PEN_ROLE));
	return colour < BASIC_COLOURS ? colours->basic[colour] : colour_of_palette(colour);
}
