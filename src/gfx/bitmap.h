/* Pixels, row by row, that can be put on a page as matter. */
#ifndef MOTES_GFX_BITMAP_H
#define MOTES_GFX_BITMAP_H

#include "gfx/page.h"

struct bitmap {
	int width, height;
	paint *pixels;
};

/* Both stretch it over a rectangle, in world units. The second takes only its outline. */
void bitmap_draw(const struct bitmap *bitmap, struct vec corner, struct vec size,
                 struct page *page);
void bitmap_draw_outline(const struct bitmap *bitmap, struct vec corner, struct vec size,
                         struct page *page, uint64_t pen);

/* Its colour, if it is one shape in one colour on nothing; otherwise 0. */
paint bitmap_silhouette(const struct bitmap *bitmap);

#endif
