#include "fonts/sprite.h"

#include "base/alloc.h"

/* The part of a source pixel that lies between two places. */
static double overlap(int pixel, double from, double to)
{
	return lesser(pixel + 1, to) - greater(pixel, from);
}

/* The mean of the sprite under one pixel, where each of those covers `span` of the sprite's. */
static void average(const struct sprite *sprite, int x, int y, struct vec span,
                    double mean[CHANNELS])
{
	struct vec from = {x * span.x, y * span.y};
	struct vec to = vec_add(from, span);

	for (int row = (int)from.y; row < min_int(ceil_int(to.y), sprite->height); row++) {
		for (int col = (int)from.x; col < min_int(ceil_int(to.x), sprite->width); col++) {
			double weight = overlap(col, from.x, to.x) * overlap(row, from.y, to.y) /
			                (span.x * span.y);

			for (int i = 0; i < CHANNELS; i++)
				mean[i] += weight * sprite->pixels[row * sprite->width + col][i];
		}
	}
}

static int channel_of(const double mean[CHANNELS], int channel)
{
	return min_int(round_int(255 * mean[channel] / mean[BYTE_ALPHA]), 255);
}

struct frame {
	int left, top, width, height;
};

static struct frame frame_for(const struct sprite *sprite, int baseline, const struct stamp *stamp)
{
	int width = min_int(sprite->width, stamp->width);
	int height = min_int(sprite->height, stamp->height);

	if (sprite->is_coloured) {
		double scale = lesser((double)stamp->width / sprite->width,
		                      (double)stamp->height / sprite->height);

		width = max_int(round_int(scale * sprite->width), 1);
		height = max_int(round_int(scale * sprite->height), 1);
		return (struct frame){(stamp->width - width) / 2, (stamp->height - height) / 2,
		                      width, height};
	}
	/* That of another font, or of a wide character, seldom fills its cells exactly. */
	int left = sprite->left + (stamp->width - sprite->advance) / 2;

	return (struct frame){clamp_int(left, 0, stamp->width - width),
	                      clamp_int(baseline + sprite->top, 0, stamp->height - height), width,
	                      height};
}

void sprite_stamp(const struct sprite *sprite, int baseline, struct stamp *stamp)
{
	struct frame frame = frame_for(sprite, baseline, stamp);
	struct vec span = {(double)sprite->width / frame.width,
	                   (double)sprite->height / frame.height};

	if (sprite->is_coloured)
		stamp->colours = xcalloc((size_t)stamp->width * (size_t)stamp->height, sizeof(rgb));
	for (int y = 0; y < frame.height; y++) {
		for (int x = 0; x < frame.width; x++) {
			int pixel = (frame.top + y) * stamp->width + frame.left + x;
			double mean[CHANNELS] = {0};

			average(sprite, x, y, span, mean);
			stamp->cover[pixel] = (uint8_t)min_int(round_int(mean[BYTE_ALPHA]), 255);
			if (sprite->is_coloured && mean[BYTE_ALPHA] > 0)
				stamp->colours[pixel] = rgb_make(channel_of(mean, BYTE_RED),
				                                 channel_of(mean, BYTE_GREEN),
				                                 channel_of(mean, BYTE_BLUE));
		}
	}
}
