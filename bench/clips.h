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
	typedef uint8_t bytes __attribute__((vector_size(16)));
	typedef uint16_t shorts __attribute__((vector_size(16)));
	const bytes no_bytes = {0};
	const shorts no_shorts = {0};

	/* Interleaving with zeros widens them, on a little-endian machine. */
	for (int y = 0; y < SAMPLES_DOWN; y++, samples += SAMPLES_ACROSS) {
		bytes line;

		memcpy(&line, pixels->at[row * SAMPLES_DOWN + y][col * SAMPLES_ACROSS],
		       sizeof line);
		shorts left = (shorts)__builtin_shufflevector(line, no_bytes, 0, 16, 1, 17, 2, 18,
		                                              3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
		shorts right =
			(shorts)__builtin_shufflevector(line, no_bytes, 8, 24, 9, 25, 10, 26, 11,
		                                        27, 12, 28, 13, 29, 14, 30, 15, 31);

		samples[0] = floats_of_ints(
			(ints)__builtin_shufflevector(left, no_shorts, 0, 8, 1, 9, 2, 10, 3, 11));
		samples[1] = floats_of_ints(
			(ints)__builtin_shufflevector(left, no_shorts, 4, 12, 5, 13, 6, 14, 7, 15));
		samples[2] = floats_of_ints(
			(ints)__builtin_shufflevector(right, no_shorts, 0, 8, 1, 9, 2, 10, 3, 11));
		samples[3] = floats_of_ints((ints)__builtin_shufflevector(right, no_shorts, 4, 12,
		                                                          5, 13, 6, 14, 7, 15));
	}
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
