#include "clips.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "base/noise.h"

#define WIDTH (CLIP_WIDTH * SAMPLE_SIZE)
#define HEIGHT (CLIP_HEIGHT * SAMPLE_SIZE)

const char *const clip_names[CLIP_COUNT] = {"fire", "water", "balls"};

static double clouds(double x, double y, int octaves)
{
	double sum = 0;
	double total = 0;

	for (int octave = 0; octave < octaves; octave++) {
		sum += noise_at((uint64_t)octave, x * (1 << octave), y * (1 << octave)) /
		       (1 << octave);
		total += 1.0 / (1 << octave);
	}
	return sum / total;
}

static floats light_of(rgb colour, double strength)
{
	return rgba_of_light(colour, greater(strength, 0));
}

/* Five fat letters, as rings with a piece cut out of each. */
static float word_at(struct vec at)
{
	int letter = floor_int((at.x - 130) / 126);
	struct vec offset = {at.x - (193 + 126 * letter), (at.y - HEIGHT / 2.0) * 0.9};
	double inside = 15 - fabs(vec_length(offset) - 40);

	if (letter < 0 || letter > 4)
		return 0;
	return (float)clamp(lesser(inside, 36 - vec_dot(offset, vec_from_angle(1.7 * letter)) -
	                                           (fabs(offset.y) < 12) * 12) /
	                                    SAMPLE_SIZE +
	                            0.5,
	                    0, 1);
}

static floats fire_at(struct vec at, double time)
{
	double sway = clouds(at.x / 75, at.y / 65 + 1.1 * time, 4) - 0.5;
	double heat = 1.3 * clouds(at.x / 34 + 2.3 * sway, at.y / 90 + sway + 1.7 * time, 4) -
	              2.55 + 2.95 * at.y / HEIGHT;
	double smoke =
		smoothstep(2.5 * clouds(at.x / 100 + 2 * sway, at.y / 75 + 0.5 * time, 4) - 1.2);
	floats behind = light_of(0xff6010, 0.07 * pow(at.y / HEIGHT, 4)) +
	                light_of(0x453a34, smoke * smoothstep(1 - at.y / 260));
	floats word = light_of(0x707a98, 0.7) + light_of(0xff9850, (at.y - 200) / 130);

	heat = greater(heat, 0);
	return floats_between(behind, word, word_at(at)) +
	       (floats){(float)(3.2 * heat * heat), (float)(0.8 * pow(heat, 3.2)),
	                (float)(0.25 * pow(heat, 5)), 0};
}

static double wave_at(struct vec at, double time)
{
	double distance = vec_length(vec_sub(at, (struct vec){610, 190}));
	double from_ring = (distance - 75 - 60 * time) / 50;

	return 2.4 * sin(distance / 9 - 8 * time) * exp(-from_ring * from_ring) +
	       32 * clouds(at.x / 85 + 0.4 * time, at.y / 72, 2);
}

static floats water_at(struct vec at, double time)
{
	double height = wave_at(at, time);
	struct vec slope = {wave_at((struct vec){at.x + 1, at.y}, time) - height,
	                    wave_at((struct vec){at.x, at.y + 1}, time) - height};
	struct vec seen = vec_add(at, vec_scale(slope, 25));
	double net = fabs(clouds(seen.x / 60 + 0.25 * time, seen.y / 50 - 0.2 * time, 2) - 0.5);
	floats bed = floats_between(light_of(0x147e98, 1), light_of(0x082c50, 1),
	                            (float)(at.y / HEIGHT));

	bed = floats_between(bed, light_of(0xe4f4e8, 0.7), word_at(seen)) +
	      light_of(0x70e0e0, 0.15 * exp(-45 * net));
	return bed * (float)clamp(1 + 0.9 * (slope.x + slope.y), 0.4, 2) +
	       light_of(RGB_WHITE, 0.25 * smoothstep(2.5 * (slope.x + slope.y) - 0.75));
}

