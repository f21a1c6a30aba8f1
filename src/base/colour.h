/* Colours as 0xRRGGBB, and the ways users write them. */
#ifndef MOTES_BASE_COLOUR_H
#define MOTES_BASE_COLOUR_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

typedef uint32_t rgb;

enum { RGB_BLACK = 0x000000, RGB_WHITE = 0xffffff };

/* Common colour names, ending with a NULL name. */
extern const struct colour_name {
	const char *name;
	rgb colour;
} colour_names[];

/* Takes #rrggbb, #rgb, a palette number or a name. */
bool colour_parse(const char *text, rgb *colour, struct error *error);

/* What xterm shows for a palette number, 0 to 255. */
rgb colour_of_palette(int number);

/* Between a channel, 0 to 255, and the light that it stands for, 0 to 1. */
double channel_light(int channel);
int channel_of_light(double light);

static inline rgb rgb_make(int red, int green, int blue)
{
	return (rgb)(red << 16 | green << 8 | blue);
}

static inline int rgb_red(rgb colour)
{
	return (int)(colour >> 16 & 0xff);
}

static inline int rgb_green(rgb colour)
{
	return (int)(colour >> 8 & 0xff);
}

static inline int rgb_blue(rgb colour)
{
	return (int)(colour & 0xff);
}

/* Brightness, 0 to 255. */
static inline int rgb_luma(rgb colour)
{
	return (77 * rgb_red(colour) + 150 * rgb_green(colour) + 29 * rgb_blue(colour)) >> 8;
}

/* `from` at part 0, `to` at part 255. */
static inline rgb rgb_blend(rgb from, rgb to, int part)
{
	uint32_t more = (uint32_t)(part + (part >> 7));
	uint32_t less = 256 - more;
	uint32_t red_blue = ((from & 0xff00ff) * less + (to & 0xff00ff) * more) >> 8;
	uint32_t green = ((from & 0x00ff00) * less + (to & 0x00ff00) * more) >> 8;

	return (red_blue & 0xff00ff) | (green & 0x00ff00);
}

#endif
