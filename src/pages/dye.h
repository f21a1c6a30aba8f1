/* Gives text that has no colour the gradient, from left to right. */
#ifndef MOTES_PAGES_DYE_H
#define MOTES_PAGES_DYE_H

#include "gfx/colours.h"
#include "gfx/page.h"

/* The columns of its two ends. */
struct dye {
	int first_col, last_col;
	enum finish finish;
};

/* Text on a background of its own is left alone, as the gradient may not be legible there. */
struct cell dye_cell(struct dye dye, struct cell cell, int col);
void dye_page(struct page *page, struct dye dye);

/* From the leftmost character of a page to the rightmost. */
static inline struct dye dye_across(const struct page *page)
{
	return (struct dye){page->box.first_col, page->box.last_col, FINISH_NEON};
}

#endif
