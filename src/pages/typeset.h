/* Finds the size and the line breaks that suit a phrase to a room, and draws it. */
#ifndef MOTES_PAGES_TYPESET_H
#define MOTES_PAGES_TYPESET_H

#include "gfx/colours.h"
#include "pages/phrase.h"

enum { SMALLEST_CAPITAL = 3 * CELL_HEIGHT };

/* Lengths are in world units. */
struct layout {
	struct type_size size;
	int measure; /* the width at which a line ends */
	bool splits_words;
	int lines; /* 0 if the phrase does not fit */
	struct vec extent;
};

/* It leaves a margin if the letters are large enough to afford one. */
struct layout typeset_fit(const struct phrase *phrase, struct vec room, int largest_capital);

/* Letters that have no colour are dyed with the gradient. */
void typeset_draw(const struct phrase *phrase, const struct layout *layout, struct vec centre,
                  enum finish finish, struct page *page);

#endif
