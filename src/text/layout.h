/* Sets text on an empty page, reading no further than the page shows. */
#ifndef MOTES_TEXT_LAYOUT_H
#define MOTES_TEXT_LAYOUT_H

#include "gfx/page.h"
#include "text/graphemes.h"

static inline int next_tab_stop(int col)
{
	return (col / 8 + 1) * 8;
}

/* From the top left, wrapping as a terminal would. */
void layout_wrapped(struct grapheme_reader *reader, struct page *page, struct clusters *clusters);

/* The first screenful of lines as one block in the middle, clipped evenly at the sides. */
void layout_centred(struct grapheme_reader *reader, struct page *page, struct clusters *clusters);

#endif
