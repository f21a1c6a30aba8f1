#include "output/pictures/image.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/limits.h"
#include "gfx/colours.h"

enum { DIM_PART = 160 };

struct image *image_open(const struct export_setup *setup, int shades, int64_t frames,
                         struct error *error)
{
	struct font *font = font_open(setup->font, error);

	if (font == NULL)
		return NULL;
	int cell_width = font_cell_width(font);
	int64_t pixels = (int64_t)setup->cols * setup->rows * 2 * cell_width * cell_width;

	if (pixels > MAX_PICTURE_PIXELS || setup->cols * cell_width > UINT16_MAX ||
	    setup->rows * 2 * cell_width > UINT16_MAX ||
	    (double)pixels * (double)frames > MAX_FILM_PIXELS) {
		error_set(
			error,
			"the picture is too large: %dx%d pixels, in %lld frames; give a smaller --size, --font or --duration",
			setup->cols * cell_width, setup->rows * 2 * cell_width, (long long)frames);
		font_close(font);
		return NULL;
	}
	struct image *image = xcalloc(1, sizeof *image);

	image->width = setup->cols * cell_width;
	image->height = setup->rows * 2 * cell_width;
	image->pixels = xcalloc((size_t)pixels, sizeof *image->pixels);
	image->backdrop = setup->backdrop;
	image->foreground = setup->foreground;
	image->stamps.font = font;
	image->stamps.cell_width = cell_width;
	image->stamps.cell_height = 2 * cell_width;
	image->stamps.step = 255 / (shades - 1);
	grid_reset(&image->shown, setup->cols, setup->rows);
	memset(image->shown.cells, 0,
	       grid_area(&image->shown) * sizeof(struct cell)); /* like no frame */
	return image;
}

void image_close(struct image *image)
{
	if (image->stamps.missing != 0)
		error_print(
			"warning: no font can draw U+%04X, so it shows as ?; install one that can",
			(unsigned)image->stamps.missing);
	stamps_free(&image->stamps);
	grid_free(&image->shown);
	grid_free(&image->fitted);
	free(image->pixels);
	free(image);
}

static rgb rgb_of(int colour, rgb own)
{
	return colour == PEN_DEFAULT ? own : pen_colour_rgb(colour);
}

static void paint_cell(struct image *image, struct cell cell, const struct clusters *clusters,
                       rgb *pixels)
{
	rgb fg = rgb_of(pen_fg(cell.pen), image->foreground);
	rgb bg = rgb_of(pen_bg(cell.pen), image->backdrop);
	rgb ink = cell.pen & ATTR_REVERSE ? bg : fg;
	rgb ground = cell.pen & ATTR_REVERSE ? fg : bg;
	double shade = stamps_shade(cell.glyph);
	int strength = cell.pen & ATTR_DIM ? DIM_PART : 255;

	if (cell.pen & ATTR_HIDDEN)
		strength = 0;
	ink = rgb_blend(ground, ink, strength);
	if (shade > 0)
		ink = ground = rgb_blend(ground, ink, round_int(shade * 255));
	struct stamp stamp = stamps_find(&image->stamps, shade > 0 ? CELL_EMPTY : cell, clusters);

	for (int y = 0; y < stamp.height; y++, pixels += image->width) {
		for (int x = 0; x < stamp.width; x++, stamp.cover++) {
			if (stamp.colours != NULL)
				ink = rgb_blend(ground, *stamp.colours++, strength);
			pixels[x] =
				*stamp.cover == 0 ? ground : rgb_blend(ground, ink, *stamp.cover);
		}
	}
}

struct box image_update(struct image *image, const struct grid *frame)
{
	const int width = image->stamps.cell_width;
	const int height = image->stamps.cell_height;
	struct box box = {image->width, image->height, 0, 0};

	grid_crop(&image->fitted, frame, image->shown.cols, image->shown.rows);
	for (size_t i = 0; i < grid_area(&image->shown); i++) {
		struct cell cell = image->fitted.cells[i];

		if (cell_equal(cell, image->shown.cells[i]))
			continue;
		div_t at = div((int)i, image->shown.cols);
		int x = at.rem * width;
		int y = at.quot * height;

		image->shown.cells[i] = cell;
		if ((cell.glyph & GLYPH_TAIL) == 0)
			paint_cell(image, cell, frame->clusters,
			           image->pixels + (size_t)y * (size_t)image->width + x);
		box = (struct box){min_int(box.x, x), min_int(box.y, y),
		                   max_int(box.end_x, x + width), y + height};
	}
	return box;
}
