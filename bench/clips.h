/* Short films as plain pixels, 4 x 8 to a cell, for comparing ways to send a picture as cells. */
#ifndef MOTES_BENCH_CLIPS_H
#define MOTES_BENCH_CLIPS_H

#include "base/buffer.h"
#include "gfx/samples.h"

enum {
	CLIP_COLS = 110,
	CLIP_ROWS = 32,
	CLIP_WIDTH = CLIP_COLS * SAMPLES_ACROSS,
	CLIP_HEIGHT = CLIP_ROWS * SAMPLES_DOWN,
	CLIP_FRAMES = 36,
	CLIP_FPS = 30,
	CLIP_LEAD_IN = 9, /* frames that are not counted, as the first is a whole repaint */
	CLIP_COUNT = 3,
};

/* Opaque sRGB. */
struct pixels {
	uint8_t at[CLIP_HEIGHT][CLIP_WIDTH][4];
};

extern const char *const clip_names[CLIP_COUNT];

/*
 * Returns CLIP_FRAMES frames, to be freed. If $CLIPS names a folder, they are read from NAME.raw
 * there, as three bytes a pixel.
 */
struct pixels *clip_make(size_t clip);

/* The samples of one cell, each from 0 to 255. */
static inline void clip_samples(const struct pixels *pixels, int col, int row, floats *samples)
{
	int32_t values[SAMPLES * 4];
	uint8_t bytes[SAMPLES * 4];

	for (int y = 0; y < SAMPLES_DOWN; y++)
		memcpy(bytes + y * SAMPLES_ACROSS * 4,
		       pixels->at[row * SAMPLES_DOWN + y][col * SAMPLES_ACROSS],
		       SAMPLES_ACROSS * 4);
	for (int i = 0; i < SAMPLES * 4; i++)
		values[i] = bytes[i];
	for (int i = 0; i < SAMPLES; i++)
		samples[i] = floats_of_ints((ints){values[4 * i], values[4 * i + 1],
		                                   values[4 * i + 2], values[4 * i + 3]});
}

/* What a run of bytes for each frame came to. */
struct outcome {
	double rate;    /* in bytes a second */
	double error;   /* by judge_cell, averaged over the cells and frames */
	double seconds; /* of processor time a frame */
};

/* Adds the bytes that show one frame. */
typedef void clip_sender(void *state, const struct pixels *pixels, int frame, struct buffer *out);

/* Sends every `step`th frame, and plays the bytes into libvterm. */
struct outcome clip_judge(const struct pixels *clip, int step, clip_sender *send, void *state);

/* The baselines. Both draw with the Block Elements. */
struct outcome clip_by_chafa(const struct pixels *clip);

/* Row by row, each cell takes the glyph and pen with the least error + lambda x bytes. */
struct outcome clip_greedily(const struct pixels *clip, int step, double lambda,
                             bool has_palette_only);

#endif
