/*
 * From the same pixels to bytes: our fitter, chooser and encoder beside libchafa and a greedy
 * encoder.
 */
#include <stdio.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "bench.h"
#include "clips.h"
#include "fit/fills.h"
#include "judge.h"
#include "output/stream.h"
#include "settings/themes.h"
#include "support/emulator.h"

#define CHAFA_ERROR 1.3 /* times its own, that we allow ourselves */
#define REFINING 0.04   /* of the bytes, as on a full link */

enum { FIRST_FRAME_CARE = 8, HALVINGS = 10, TIMINGS = 5 };

struct outcome clip_judge(const struct pixels *clip, int step, clip_sender *send, void *state)
{
	struct emulator *emulator = emulator_open(CLIP_COLS, CLIP_ROWS);
	struct clusters clusters = {0};
	struct grid screen = {0};
	struct buffer out = {0};
	struct outcome sum = {0};
	floats samples[SAMPLES];
	int counted = 0;

	for (int frame = 0; frame < CLIP_FRAMES; frame += step) {
		double start = cpu_now();

		out.length = 0;
		send(state, &clip[frame], frame, &out);
		double seconds = cpu_now() - start;

		emulator_feed(emulator, out.data, out.length);
		if (frame < CLIP_LEAD_IN)
			continue;
		emulator_read(emulator, &screen, &clusters);
		for (int cell = 0; cell < CLIP_COLS * CLIP_ROWS; cell++) {
			clip_samples(&clip[frame], cell % CLIP_COLS, cell / CLIP_COLS, samples);
			sum.error +=
				judge_cell(screen.cells[cell], samples) / (CLIP_COLS * CLIP_ROWS);
		}
		sum.rate += (double)out.length * CLIP_FPS / step;
		sum.seconds += seconds;
		counted++;
	}
	emulator_close(emulator);
	clusters_free(&clusters);
	grid_free(&screen);
	buffer_free(&out);
	return (struct outcome){sum.rate / counted, sum.error / counted, sum.seconds / counted};
}

struct ours {
	struct look look;
	struct picture picture;
	struct stream stream;
	double lambda;
	const struct pixels *before;
};

/* As a picture does, it fits only the cells that have changed. */
static bool has_changed(const struct pixels *now, const struct pixels *before, int col, int row)
{
	for (int y = row * SAMPLES_DOWN; y < (row + 1) * SAMPLES_DOWN; y++)
		if (memcmp(now->at[y][col * SAMPLES_ACROSS], before->at[y][col * SAMPLES_ACROSS],
		           SAMPLES_ACROSS * sizeof now->at[0][0]) != 0)
			return true;
	return false;
}

static void send_frame(void *state, const struct pixels *pixels, int number, struct buffer *out)
{
	struct ours *ours = state;
	struct picture *picture = &ours->picture;
	struct frame frame = {&picture->grid, &ours->look, {picture}};
	struct encoder *encoder = &ours->stream.encoder;
	struct chooser *chooser = &ours->stream.chooser;
	struct place place = {.ground = {OWN_BACKGROUND, RGB_BLACK}};
	double now = (double)number / CLIP_FPS;
	floats samples[SAMPLES];
	size_t cell = 0;

	for (place.row = 0; place.row < CLIP_ROWS; place.row++) {
		for (place.col = 0; place.col < CLIP_COLS; place.col++, cell++) {
			if (number > 0 && !has_changed(pixels, ours->before, place.col, place.row))
				continue;
			clip_samples(pixels, place.col, place.row, samples);
			picture->grid.cells[cell] = fills_fit(&ours->look, &place, samples, SAMPLES,
			                                      &picture->targets[cell]);
		}
	}
	ours->before = pixels;
	encoder_prepare(encoder, frame.exact, out);
	chooser_begin(chooser, &encoder->screen.shown, now);
	chooser_choose(chooser, &frame, &encoder->screen.shown,
	               number > 0 ? ours->lambda : ours->lambda / FIRST_FRAME_CARE, now);
	chooser_refine(chooser, &frame, REFINING * chooser->bytes, now);
	encoder_update(encoder, &chooser->wanted, NO_BUDGET, out);
}

static struct outcome send_ours(const struct pixels *clip, int step, double lambda, int colours)
{
	struct ours *ours = xcalloc(1, sizeof *ours);
	struct picture *picture = &ours->picture;
	struct colours theme = theme_colours(0);
	size_t area = (size_t)CLIP_COLS * CLIP_ROWS;

