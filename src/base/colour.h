/* Colours as 0xRRGGBB, and the ways users write them. */
#ifndef MOTES_BASE_COLOUR_H
#define MOTES_BASE_COLOUR_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"
#include "base/maths.h"

typedef uint32_t rgb;

enum { RGB_BLACK = 0x000000, RGB_WHITE = 0xffffff };

/* With a number from 0 to 15, stands for whatever colour the terminal has there. */
enum { RGB_BASIC = 1 << 24, BASIC_COLOURS = 16 };

/* Common colour names, ending with a NULL name. */
extern const struct colour_name {
	const char *name;
	rgb colour;
} colour_names[];

/* Takes #rrggbb, #rgb, a palette number or a name. */
bool colour_parse(const char *text, rgb *colour, struct error *error);

/* What xterm shows for a palette number, 0 to 255. */
rgb colour_of_palette(int number);

/* The colour itself; or, for one of the terminal's own, what xterm has there. */
static inline rgb colour_as_typical(rgb colour)
{
	return colour & RGB_BASIC ? colour_of_palette((int)(colour % BASIC_COLOURS)) : colour;
}

/*
 * The colour with its weaker channels made weaker still, `depth` times over. Things that dim should
 * deepen, as an ember does: plain dimming leads gold through olive, and ice through grey.
 */
rgb rgb_deepen(rgb colour, int depth);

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

/* Each channel times `gain` / 256. */
static inline rgb rgb_scale(rgb colour, int gain)
{
	return rgb_make(min_int(rgb_red(colour) * gain >> 8, 255),
	                min_int(rgb_green(colour) * gain >> 8, 255),
	                min_int(rgb_blue(colour) * gain >> 8, 255));
}

static inline int rgb_strongest(rgb colour)
{
	return max_int(rgb_red(colour), max_int(rgb_green(colour), rgb_blue(colour)));
}

/* A rough square of how different two colours look. */
static inline int rgb_distance(rgb a, rgb b)
{
	int red = rgb_red(a) - rgb_red(b);
	int green = rgb_green(a) - rgb_green(b);
	int blue = rgb_blue(a) - rgb_blue(b);

	return 3 * red * red + 4 * green * green + 2 * blue * blue;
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