static floats page_at(struct vec at)
{
	return light_of(0xc8d0f0, 0.8 * word_at(at) * (1.9 - at.y / 280));
}

static floats balls_at(struct vec at, double time)
{
	static const rgb colours[] = {0xff4878, 0x28c0ff, 0xffb428, 0x48f098,
	                              0xa868ff, 0xff7838, 0x5888ff, 0xff58d8};
	floats colour = page_at(at);

	for (int i = 0; i < (int)COUNT_OF(colours); i++) {
		struct vec way = vec_from_angle(0.4 + 0.785 * i);
		double out = 1 - (0.4 + 0.05 * (i % 3)) * time;
		double radius = 42 + i * 13 % 32;
		struct vec centre = {WIDTH / 2.0 + 350 * out * way.x,
		                     HEIGHT / 2.0 + 190 * out * way.y};
		struct vec offset = vec_scale(vec_sub(at, centre), 1 / radius);
		struct vec to_gleam = vec_add(offset, (struct vec){0.4, 0.42});
		struct vec to_focus = vec_sub(offset, (struct vec){0.3, 0.5});
		double distance = vec_length(offset);
		double depth = sqrt(greater(1 - distance * distance, 0));
		floats glass =
			page_at(vec_add(centre, vec_scale(offset, radius * (1 - 0.4 * depth)))) *
				(light_of(colours[i], 0.75) + 0.2F) +
			light_of(colours[i], 0.07 + 0.7 * (1 - depth) * (1 - depth) +
		                                     exp(-8 * vec_dot(to_focus, to_focus))) +
			light_of(RGB_WHITE, 1.5 * exp(-45 * vec_dot(to_gleam, to_gleam)));

		colour += light_of(colours[i], 0.05 * exp(4 * (1 - greater(distance, 1))));
		colour = floats_between(
			colour, glass,
			(float)clamp((1 - distance) * radius / SAMPLE_SIZE + 0.5, 0, 1));
	}
	return colour;
}

static void render(struct pixels *pixels, size_t clip, double time)
{
	static floats (*const recipes[CLIP_COUNT])(struct vec, double) = {fire_at, water_at,
	                                                                  balls_at};
	enum { DARKEST = 9 };

	for (int y = 0; y < CLIP_HEIGHT; y++) {
		for (int x = 0; x < CLIP_WIDTH; x++) {
			struct vec at = {(x + 0.5) * SAMPLE_SIZE, (y + 0.5) * SAMPLE_SIZE};
			rgb colour = rgb_of_channels(floats_root(recipes[clip](at, time)) * 255);

			colour = rgb_strongest(colour) < DARKEST ? RGB_BLACK : colour;
			memcpy(pixels->at[y][x],
			       (uint8_t[]){(uint8_t)rgb_red(colour), (uint8_t)rgb_green(colour),
			                   (uint8_t)rgb_blue(colour), OPAQUE},
			       sizeof pixels->at[y][x]);
		}
	}
}

static void load(struct pixels *frames, const char *folder, size_t clip)
{
	char path[4096];

	snprintf(path, sizeof path, "%s/%s.raw", folder, clip_names[clip]);
	FILE *file = fopen(path, "rb");

	for (uint8_t *pixel = (uint8_t *)frames; pixel < (uint8_t *)(frames + CLIP_FRAMES);
	     pixel += 4) {
		if (file == NULL || fread(pixel, 3, 1, file) != 1)
			error_fatal("a clip in $CLIPS is missing or too short");
		pixel[ALPHA] = OPAQUE;
	}
	fclose(file);
}

struct pixels *clip_make(size_t clip)
{
	struct pixels *frames = xcalloc(CLIP_FRAMES, sizeof *frames);
	const char *folder = getenv("CLIPS");

	if (folder != NULL)
		load(frames, folder, clip);
	for (int frame = 0; frame < CLIP_FRAMES && folder == NULL; frame++)
		render(&frames[frame], clip, (double)frame / CLIP_FPS);
	return frames;
}
