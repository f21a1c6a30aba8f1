/*
 * A colour as the canvas keeps it: linear light, premultiplied by its opacity. 1 is full
 * brightness, and light that adds up may exceed it.
 *
 * Light is taken to be the square of a colour's value. That is near enough to sRGB's curve to blend
 * by, and a square root brings every colour back exactly.
 */
#ifndef MOTES_GFX_RGBA_H
#define MOTES_GFX_RGBA_H

#include "base/lanes.h"
#include "gfx/paint.h"

typedef floats rgba;

enum { RED, GREEN, BLUE, ALPHA };

#define RGBA_NONE ((rgba){0, 0, 0, 0})
#define COLOUR_LANES ((floats){1, 1, 1, 0})
#define ALPHA_LANE ((floats){0, 0, 0, 1})

/* A colour's three values, from 0 to 255, and 0 in the last lane. */
static inline floats channels_of(rgb colour)
{
	return floats_of_ints((ints){rgb_red(colour), rgb_green(colour), rgb_blue(colour), 0});
}

static inline rgb rgb_of_channels(floats channels)
{
	ints whole = floats_whole(floats_clamp(channels, 0, 255) + 0.5F);

	return rgb_make(whole[RED], whole[GREEN], whole[BLUE]);
}

/*
 * Opacity is squared too, so that half opacity over black gives half the value, as people expect.
 */
static inline rgba rgba_of_channels(floats channels, float opacity)
{
	floats value = (channels * (1.0F / 255) + ALPHA_LANE) * opacity;

	return value * value;
}

static inline rgba rgba_of_paint(paint coat)
{
	return rgba_of_channels(channels_of(coat), (float)paint_opacity(coat) / OPAQUE);
}

/* Light that adds to what is under it, and hides nothing. */
static inline rgba rgba_of_light(rgb colour, double strength)
{
	return rgba_of_channels(channels_of(colour), 1) * COLOUR_LANES * (float)strength;
}

static inline paint paint_of_rgba(rgba colour)
{
	floats value = floats_root(colour);

	return value[ALPHA] > 0
	               ? paint_make(rgb_of_channels(value * (255 / value[ALPHA])), value[ALPHA])
	               : 0;
}

static inline rgba rgba_over(rgba under, rgba over)
{
	return over + under * (1 - over[ALPHA]);
}

static inline bool rgba_is_none(rgba colour)
{
	return floats_sum(colour) == 0;
}

#endif
