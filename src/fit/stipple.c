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
	return look_is_light(look) ? 255 - shade * 7 / 8 : shade;
}

/* The dots that have an empty neighbour within the cell. */
static unsigned outline_of(unsigned dots)
{
	unsigned empty = ~dots & ALL_DOTS;

	return dots & (empty << 2 | empty >> 2 | (empty & 0x55) << 1 | (empty & 0xaa) >> 1);
}

/*
 * A dot takes the second most opaque of its four samples, so that it shows if it is half covered.
 */
static paint paint_at_dot(const struct subject *subject, int dot)
{
	static const int offsets[] = {0, 1, SAMPLES_ACROSS, SAMPLES_ACROSS + 1};
	rgba most = RGBA_NONE;
	rgba second = RGBA_NONE;

	for (size_t i = 0; i < COUNT_OF(offsets); i++) {
		rgba sample = subject->samples[patch_sample_at(subject->patch,
		                                               first_sample_of(dot) + offsets[i])];

		if (sample[ALPHA] > second[ALPHA])
			second = sample[ALPHA] > most[ALPHA] ? most : sample;
		if (sample[ALPHA] > most[ALPHA])
			most = sample;
	}
	return paint_of_rgba(second);
}

uint32_t stipple_glyph(const struct look *look, const struct subject *subject)
{
	const struct glyph_table *table = look->table;
	bool is_surface = subject->patch->is_surface;
	unsigned dots = 0;
	unsigned painted = 0;
	unsigned solid = 0;
	int shade = 0;
	int total = 0;
	paint before = 0;
	unsigned pattern = 0;

	for (int dot = 0; dot < DOT_SAMPLES; dot++) {
		paint coat = dot == 0 || subject->patch->count > FLAT_SAMPLES
		                     ? paint_at_dot(subject, dot)
		                     : before;

		if (coat != before) {
			shade = shade_of(look, coat, is_surface);
			pattern = is_surface ? dots_regular((shade * DOT_SAMPLES + 128) / 256)
			                     : dots_scattered(shade, subject->col, subject->row);
			before = coat;
		}
		/* A mean would blur the faces of a surface together. */
		total += is_surface ? DOT_SAMPLES * shade * (dot == DOT_SAMPLES / 2) : shade;
		dots |= pattern & 1U << dot;
		painted |= (unsigned)(coat != 0) << dot;
		solid |= (unsigned)(paint_opacity(coat) >= EDGE_OPACITY) << dot;
	}
	/* A surface that ends in this cell gets an outline. */
	unsigned bounded = is_surface && painted != ALL_DOTS ? solid : 0;

	if (table->ramp == NULL)
		return look->dot_glyphs[dots | outline_of(bounded)];
	return bounded != 0 ? look->dot_glyphs[bounded]
	                    : table->ramp[(total / DOT_SAMPLES * table->ramp_top + 160) / 256];
}
