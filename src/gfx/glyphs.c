#include "gfx/glyphs.h"

#include <utf8proc.h>

#include "base/bits.h"
#include "base/maths.h"
#include "gfx/cell.h"

enum { BRAILLE_BASE = 0x2800 };

static uint32_t braille_for(unsigned dots)
{
	/* Braille numbers its dots down each side, and the bottom row last. */
	return BRAILLE_BASE | (dots & 0xe1) | (dots & 0x02) << 2 | (dots & 0x04) >> 1 |
	       (dots & 0x08) << 1 | (dots & 0x10) >> 2;
}

static uint32_t block_for(unsigned dots)
{
	static const uint16_t quadrants[] = {' ',    0x2598, 0x259d, 0x2580, 0x2596, 0x258c,
	                                     0x259e, 0x259b, 0x2597, 0x259a, 0x2590, 0x259c,
	                                     0x2584, 0x2599, 0x259f, 0x2588};
	unsigned either = dots | dots >> 2;

	return quadrants[(either & 0x03) | (either >> 2 & 0x0c)];
}

static uint32_t ascii_for(unsigned dots)
{
	static const struct {
		uint8_t dots;
		char glyph;
	} likenesses[] = {
		{0x01, '`'}, {0x02, '\''}, {0x05, '\''}, {0x0a, '\''}, {0x04, '.'}, {0x08, '.'},
		{0x10, '.'}, {0x20, '.'},  {0x40, '.'},  {0x80, '.'},  {0x50, ','}, {0xa0, ','},
		{0x14, ':'}, {0x28, ':'},  {0x55, '|'},  {0xaa, '|'},  {0x15, '|'}, {0x2a, '|'},
		{0x54, '|'}, {0xa8, '|'},  {0x03, '"'},  {0x0f, '"'},  {0x0c, '-'}, {0x30, '-'},
		{0xc0, '_'}, {0x3c, '*'},  {0xf0, 'o'},  {0xfc, 'a'},  {0x3f, '*'}, {0xa5, '\\'},
		{0x5a, '/'}, {0xf5, 'b'},  {0xfa, 'd'},  {0x5f, 'P'},  {0xaf, 'Y'}, {0xff, '@'}};
	size_t best = 0;

	for (size_t i = 1; i < COUNT_OF(likenesses); i++)
		if (bits_in_byte(likenesses[i].dots ^ dots) <
		    bits_in_byte(likenesses[best].dots ^ dots))
			best = i;
	return (uint32_t)likenesses[best].glyph;
}

uint32_t glyph_for_dots(enum glyph_set set, unsigned dots)
{
	if (dots == 0)
		return ' ';
	if (set == GLYPHS_BRAILLE)
		return braille_for(dots);
	return set == GLYPHS_BLOCKS ? block_for(dots) : ascii_for(dots);
}

/* A threshold from the R2 sequence, whose neighbouring values lie far apart. */
static inline int threshold_at(int x, int y)
{
	return (int)(((uint32_t)x * 0xc13fa9a9U + (uint32_t)y * 0x91e10da5U) >> 24);
}

unsigned dots_for_shade(int shade, int col, int row)
{
	unsigned dots = 0;

	shade += shade >> 7;
	for (int y = 0; y < DOTS_DOWN; y++) {
		unsigned left = threshold_at(col * DOTS_ACROSS, row * DOTS_DOWN + y) < shade;
		unsigned right = threshold_at(col * DOTS_ACROSS + 1, row * DOTS_DOWN + y) < shade;

		dots |= (left | right << 1) << (y * DOTS_ACROSS);
	}
	return dots;
}

unsigned dots_for_tone(int shade)
{
	static const uint8_t patterns[] = {0x00, 0x04, 0x84, 0x94, 0x66, 0x76, 0x77, 0xf7, 0xff};

	return patterns[(shade * 8 + 128) / 256];
}

uint32_t glyph_for_shade(enum glyph_set set, int shade, int col, int row)
{
	static const uint16_t blocks[] = {' ', 0x2591, 0x2592, 0x2593, 0x2588};
	static const char letters[] = " .:-=+*#%@";

	if (set == GLYPHS_BRAILLE)
		return glyph_for_dots(set, dots_for_shade(shade, col, row));
	if (set == GLYPHS_BLOCKS)
		return blocks[(shade * 4 + 128) / 256];
	return (uint32_t)letters[(shade * 9 + 128) / 256];
}

uint32_t glyph_as_ascii(uint32_t glyph)
{
	utf8proc_int32_t parts[4];

	if (glyph < 0x80)
		return glyph;
	if (glyph > GLYPH_CODE)
		return '?';
	utf8proc_ssize_t count =
		utf8proc_decompose_char((utf8proc_int32_t)glyph, parts, COUNT_OF(parts),
	                                UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_LUMP, NULL);

	if (count > 0 && count <= (utf8proc_ssize_t)COUNT_OF(parts) && parts[0] >= ' ' &&
	    parts[0] < 0x7f)
		return (uint32_t)parts[0];
	return '?';
}
