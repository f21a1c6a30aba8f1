/* Bytes and CPU a frame: our encoder beside ncursesw and libtickit, on the same grids. */
#include <stdlib.h>

#include "base/alloc.h"
#include "baselines.h"
#include "bench.h"
#include "pipeline.h"

/* A scene's turn in the screensaver. */
enum { FRAMES = 30 * TICKS_PER_SECOND };

struct ratios {
	double ncurses_bytes, tickit_bytes, ncurses_cpu, tickit_cpu;
};

static void add_change(struct film *film, struct change change)
{
	film->changes = xgrow(film->changes, &film->capacity, film->count + 1, sizeof change);
	film->changes[film->count++] = change;
}

static struct film shoot(const char *text, const char *command)
{
	struct fixture *fixture = fixture_open(text, "%s", command);
	struct film film = {.cols = fixture->engine.scene->canvas.cols,
	                    .rows = fixture->engine.scene->canvas.rows};
	struct grid before = {0};

	grid_reset(&before, film.cols, film.rows);
	for (int i = 0; i < FRAMES; i++) {
		fixture_run(fixture, 1);
		const struct grid *frame = fixture_frame(fixture);

		for (int cell = 0; cell < film.cols * film.rows; cell++)
			if (!cell_equal(frame->cells[cell], before.cells[cell]))
				add_change(&film, (struct change){(int16_t)(cell % film.cols),
				                                  (int16_t)(cell / film.cols),
				                                  frame->cells[cell]});
		add_change(&film, (struct change){.row = -1});
		grid_copy(&before, frame);
	}
	grid_free(&before);
	fixture_close(fixture);
	return film;
}

static struct ratios measure(const char *scene, const char *size, const char *text)
{
	char command[128];

	snprintf(command, sizeof command, "%s --autopilot --size %s", scene, size);
	struct film film = shoot(text, command);
	struct timing ours = pipeline_time(text, command, FRAMES);
	struct cost ncurses = baseline_ncurses(&film);
	struct cost tickit = baseline_tickit(&film);
	struct ratios ratios = {ncurses.bytes / FRAMES / ours.bytes,
	                        tickit.bytes / FRAMES / ours.bytes,
	                        ncurses.seconds * 1e6 / FRAMES / ours.whole,
	                        tickit.seconds * 1e6 / FRAMES / ours.whole};

	printf("| %s | %.0f | %.2f | %.2f | %.1f + %.1f + %.1f + %.1f = %.1f | %.2f | %.2f |\n",
	       scene, ours.bytes, ratios.ncurses_bytes, ratios.tickit_bytes,
	       ours.stages[STAGE_STEP], ours.stages[STAGE_DRAW], ours.stages[STAGE_FIT],
	       ours.stages[STAGE_ENCODE], ours.whole, ratios.ncurses_cpu, ratios.tickit_cpu);
	free(film.changes);
	return ratios;
}

static void measure_scenes(const char *size, const char *text)
{
	struct ratios mean = {1, 1, 1, 1};

	printf("\n%s, %s:\n\n", size, text != NULL ? "over text" : "no text given");
	puts("| scene | bytes | ncursesw ÷ ours | libtickit ÷ ours | µs: step + draw + fit + encode | ncursesw ÷ ours | libtickit ÷ ours |");
	puts("|---|--:|--:|--:|--:|--:|--:|");
	for (size_t i = 0; i < SCENE_COUNT; i++) {
		struct ratios one = measure(default_scenes[i], size, text);

		mean.ncurses_bytes *= pow(one.ncurses_bytes, 1.0 / SCENE_COUNT);
		mean.tickit_bytes *= pow(one.tickit_bytes, 1.0 / SCENE_COUNT);
		mean.ncurses_cpu *= pow(one.ncurses_cpu, 1.0 / SCENE_COUNT);
		mean.tickit_cpu *= pow(one.tickit_cpu, 1.0 / SCENE_COUNT);
	}
	printf("| geometric mean | | **%.2f** | **%.2f** | | **%.2f** | **%.2f** |\n",
	       mean.ncurses_bytes, mean.tickit_bytes, mean.ncurses_cpu, mean.tickit_cpu);
}

void bench_frames(void)
{
	static const char *const sizes[] = {"200x50", "80x24", "400x100"};

	for (size_t i = 0; i < COUNT_OF(sizes); i++) {
		measure_scenes(sizes[i], NULL);
		measure_scenes(sizes[i], sample_text());
	}
}
