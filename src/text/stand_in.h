/* The built-in text, for effects that need something to act on. */
#ifndef MOTES_TEXT_STAND_IN_H
#define MOTES_TEXT_STAND_IN_H

#include "gfx/page.h"

/* Fills an empty page with justified prose, a colour to a sentence. */
void stand_in_fill(struct page *page);

#endif
