/* Text laid out for one size of screen. */
#ifndef MOTES_GFX_PAGE_H
#define MOTES_GFX_PAGE_H

#include "base/maths.h"
#include "gfx/grid.h"

struct page {
	struct grid grid;
	uint32_t *homes; /* the cell of each character, spaces too, in reading order */
	size_t count;
	bool has_wide;
};

void page_init(struct page *page, int cols, int rows, const struct clusters *clusters);

/* Adds the next character. One that does not fit whole is left out. */
void page_add(struct page *page, int col, int row, struct cell cell);

/* Whether a visible character stands there. Off the page, none does. */
bool page_has_ink(const struct page *page, int col, int row);

/* The centre of a character's first cell, in world units. */
struct vec page_home(const struct page *page, size_t character);
void page_free(struct page *page);

static inline struct vec cell_centre(double col, double row)
{
	return (struct vec){(col + 0.5) * CELL_WIDTH, (row + 0.5) * CELL_HEIGHT};
}

#endif
