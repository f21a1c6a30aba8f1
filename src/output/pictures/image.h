/* Frames as pixels. Only the cells that change are painted again. */
#ifndef MOTES_OUTPUT_PICTURES_IMAGE_H
#define MOTES_OUTPUT_PICTURES_IMAGE_H

#include "base/colour.h"
#include "output/export.h"
#include "output/pictures/stamps.h"

/* In pixels; ends are one past the last. */
struct box {
	int x, y, end_x, end_y;
};

struct image {
	int width, height;
	rgb *pixels;
	rgb backdrop, foreground;
	struct grid shown, fitted; /* what the pixels show; and the next frame, in their size */
	struct stamps stamps;
};

/* Letters get `shades` of cover. NULL on failure, as when so many frames would take too long. */
struct image *image_open(const struct export_setup *setup, int shades, int64_t frames,
                         struct error *error);

/* Warns of characters that no font has. */
void image_close(struct image *image);

/* Returns the part that has been painted, which is empty if the frame is the same. */
struct box image_update(struct image *image, const struct grid *frame);

#endif