	ours->lambda = lambda;
	look_update(&ours->look, &(struct style){.glyphs = GLYPHS_MIXED, .colours = colours},
	            &theme);
	grid_reset(&picture->grid, CLIP_COLS, CLIP_ROWS);
	picture->targets = xcalloc(area, sizeof *picture->targets);
	picture->was_touched = xcalloc(bits_words(area), sizeof *picture->was_touched);
	for (size_t cell = 0; cell < area; cell++)
		bits_add(picture->was_touched, cell);
	stream_init(&ours->stream, SCREEN_CAPS_XTERM, CLIP_FPS, false);
	struct outcome outcome = clip_judge(clip, step, send_frame, ours);

	stream_free(&ours->stream);
	picture_free(picture);
	free(ours);
	return outcome;
}

/* The greatest lambda that keeps within an error; or nearly 0, if none does. */
static double lambda_for(const struct pixels *clip, int step, double error, int colours)
{
	double low = 1.0 / 256;
	double high = 1024;

	for (int i = 0; i < HALVINGS; i++) {
		double middle = sqrt(low * high);

		if (send_ours(clip, step, middle, colours).error <= error)
			low = middle;
		else
			high = middle;
	}
	return low;
}

static void print_pair(struct outcome theirs, struct outcome ours, double lambda)
{
	printf(" %.0f (%.2f) | %.0f (%.2f) | %.2f |", theirs.rate / 1e3, theirs.error,
	       ours.rate / 1e3, ours.error, lambda);
}

static void beside_chafa(const char *name, const struct pixels *clip)
{
	struct outcome chafa = clip_by_chafa(clip);
	double lambda = lambda_for(clip, 1, CHAFA_ERROR * chafa.error, TRUE_COLOURS);
	struct outcome ours = send_ours(clip, 1, lambda, TRUE_COLOURS);

	for (int i = 1; i < TIMINGS; i++) {
		chafa.seconds = lesser(chafa.seconds, clip_by_chafa(clip).seconds);
		ours.seconds =
			lesser(ours.seconds, send_ours(clip, 1, lambda, TRUE_COLOURS).seconds);
	}
	printf("| %s |", name);
	print_pair(chafa, ours, lambda);
	printf(" **%.1f** | %.2f | %.3f | **%.1f** |\n", chafa.rate / ours.rate,
	       chafa.seconds * 1e3, ours.seconds * 1e3, chafa.seconds / ours.seconds);
}

static void beside_greedy(const char *name, const struct pixels *clip)
{
	static const struct {
		double lambda; /* for errors that are summed over a cell's samples */
		int step, colours;
	} settings[] = {{0, 1, TRUE_COLOURS},   {40, 1, TRUE_COLOURS},   {150, 1, TRUE_COLOURS},
	                {600, 2, TRUE_COLOURS}, {2500, 2, TRUE_COLOURS}, {0, 1, 256},
	                {150, 1, 256}};

	for (size_t i = 0; i < COUNT_OF(settings); i++) {
		int step = settings[i].step;
		int colours = settings[i].colours;
		struct outcome greedy =
			clip_greedily(clip, step, settings[i].lambda, colours == 256);
		double lambda = lambda_for(clip, step, greedy.error, colours);
		struct outcome ours = send_ours(clip, step, lambda, colours);

		printf("| %s | %s, %d a second, λ %.0f |", name, colours == 256 ? "256" : "24-bit",
		       CLIP_FPS / step, settings[i].lambda);
		print_pair(greedy, ours, lambda);
		printf(ours.error <= greedy.error ? " **%.2f** |\n" : " error not reached |\n",
		       ours.rate / greedy.rate);
	}
}

static void for_each_clip(void (*compare)(const char *name, const struct pixels *clip))
{
	for (size_t i = 0; i < CLIP_COUNT; i++) {
		struct pixels *clip = clip_make(i);

		compare(clip_names[i], clip);
		free(clip);
	}
}

void bench_chafa(void)
{
	puts("\n| lossy, 110x32 | libchafa: kB/s (error) | ours | our λ | bytes: theirs ÷ ours | libchafa: ms | ours | time: theirs ÷ ours |");
	puts("|---|--:|--:|--:|--:|--:|--:|--:|");
	for_each_clip(beside_chafa);
}

void bench_greedy(void)
{
	puts("\n| lossy, 110x32 | greedy's setting | greedy: kB/s (error) | ours | our λ | bytes: ours ÷ theirs |");
	puts("|---|---|--:|--:|--:|--:|");
	for_each_clip(beside_greedy);
}
