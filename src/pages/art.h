/* Finds the block and braille art in a text, as figlet's fonts and chafa make it. */
#ifndef MOTES_PAGES_ART_H
#define MOTES_PAGES_ART_H

#include "gfx/page.h"

/* Makes it matter. The page must be finished, so that its paper is known. */
void art_find(struct page *page);

#endif
