/* One character cell: a glyph and the pen it is drawn with. */
#ifndef MOTES_GFX_CELL_H
#define MOTES_GFX_CELL_H

#include <stdbool.h>
#include <stdint.h>

/* A cell in world units, and its braille dots. */
enum { CELL_WIDTH = 8, CELL_HEIGHT = 16, DOT_SIZE = 4, DOTS_ACROSS = 2, DOTS_DOWN = 4 };

/* A glyph is a code point, or a place in a table of clusters, with these flags. */
enum {
	GLYPH_MATTER = 0x110000, /* on a page: a cell of a big letter or a picture */
	GLYPH_CODE = (1 << 28) - 1,
	GLYPH_CLUSTER = 1 << 28,
	GLYPH_WIDE = 1 << 29, /* the left half of two cells */
	GLYPH_TAIL = 1 << 30, /* the right half; it has the same code */
};

/*
 * A pen's colour is the terminal's own, a palette number, or 24 bits. On a page it may also be the
 * theme's quiet colour, or a step along the gradient of the text's colours.
 */
enum { PEN_DEFAULT = -1, PEN_QUIET = 256, PEN_GRADIENT = 512, PEN_RGB = 1 << 24 };
enum { GRADIENT_STEPS = 256 };

/* A pen packs, from the low end, attributes, foreground + 1 and background + 1. 0 is plain. */
enum { PEN_COLOUR_BITS = (1 << 26) - 1, PEN_FG_SHIFT = 8, PEN_BG_SHIFT = 34 };

#define PEN_BG_BITS ((uint64_t)PEN_COLOUR_BITS << PEN_BG_SHIFT)

enum {
	ATTR_BOLD = 1 << 0,
	ATTR_DIM = 1 << 1,
	ATTR_ITALIC = 1 << 2,
	ATTR_UNDERLINE = 1 << 3,
	ATTR_BLINK = 1 << 4,
	ATTR_REVERSE = 1 << 5,
	ATTR_HIDDEN = 1 << 6,
	ATTR_STRIKE = 1 << 7,
	ATTR_ALL = 0xff,
	ATTR_SEEN_ON_BLANK = ATTR_UNDERLINE | ATTR_REVERSE | ATTR_STRIKE,
	ATTR_COUNT = 8,
};

extern const struct attribute {
	uint32_t bit;
	int sgr_on, sgr_off;
	const char *name;
	const char *terminfo;
} attributes[ATTR_COUNT];

/* With no padding, so that memcmp can compare rows. */
struct __attribute__((packed, aligned(4))) cell {
	uint32_t glyph;
	uint64_t pen;
};

#define CELL_EMPTY ((struct cell){' ', 0})

static inline int pen_fg(uint64_t pen)
{
	return (int)(pen >> PEN_FG_SHIFT & PEN_COLOUR_BITS) - 1;
}

static inline int pen_bg(uint64_t pen)
{
	return (int)(pen >> PEN_BG_SHIFT & PEN_COLOUR_BITS) - 1;
}

static inline uint32_t pen_attrs(uint64_t pen)
{
	return pen & ATTR_ALL;
}

static inline uint64_t pen_make(int fg, int bg, uint32_t attrs)
{
	return (uint64_t)(fg + 1) << PEN_FG_SHIFT | (uint64_t)(bg + 1) << PEN_BG_SHIFT | attrs;
}

/* A space keeps only what can be seen of its pen, so that cells which look equal are equal. */
static inline struct cell cell_make(uint32_t glyph, uint64_t pen)
{
	if (glyph == ' ' && (pen & ATTR_SEEN_ON_BLANK) == 0)
		pen &= PEN_BG_BITS;
	return (struct cell){glyph, pen};
}

/* The right half of a wide cell. */
static inline struct cell cell_tail(struct cell wide)
{
	return (struct cell){wide.glyph ^ (GLYPH_WIDE | GLYPH_TAIL), wide.pen};
}

static inline bool cell_equal(struct cell a, struct cell b)
{
	return ((a.pen ^ b.pen) | (a.glyph ^ b.glyph)) == 0;
}

/* The first column from `col` on that differs, or `cols`. Most do not, so it takes four a time. */
static inline int next_difference(const struct cell *old, const struct cell *new, int col, int cols)
{
	while (col + 4 <= cols &&
	       (cell_equal(old[col], new[col]) & cell_equal(old[col + 1], new[col + 1]) &
	        cell_equal(old[col + 2], new[col + 2]) & cell_equal(old[col + 3], new[col + 3])))
		col += 4;
	while (col < cols && cell_equal(old[col], new[col]))
		col++;
	return col;
}

/* Shows nothing but its background, so any foreground can draw it. */
static inline bool cell_is_blank(struct cell cell)
{
	return cell.glyph == ' ' && (cell.pen & ATTR_SEEN_ON_BLANK) == 0;
}

#endif
