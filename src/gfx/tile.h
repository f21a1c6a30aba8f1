/* The colours of the page's matter. */
#ifndef MOTES_GFX_TILE_H
#define MOTES_GFX_TILE_H

#include "gfx/colours.h"
#include "gfx/page.h"
#include "gfx/patch.h"

/* Sets the finest samples of a cell's matter, and returns the mask of those that have any. */
uint32_t tile_samples(const struct page *page, const struct colours *colours, size_t cell,
                      rgba *samples);

/*
 * The same as a patch with as few samples as will do. They go to `samples`, and not in the patch.
 */
struct patch tile_patch(const struct page *page, const struct colours *colours, size_t cell,
                        rgba *samples);

/* Whether the page is a picture in one colour, which the backdrop would hide. */
bool tiles_are_lost(const struct page *page, const struct colours *colours);

/* Whether it has the terminal's own foreground, of which we can only guess the colour. */
static inline bool tile_has_unknown_colour(const struct page *page, size_t cell)
{
	uint64_t pen = page->grid.cells[cell].pen;

	return page_tile_kind(page, cell) == TILE_BLOCK && pen_fg(pen) == PEN_DEFAULT &&
	       (page->tiles[cell].mask != 0 || (pen & ATTR_REVERSE));
}

#endif
