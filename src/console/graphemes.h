/* Which code points share a cell, and how wide they are. Nothing is kept that could shift a row. */
#ifndef MOTES_CONSOLE_GRAPHEMES_H
#define MOTES_CONSOLE_GRAPHEMES_H

#include <stdbool.h>

#include "gfx/cell.h"
#include "gfx/clusters.h"

struct grapheme {
	int32_t codes[CLUSTER_MAX_CODES];
	int count;
	int width;       /* 1 or 2; 0 if there is nothing to show, as for a mark with no base */
	bool has_joiner; /* after its last code; kept only if another emoji follows */
};

struct grapheme grapheme_begin(int32_t code);

/* Returns false if the code begins a grapheme of its own. Otherwise it is kept, or dropped. */
bool grapheme_extend(struct grapheme *grapheme, int32_t code);

/* Whether a code is a mark that every terminal adds to the cell before, as we do. */
bool grapheme_is_accent(int32_t code);
uint32_t grapheme_glyph(const struct grapheme *grapheme, struct clusters *clusters);

#endif
