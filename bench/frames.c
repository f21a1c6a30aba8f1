/*
 * Bytes and CPU a frame: our encoder beside ncursesw, libtickit and a plain diff, on the same
 * grids.
 */
#include <stdlib.h>

#include "baselines.h"
#include "bench.h"
#include "pipeline.h"

enum { RAW = 0, DEFLATED = 3, CPU = 6, TRUE_BYTES = 8, TRUE_CPU, RATIOS };

static void print_ratios(const double *ratios, const char *emphasis)
{
	for (size_t i = 0; i < RATIOS; i++)
		printf(" %s%.2f%s |", emphasis, ratios[i], emphasis);
	puts("");
}

static void measure(const char *scene, const char *size, const char *text, double *ratios)
{
	static struct tape tape;
	char command[128];

	snprintf(command, sizeof command, "%s --autopilot --size %s --color 24bit", scene, size);
	struct timing true_colour = pipeline_time(text, command, FILM_FRAMES);

	*strstr(command, " --color") = '\0';
	struct film film = film_shoot(text, command);
	struct timing timing = pipeline_time(text, command, FILM_FRAMES);
	struct cost others[] = {baseline_ncurses(&film), baseline_tickit(&film),
	                        baseline_plain(&film)};

	pipeline_tape(text, command, &tape);
	struct cost ours = tape_judge(&tape, &film, 0);

	for (size_t i = 0; i < COUNT_OF(others); i++) {
		if (others[i].bytes + ours.bytes == INFINITY)
			error_fatal("the frames that were drawn are not the same");
		ratios[RAW + i] = others[i].bytes / ours.bytes;
		ratios[DEFLATED + i] = others[i].deflated / ours.deflated;
	}
	ratios[CPU] = others[0].microseconds / timing.whole;
	ratios[CPU + 1] = others[1].microseconds / timing.whole;
	ratios[TRUE_BYTES] = true_colour.bytes / timing.bytes;
	ratios[TRUE_CPU] = true_colour.whole / timing.whole;
	printf("| %s | %.0f | %.0f | %.0f + %.0f + %.0f + %.0f = %.0f |", scene, ours.bytes,
	       ours.deflated, timing.stages[STAGE_STEP], timing.stages[STAGE_DRAW],
	       timing.stages[STAGE_FIT], timing.stages[STAGE_ENCODE], timing.whole);
	print_ratios(ratios, "");
	free(film.changes);
}

static void measure_scenes(size_t first, size_t end, const char *size, const char *text)
{
	double logs[RATIOS] = {0};
	double ratios[RATIOS];

	printf("\n%s, %s. Ratios are theirs ÷ ours, and 24-bit ÷ 256 colours:\n\n", size,
	       text != NULL ? "over text" : "no text given");
	puts("| scene | bytes | deflated | µs: step + draw + fit + encode | bytes: ncursesw | libtickit | plain "
	     "| deflated: ncursesw | libtickit | plain | CPU: ncursesw | libtickit | 24-bit: bytes | CPU |");
	puts("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
	for (size_t scene = first; scene < end; scene++) {
		measure(scenes[scene], size, text, ratios);
		for (size_t i = 0; i < RATIOS; i++)
			logs[i] += log(ratios[i]);
	}
	for (size_t i = 0; i < RATIOS; i++)
		ratios[i] = exp(logs[i] / (double)(end - first));
	printf("| geometric mean | | | |");
	print_ratios(ratios, "**");
}

void bench_frames(void)
{
	measure_scenes(0, SCENE_COUNT, "200x50", NULL);
	measure_scenes(0, SCENE_COUNT, "200x50", sample_text());
	measure_scenes(SCENE_COUNT, ALL_SCENES, "200x50", sample_text());
	measure_scenes(0, SCENE_COUNT, "80x24", sample_text());
	measure_scenes(0, SCENE_COUNT, "400x100", sample_text());
}
