/* The time of a frame in which a picture that fills the screen comes apart. */
#include "base/noise.h"
#include "bench.h"
#include "pipeline.h"

enum { WIDTH = 1200, HEIGHT = 600, FRAMES = 600 };

/* Clouds of colour with detail down to the pixel, so that no cell is flat. */
static const char *write_picture(void)
{
	enum { HEADER = 54, SIZE = HEADER + 3 * WIDTH * HEIGHT };
	static const uint32_t fields[] = {SIZE, 0, HEADER, 40, WIDTH, HEIGHT, 1 | 24 << 16};
	static uint8_t bmp[SIZE] = "BM";
	uint8_t *next = bmp + HEADER;

	for (size_t i = 0; i < 4 * COUNT_OF(fields); i++)
		bmp[2 + i] = (uint8_t)(fields[i / 4] >> 8 * (i % 4));
	for (int y = 0; y < HEIGHT; y++)
		for (int x = 0; x < WIDTH; x++)
			for (uint64_t channel = 0; channel < 3; channel++)
				*next++ = (uint8_t)(170 * noise_at(channel, x / 150.0, y / 150.0) +
				                    60 * noise_at(3, x / 17.0, y / 17.0) +
				                    25 * noise_at(4, x / 3.0, y / 3.0));
	return scratch_bytes("picture.bmp", bmp, sizeof bmp);
}

static struct timing time_scene(const char *scene, const char *picture, const char *options)
{
	char command[256];

	snprintf(command, sizeof command, "%s %s --autopilot --glyphs mosaic %s", scene, picture,
	         options);
	return pipeline_time(NULL, command, FRAMES);
}

void bench_matter(void)
{
	const char *picture = write_picture();

	puts("\n| a picture, 200x50 | µs: step + draw + fit + encode | frames a second | in 256 colours | time ÷ that at 63x16 |");
	puts("|---|--:|--:|--:|--:|");
	for (size_t i = 0; i < ALL_SCENES; i++) {
		struct timing large = time_scene(scenes[i], picture, "--size 200x50 --color 24bit");
		struct timing palette = time_scene(scenes[i], picture, "--size 200x50");
		struct timing small = time_scene(scenes[i], picture, "--size 63x16 --color 24bit");

		printf("| %s | %.0f + %.0f + %.0f + %.0f | %.0f | %.0f | %.1f |\n", scenes[i],
		       large.stages[STAGE_STEP], large.stages[STAGE_DRAW], large.stages[STAGE_FIT],
		       large.stages[STAGE_ENCODE], 1e6 / large.whole, 1e6 / palette.whole,
		       large.whole / small.whole);
	}
}
