#include "judge.h"

#include "fit/look.h"
#include "output/goal.h"

enum { GLYPHS = LAST_BLOCK - FIRST_BLOCK + 1, PLAIN_TEXT = 0xd9d9d9 };

const float *judge_cover(uint32_t glyph)
{
	static float covers[GLYPHS + 1][SAMPLES];
	static bool is_known[GLYPHS];
	uint32_t index = glyph - FIRST_BLOCK;

	if (index >= GLYPHS)
		return covers[GLYPHS];
	for (int i = 0; i < 2 * SAMPLES && !is_known[index]; i++)
		covers[index][i / 2] +=
			glyph_is_shade(glyph) ? form_of_shade(glyph).cover / 2
					      : (float)geometry_covers(glyph, (i % 8 + 0.5) / 8,
		                                                       (floor(i / 8.0) + 0.5) / 8) /
							2;
	is_known[index] = true;
	return covers[index];
}

static floats colour_of(int number)
{
	if (number < 0)
		return channels_of(number == OWN_FOREGROUND ? PLAIN_TEXT : RGB_BLACK);
	return channels_of(pen_colour_rgb(number));
}

double judge_cell(struct cell cell, const floats *samples)
{
	const float *cover = judge_cover(cell.glyph);
	floats ink = colour_of(pen_colours_of(cell.pen).ink);
	floats ground = colour_of(pen_colours_of(cell.pen).ground);
	float sum = 0;

	for (int i = 0; i < SAMPLES; i++) {
		if (glyph_is_shade(cell.glyph))
			sum += square_distance(floats_between(ground, ink, cover[i]), samples[i]) +
			       SHADE_GRAIN * square_distance(ink, ground);
		else
			sum += cover[i] * square_distance(ink, samples[i]) +
			       (1 - cover[i]) * square_distance(ground, samples[i]);
	}
	return sqrtf(sum / SAMPLES);
}

/* A letter is four samples and a dot is one, at places that depend on the glyph. */
static void paint_cell(struct cell cell, floats *samples)
{
	const float *cover = judge_cover(cell.glyph);
	floats ink = colour_of(pen_colours_of(cell.pen).ink);
	floats ground = colour_of(pen_colours_of(cell.pen).ground);
	uint32_t marks = 0x01010101U << cell.glyph % 7;

	if (glyph_is_dots(cell.glyph))
		marks = cell.glyph & ALL_DOTS;
	else if (cell.glyph == ' ' || cell.glyph - FIRST_BLOCK < GLYPHS)
		marks = 0;
	for (int i = 0; i < SAMPLES; i++)
		samples[i] = floats_between(ground, ink, marks >> i & 1 ? 1 : cover[i]);
}

double judge_cells(struct cell shown, struct cell exact)
{
	floats samples[2][SAMPLES];
	float sum = 0;

	if (cell_equal(shown, exact))
		return 0;
	paint_cell(shown, samples[0]);
	paint_cell(exact, samples[1]);
	for (int i = 0; i < SAMPLES; i++)
		sum += square_distance(samples[0][i], samples[1][i]);
	return sqrtf(sum / SAMPLES);
}
