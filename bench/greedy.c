/*
 * The obvious encoder by error and bytes, as a baseline. It goes row by row and never looks ahead.
 * Each cell tries every glyph, with the pen in hand, the nearest of the palette, or the exact
 * colours.
 */
#include <stdlib.h>

#include "base/alloc.h"
#include "clips.h"
#include "gfx/colours.h"
#include "judge.h"
#include "output/cursor.h"
#include "output/goal.h"
#include "output/sgr.h"

enum { MOVE_BYTES = 3, FIRST_FRAME_CARE = 8 };

struct greedy {
	double lambda;
	bool has_palette_only;
	floats palette[256];
	struct cell shown[CLIP_ROWS][CLIP_COLS];
	struct cursor cursor;
	uint64_t pen;
};

/* A glyph beside one cell's samples. */
struct trial {
	uint32_t glyph;
	floats ink, ground; /* the means of the samples under each */
	float cover;
	float least_error; /* with those as its colours; like all errors here, summed over the
	                      samples */
};

static struct trial trial_of(uint32_t glyph, const floats *samples)
{
	const float *cover = judge_cover(glyph);
	struct trial trial = {.glyph = glyph};

	for (int i = 0; i < SAMPLES; i++) {
		trial.ink += samples[i] * cover[i];
		trial.ground += samples[i] * (1 - cover[i]);
		trial.cover += cover[i] / SAMPLES;
	}
	trial.ink /= (float)greater(trial.cover * SAMPLES, 1e-9);
	trial.ground /= (float)greater((1 - trial.cover) * SAMPLES, 1e-9);
	for (int i = 0; i < SAMPLES; i++)
		trial.least_error += cover[i] * square_distance(trial.ink, samples[i]) +
		                     (1 - cover[i]) * square_distance(trial.ground, samples[i]);
	return trial;
}

static floats colour_of(int number)
{
	return channels_of(number < 0 ? RGB_BLACK : pen_colour_rgb(number));
}

static float error_of(const struct trial *trial, uint64_t pen)
{
	floats ink = colour_of(pen_fg(pen));
	floats ground = colour_of(pen_bg(pen));

	if (glyph_is_shade(trial->glyph))
		return trial->least_error +
		       SAMPLES * (square_distance(floats_between(ground, ink, trial->cover),
		                                  trial->ink) +
		                  SHADE_GRAIN * square_distance(ink, ground));
	return trial->least_error +
	       SAMPLES * (trial->cover * square_distance(ink, trial->ink) +
	                  (1 - trial->cover) * square_distance(ground, trial->ground));
}

static int nearest(const struct greedy *greedy, floats colour)
{
	int best = BASIC_COLOURS;
	float least = INFINITY;

	for (int number = BASIC_COLOURS; number < 256; number++) {
		float distance = square_distance(greedy->palette[number], colour);

		if (distance < least) {
			least = distance;
			best = number;
		}
	}
	return best;
}

struct pick {
	struct cell cell;
	double cost;
};

static void try_glyph(const struct greedy *greedy, const struct trial *trial, double lambda,
                      int move_bytes, struct pick *best)
{
	int inks[] = {pen_fg(greedy->pen), nearest(greedy, trial->ink),
	              PEN_RGB | (int)rgb_of_channels(trial->ink)};
	int grounds[] = {pen_bg(greedy->pen), nearest(greedy, trial->ground),
	                 PEN_RGB | (int)rgb_of_channels(trial->ground)};
	int options = greedy->has_palette_only ? 2 : 3;
	char sgr[SGR_MAX_BYTES];

	for (int j = 0; j < (trial->cover < 1 ? options : 1); j++) {
		floats ground = colour_of(grounds[j]);

		if (glyph_is_shade(trial->glyph))
			inks[1] = nearest(greedy, ground + (trial->ink - ground) / trial->cover);
		for (int i = 0; i < (trial->cover > 0 ? options : 1); i++) {
			uint64_t pen = pen_make(inks[i], grounds[j], 0);
			double bytes = move_bytes + (trial->glyph == ' ' ? 1 : 3) +
			               (double)(sgr_put(sgr, greedy->pen, pen) - sgr);
			double cost = error_of(trial, pen) + lambda * bytes;

			if (cost < best->cost - 1e-3 &&
			    (trial->cover == 0 || inks[i] != PEN_DEFAULT))
				*best = (struct pick){{trial->glyph, pen}, cost};
		}
	}
}

static void send_cell(struct greedy *greedy, const floats *samples, struct cursor at, double lambda,
                      struct buffer *out)
{
	struct cell *shown = &greedy->shown[at.row][at.col];
	struct trial kept = trial_of(shown->glyph, samples);
	struct pick best = {*shown, error_of(&kept, shown->pen)};
	bool is_in_place = greedy->cursor.col == at.col && greedy->cursor.row == at.row;

	for (uint32_t next = FIRST_BLOCK - 1; next <= LAST_BLOCK; next++) {
		struct trial trial = trial_of(next < FIRST_BLOCK ? ' ' : next, samples);

		if (greedy->has_palette_only || !glyph_is_shade(next))
			try_glyph(greedy, &trial, lambda, is_in_place ? 0 : MOVE_BYTES, &best);
	}
	if (cell_equal(best.cell, *shown))
		return;
	char *end = buffer_reserve(out, CURSOR_MAX_BYTES + SGR_MAX_BYTES + GLYPH_MAX_BYTES);

	end = sgr_put(cursor_put_move(end, greedy->cursor, at, false), greedy->pen, best.cell.pen);
	out->length = (size_t)(clusters_put(NULL, best.cell.glyph, end) - out->data);
	*shown = best.cell;
	greedy->pen = best.cell.pen;
	greedy->cursor = (struct cursor){at.col + 1 < CLIP_COLS ? at.col + 1 : CURSOR_LOST, at.row};
}

static void send_frame(void *state, const struct pixels *pixels, int frame, struct buffer *out)
{
	struct greedy *greedy = state;
	floats samples[SAMPLES];

	for (int row = 0; row < CLIP_ROWS; row++) {
		for (int col = 0; col < CLIP_COLS; col++) {
			clip_samples(pixels, col, row, samples);
			send_cell(greedy, samples, (struct cursor){col, row},
			          frame > 0 ? greedy->lambda : greedy->lambda / FIRST_FRAME_CARE,
			          out);
		}
	}
}

struct outcome clip_greedily(const struct pixels *clip, int step, double lambda,
                             bool has_palette_only)
{
	struct greedy *greedy = xcalloc(1, sizeof *greedy);

	greedy->lambda = lambda;
	greedy->has_palette_only = has_palette_only;
	for (int number = 0; number < 256; number++)
		greedy->palette[number] = colour_of(number);
	for (int cell = 0; cell < CLIP_ROWS * CLIP_COLS; cell++)
		greedy->shown[cell / CLIP_COLS][cell % CLIP_COLS] = CELL_EMPTY;
	struct outcome outcome = clip_judge(clip, step, send_frame, greedy);

	free(greedy);
	return outcome;
}
