/* How the time of a frame grows with the work, and what each option costs. */
#include <stdlib.h>

#include "bench.h"
#include "pipeline.h"

enum { FRAMES = 600 };

static void compare_loads(const char *name, const char *text, const char *common, const char *small,
                          const char *large, int frames)
{
	char command[256];

	snprintf(command, sizeof command, "%s %s", common, small);
	double less = pipeline_time(text, command, frames).whole;

	snprintf(command, sizeof command, "%s %s", common, large);
	double more = pipeline_time(text, command, frames).whole;

	printf("| %s | %s: %.0f | %s: %.0f | %.1f |\n", name, small, less, large, more,
	       more / less);
}

void bench_scaling(void)
{
	static const char *const counts[] = {"100", "1000", "10000", "100000"};
	static const struct {
		const char *name, *option;
	} particles[] = {{"balls", "balls --balls-count"},
	                 {"elastic balls", "balls --balls-physics elastic --balls-count"},
	                 {"streaks", "rain --rain-intensity"},
	                 {"flakes", "snow --snow-count"}};
	char common[128];

	puts("\n| ten times the | µs a frame | µs a frame | ratio |\n|---|--:|--:|--:|");
	for (size_t i = 0; i < ALL_SCENES; i++) {
		char name[64];

		snprintf(name, sizeof name, "cells, %s", scenes[i]);
		snprintf(common, sizeof common, "%s --autopilot --size", scenes[i]);
		compare_loads(name, fixture_prose(), common, "200x50", "632x158", FRAMES);
	}
	for (size_t i = 0; i < COUNT_OF(particles); i++) {
		snprintf(common, sizeof common, "--size 200x50 %s", particles[i].option);
		for (size_t n = 1; n < COUNT_OF(counts); n++)
			compare_loads(particles[i].name, NULL, common, counts[n - 1], counts[n],
			              FRAMES / 4);
	}
}

/* A torus of 100,000 triangles, as a JSON mesh. */
static const char *write_torus(void)
{
	enum { AROUND = 250, THROUGH = 200 };
	struct buffer json = {0};

	for (int i = 0; i < AROUND * THROUGH; i++) {
		div_t place = div(i, THROUGH);
		struct vec ring = vec_from_angle(2 * PI * place.quot / AROUND);
		struct vec tube = vec_from_angle(2 * PI * place.rem / THROUGH);

		buffer_printf(&json, "%s[%f,%f,%f]", i == 0 ? "{\"positions\":[" : ",",
		              ring.x * (2 + tube.x), ring.y * (2 + tube.x), tube.y);
	}
	for (int i = 0; i < AROUND * THROUGH; i++) {
		int beside = i - i % THROUGH + (i + 1) % THROUGH;
		int ahead = (i + THROUGH) % (AROUND * THROUGH);

		buffer_printf(&json, "%s[%d,%d,%d],[%d,%d,%d]",
		              i == 0 ? "],\"chunks\":[{\"color\":[0,175,255],\"faces\":[" : ",", i,
		              beside, ahead, beside, ahead,
		              (beside + THROUGH) % (AROUND * THROUGH));
	}
	buffer_add_text(&json, "]}]}");
	const char *path = scratch_file("torus.json", buffer_text(&json));

	buffer_free(&json);
	return path;
}

static void time_option(const char *label, const char *words)
{
	char command[256];

	snprintf(command, sizeof command, "%s --autopilot --size 200x50", words);
	struct timing timing = pipeline_time(sample_text(), command, FRAMES);

	printf("| %s | %.0f | %.0f | %.0f |\n", label, timing.bytes, timing.whole,
	       1e6 / timing.whole);
}

void bench_options(void)
{
	static const char *const commands[] = {
		"blackhole --blackhole-radius 200",
		"blackhole --theme neon",
		"balls --balls-physics elastic",
		"balls --balls-gravity 0.2",
		"balls --balls-count 10000",
		"fox --fox-style shaded",
		"fox --fox-style wire",
		"fox --glyphs blocks",
		"fox --glyphs ascii --color none",
		"frost --frost-refreeze 1s",
		"rain --rain-wind 3",
		"rain --rain-splash off",
		"rain --rain-lightning on",
		"snow --snow-wind 2",
		"balls --balls-hit on",
		"blackhole+balls+fox+frost+rain+snow+sand+fire+water+cloth+flock+fireworks+matrix"};
	char command[256];

	puts("\n| 200x50, over text | bytes | µs a frame | frames a second |\n|---|--:|--:|--:|");
	for (size_t i = 0; i < COUNT_OF(commands); i++)
		time_option(commands[i], commands[i]);
	snprintf(command, sizeof command, "fox --fox-model %s", write_torus());
	time_option("fox --fox-model, 100,000 triangles", command);
}
