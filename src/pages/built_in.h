/*
 * The page for a run that is given none: the wordmark, and some prose if an effect needs letters.
 */
#ifndef MOTES_PAGES_BUILT_IN_H
#define MOTES_PAGES_BUILT_IN_H

#include "gfx/colours.h"
#include "gfx/page.h"

void built_in_fill(struct page *page, bool has_prose, enum finish finish);

#endif
