#include "fit/stipple.h"

enum { EDGE_OPACITY = 100 }; /* from which a paint beside nothing gets an outline */

/* How much ink stands for a paint, of 255. Most colours are mid-tones, so those are spread out. */
static int shade_of(const struct look *look, paint coat, bool is_surface)
{
	static const uint8_t curve[] = {0,   0,   0,   8,   50,  70,  95,  110, 150,
	                                215, 255, 255, 255, 255, 255, 255, 255};
	int luma = rgb_luma(coat);
	int opacity = paint_opacity(coat);
	int shade = curve[luma / 16] + (curve[luma / 16 + 1] - curve[luma / 16]) * (luma % 16) / 16;

	if (opacity < OPAQUE)
		return is_surface ? min_int(2 * opacity, OPAQUE)
		                  : opacity * opacity / OPAQUE * 2 / 3 + opacity / 7;
	return style_is_light(&look->style) ? 255 - shade * 7 / 8 : shade;
}

static unsigned dots_for(const struct look *look, paint coat, bool is_surface, int col, int row)
{
	int shade = shade_of(look, coat, is_surface);

	return is_surface ? dots_regular((shade * 8 + 128) / 256) : dots_scattered(shade, col, row);
}

/* The dots that have an empty neighbour within the cell. */
static unsigned outline_of(unsigned dots)
{
	unsigned empty = ~dots & ALL_DOTS;

	return dots & (empty << 2 | empty >> 2 | (empty & 0x55) << 1 | (empty & 0xaa) >> 1);
}

/* The dots of a surface that ends in this cell; none if nothing does. */
static unsigned bounded_dots(const struct tones *tones)
{
	if (tones->mask == 0 || tones_opacity(tones) < EDGE_OPACITY)
		return 0;
	if (tones->outside == 0)
		return dots_of_mask(tones->mask);
	return tones->inside == 0 ? dots_of_mask(~tones->mask) : 0;
}

uint32_t stipple_glyph(const struct look *look, const struct patch *patch, int col, int row)
{
	const struct tones *tones = &patch->tones;
	const struct glyph_table *table = look->table;
	unsigned bounded = patch->is_surface ? bounded_dots(tones) : 0;

	if (table->ramp == NULL) {
		unsigned inside = tones->mask != 0 ? dots_of_mask(tones->mask) : 0;
		unsigned dots =
			dots_for(look, tones->outside, patch->is_surface, col, row) & ~inside;

		if (inside != 0)
			dots |= dots_for(look, tones->inside, patch->is_surface, col, row) & inside;
		return look->dot_glyphs[dots | outline_of(bounded)];
	}
	if (bounded != 0 && bounded != ALL_DOTS)
		return look->dot_glyphs[bounded];
	return table
	        ->ramp[(shade_of(look, tones_major(tones), patch->is_surface) * table->ramp_top +
	                160) /
	               256];
}
