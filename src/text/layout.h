/* Makes a page of the lines of a screen. */
#ifndef MOTES_TEXT_LAYOUT_H
#define MOTES_TEXT_LAYOUT_H

#include "console/rows.h"
#include "gfx/page.h"

/* The first `above_count` lines of one set, and then those of another. */
struct lines_shown {
	const struct rows *above;
	int above_count;
	const struct rows *screen;
};

struct extent {
	int cols, rows;
};

static inline const struct line *layout_line(struct lines_shown lines, int row)
{
	return row < lines.above_count ? lines.above->lines[row]
	                               : lines.screen->lines[row - lines.above_count];
}

/* Of what can be seen in the first `most_rows` lines. */
struct extent layout_extent(struct lines_shown lines, int most_rows);

/*
 * Fills an empty page. Centred, the lines are one block in the middle, clipped evenly at the sides.
 */
void layout_page(struct lines_shown lines, struct page *page, bool centred);

#endif
