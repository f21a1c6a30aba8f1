/* Draws the built-in letters, with their edges where block glyphs can show them exactly. */
#ifndef MOTES_PAGES_STROKES_H
#define MOTES_PAGES_STROKES_H

#include "gfx/page.h"
#include "pages/alphabet.h"

/* A quadrant is the finest block that can turn a corner. */
enum { GRID_ACROSS = CELL_WIDTH / 2, GRID_DOWN = CELL_HEIGHT / 2 };

/* The measures of one size of letter, in world units. Heights are from edge to edge. */
struct type_size {
	int capital, small, tail;
	int stem, bar; /* the thickness of an upright stroke, and of a level one */
	int gap;       /* between two letters */
	int grid;      /* across, which upright edges keep to */
	double unit;   /* across, of a design */
};

/* Letters look best with their tops and feet between rows, but the smallest cannot afford that. */
int type_size_step(int capital);

/* The height of a capital is a multiple of that step. A `width` under 1 makes letters narrow. */
struct type_size type_size_for(int capital, double width);

/* A letter with up to two accents. */
struct stroked {
	const struct design *letter, *accents[2];
};

/* How far a letter stays from the two sides of its box, in design units, from its foot upwards. */
enum { PROFILE_BANDS = 4 };

struct profile {
	double left[PROFILE_BANDS], right[PROFILE_BANDS];
	bool has_tail, is_tall; /* the second has an accent above the capitals */
};

/* False if the alphabet lacks a part of the character, which is given as its code points. */
bool strokes_find(const int32_t *codes, int count, struct stroked *stroked);
struct profile strokes_profile(const struct stroked *stroked);

/* From its left edge to its right. */
int strokes_width(const struct stroked *stroked, const struct type_size *size);

/* `origin` is at its left edge, on the baseline. */
void strokes_draw(const struct stroked *stroked, const struct type_size *size, struct vec origin,
                  struct page *page, uint64_t pen);

#endif
