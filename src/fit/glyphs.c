#include "fit/glyphs.h"

#include <utf8proc.h>

#include "base/bits.h"
#include "fit/geometry.h"
#include "gfx/cell.h"

#define DOT_COVER 0.04

static uint32_t quadrants_for(unsigned dots)
{
	unsigned either = dots | dots >> 2;

	return geometry_quadrants((either & 0x03) | (either >> 2 & 0x0c));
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
		if (bits_count(likenesses[i].dots ^ dots) <
		    bits_count(likenesses[best].dots ^ dots))
			best = i;
	return (uint32_t)likenesses[best].glyph;
}

static const uint16_t block_ramp[] = {' ', LIGHT_SHADE, MEDIUM_SHADE, DARK_SHADE, FULL_BLOCK};
static const uint16_t ascii_ramp[] = {' ', '.', ':', '-', '=', '+', '*', '#', '%', '@'};

/* clang-format off */
#define DOTS(count) {0, count, (count) * DOT_COVER}
#define BLOCK_SHADES {LIGHT_SHADE, 0, 0.25}, {MEDIUM_SHADE, 0, 0.5}, {DARK_SHADE, 0, 0.75}
#define RAMP(glyphs) .ramp = (glyphs), .ramp_top = COUNT_OF(glyphs) - 1

const struct glyph_table glyph_tables[GLYPH_SET_COUNT] = {
	[GLYPHS_BRAILLE] = {.for_dots = geometry_braille, .least_on_fill = 2,
	                    .shades = {DOTS(1), DOTS(2), DOTS(4), DOTS(6), DOTS(8)}},
	[GLYPHS_BLOCKS]  = {.for_dots = quadrants_for, .last_shape = LAST_BLOCK,
	                    .shades = {BLOCK_SHADES},
	                    RAMP(block_ramp), .colourless = GLYPHS_BLOCKS},
	[GLYPHS_ASCII]   = {.for_dots = ascii_for, .least_on_fill = 8,
	                    .shades = {{'.', 0, 0.04}, {':', 0, 0.08}, {'+', 0, 0.16}, {'#', 0, 0.32}},
	                    RAMP(ascii_ramp), .colourless = GLYPHS_ASCII},
	[GLYPHS_MIXED]   = {.for_dots = geometry_braille, .last_shape = LAST_BLOCK,
	                    .shades = {BLOCK_SHADES}},
	[GLYPHS_MOSAIC]  = {.for_dots = geometry_braille, .last_shape = LAST_WEDGE,
	                    .shades = {BLOCK_SHADES}},
};
/* clang-format on */

/* A threshold from the R2 sequence, whose neighbouring values lie far apart. */
static inline int threshold_at(int x, int y)
{
	return (int)(((uint32_t)x * 0xc13fa9a9U + (uint32_t)y * 0x91e10da5U) >> 24);
}

unsigned dots_scattered(int shade, int col, int row)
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

unsigned dots_regular(int count)
{
	static const uint8_t patterns[] = {0x00, 0x04, 0x84, 0x94, 0x66, 0x76, 0x77, 0xf7, 0xff};

	return patterns[count];
}

unsigned dots_of_mask(uint32_t mask)
{
	unsigned dots = 0;

	for (int dot = 0; dot < DOTS_ACROSS * DOTS_DOWN; dot++)
		dots |= (unsigned)(bits_count(mask >> (dot / 2 * 8 + dot % 2 * 2) & 0x33) >= 2)
		        << dot;
	return dots;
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
