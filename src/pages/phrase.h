/* A text as a row of big letters, of no size yet. */
#ifndef MOTES_PAGES_PHRASE_H
#define MOTES_PAGES_PHRASE_H

#include "pages/lettering.h"
#include "pages/strokes.h"
#include "text/layout.h"

/*
 * What stands between a segment and the one before, in rising order of how readily a line ends
 * there.
 */
enum joint { JOINT_TIGHT, JOINT_BREAKABLE, JOINT_SPACE, JOINT_NEW_LINE };

struct segment {
	struct stroked stroked; /* one built-in letter; or, if that is NULL, */
	struct word word;       /* some from a font */
	struct profile profile;
	enum joint joint;
	double kerning; /* how much nearer to the one before it may stand, in design units */
	bool is_digit, is_right_to_left;
	int colour; /* of its pen */
};

/* All zeros is empty. */
struct phrase {
	struct segment *segments;
	size_t count, capacity;
	uint32_t missing; /* a character that nothing can draw; or 0 */
};

/*
 * Adds the lines from `first` on. Returns false if there are over `most` characters, or one is
 * missing.
 */
bool phrase_read(struct phrase *phrase, struct lines_shown lines, int first, size_t most,
                 const struct clusters *clusters, struct lettering *lettering);

/* The same for one word of ASCII. */
void phrase_spell(struct phrase *phrase, const char *word);
void phrase_free(struct phrase *phrase);

#endif
