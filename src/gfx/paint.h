/* A colour with its opacity, 0 to 255, in the top byte. No paint at all is 0. */
#ifndef MOTES_GFX_PAINT_H
#define MOTES_GFX_PAINT_H

#include "base/colour.h"

typedef uint32_t paint;

enum { OPAQUE = 255 };

static inline paint paint_with(rgb colour, int opacity)
{
	return opacity > 0 ? (paint)opacity << 24 | (colour & RGB_WHITE) : 0;
}

static inline paint paint_make(rgb colour, double opacity)
{
	return paint_with(colour, (int)(clamp(opacity, 0, 1) * OPAQUE + 0.5));
}

static inline rgb paint_colour(paint coat)
{
	return coat & RGB_WHITE;
}

static inline int paint_opacity(paint coat)
{
	return (int)(coat >> 24);
}

/* As it is at `part` 255, and gone at 0. */
static inline paint paint_thin(paint coat, int part)
{
	return paint_with(coat, paint_opacity(coat) * part / OPAQUE);
}

/* What is seen of it over an opaque colour. */
static inline rgb paint_on(rgb ground, paint coat)
{
	return rgb_blend(ground, coat, paint_opacity(coat));
}

static inline paint paint_over(paint under, paint over)
{
	int above = paint_opacity(over);

	if (under == 0 || above == OPAQUE)
		return over;
	int total = above + paint_opacity(under) * (OPAQUE - above) / OPAQUE;

	return paint_with(rgb_blend(under, over, above * OPAQUE / total), total);
}

#endif
