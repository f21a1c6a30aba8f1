#include "gfx/tile.h"

#include <stdlib.h>

enum { FAINTEST_SILHOUETTE = 40 }; /* in luma, beside the backdrop */

/* Outside its mask, and inside. */
static void find_sides(const struct page *page, const struct colours *colours, size_t cell,
                       rgba *sides)
{
	const struct tile *tile = &page->tiles[cell];
	uint64_t pen = page->grid.cells[cell].pen;
	rgb fg = colours_of_pen(colours, pen_fg(pen), colours->foreground);
	rgb bg = colours_of_pen(colours, pen_bg(pen), colours->backdrop);
	bool is_reversed = (pen & ATTR_REVERSE) != 0;
	paint ground = tile->has_ground ? paint_with(is_reversed ? fg : bg, OPAQUE) : 0;
	paint ink = paint_with(is_reversed ? bg : fg, tile->opacity);

	sides[0] = rgba_of_paint(ground);
	sides[1] = rgba_of_paint(paint_over(ground, ink));
}

bool tiles_are_lost(const struct page *page, const struct colours *colours)
{
	return page->silhouette != 0 &&
	       abs(rgb_luma(page->silhouette) - rgb_luma(colours->backdrop)) < FAINTEST_SILHOUETTE;
}

/* A black logo would be lost on a black terminal, so it takes the colour of text there. */
static uint32_t pixel_samples(const struct page *page, const struct colours *colours, size_t cell,
                              rgba *samples)
{
	const paint *pixels = page->pixels[page->tiles[cell].pixels - 1];
	bool is_lost = tiles_are_lost(page, colours);
	uint32_t matter = 0;

	for (int i = 0; i < SAMPLES; i++) {
		samples[i] = rgba_of_paint(
			is_lost ? paint_with(colours->foreground, paint_opacity(pixels[i]))
				: pixels[i]);
		matter |= (uint32_t)(pixels[i] != 0) << i;
	}
	return matter;
}

uint32_t tile_samples(const struct page *page, const struct colours *colours, size_t cell,
                      rgba *samples)
{
	rgba sides[2];

	if (page->tiles[cell].pixels != 0)
		return pixel_samples(page, colours, cell, samples);
	find_sides(page, colours, cell, sides);
	for (int i = 0; i < SAMPLES; i++)
		samples[i] = sides[page->tiles[cell].mask >> i & 1];
	return page_outline(page, cell);
}

struct patch tile_patch(const struct page *page, const struct colours *colours, size_t cell,
                        rgba *samples)
{
	const struct tile *tile = &page->tiles[cell];
	struct patch patch = {.count = SAMPLES};

	if (tile->pixels != 0) {
		/* It is no surface, since its edges are smoothed. */
		patch.matter = pixel_samples(page, colours, cell, samples);
		if (lanes_equal(samples, samples + 1, (SAMPLES - 1) * sizeof *samples))
			patch.count = FLAT_SAMPLES;
		return patch;
	}
	find_sides(page, colours, cell, samples);
	patch.matter = page_outline(page, cell);
	patch.is_surface = true;
	if (tile->mask == 0 || tile->mask == ALL_SAMPLES) {
		samples[0] = samples[tile->mask != 0];
		patch.count = FLAT_SAMPLES;
	} else {
		patch.count = SPLIT_SAMPLES;
		patch.mask = tile->mask;
	}
	return patch;
}
