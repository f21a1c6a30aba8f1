#include "gfx/glow.h"

#include "gfx/tile.h"

#define LETTER_COVER 0.13F /* of its cell */

rgba glow_of_cell(const struct canvas *canvas, size_t cell)
{
	const struct page *page = canvas->page;
	rgba samples[SAMPLES];

	if (!page_has_glyph(page, cell))
		return RGBA_NONE;
	if (page_is_matter(page, cell)) {
		tile_samples(page, &canvas->colours, cell, samples);
		return samples_mean(samples, SAMPLES);
	}
	return rgba_of_light(colours_of_pen(&canvas->colours, pen_fg(page->grid.cells[cell].pen),
	                                    canvas->colours.foreground),
	                     LETTER_COVER);
}

bool glow_update(struct glow *glow, const struct canvas *canvas)
{
	const struct page *page = canvas->page;

	if (glow->cols != canvas->cols || glow->rows != canvas->rows) {
		glow_free(glow);
		bloom_init(&glow->bloom, canvas->cols, canvas->rows);
	} else if (glow->page_version == page->version &&
	           memcmp(&glow->colours, &canvas->colours, sizeof glow->colours) == 0) {
		return false;
	}
	*glow = (struct glow){glow->bloom, canvas->colours, page->version, canvas->cols,
	                      canvas->rows};
	bloom_clear(&glow->bloom);
	for (size_t i = 0; i < page->count; i++)
		bloom_add(&glow->bloom, page_centre(page, page->homes[i]),
		          glow_of_cell(canvas, page->homes[i]));
	bloom_spread(&glow->bloom);
	return true;
}

void glow_free(struct glow *glow)
{
	bloom_free(&glow->bloom);
}
