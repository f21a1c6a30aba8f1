#include "fit/geometry.h"

enum {
	LOWER_EIGHTH = 0x2581,
	LOWER_SEVEN_EIGHTHS = 0x2587,
	LEFT_SEVEN_EIGHTHS = 0x2589,
	LEFT_EIGHTH = 0x258f,
	UPPER_EIGHTH = 0x2594,
	RIGHT_EIGHTH = 0x2595,
	LOWER_WEDGES = 22, /* then come their opposites, in the same order */
	NO_QUADRANTS = 16,
};

static const uint16_t quadrant_glyphs[] = {' ',    0x2598, 0x259d, 0x2580, 0x2596, 0x258c,
                                           0x259e, 0x259b, 0x2597, 0x259a, 0x2590, 0x259c,
                                           0x2584, 0x2599, 0x259f, 0x2588};

/* The line that each lies below, in halves across and thirds down. */
static const struct wedge {
	uint8_t from_x, from_y, to_x, to_y;
} wedges[LOWER_WEDGES] = {{0, 2, 1, 3}, {0, 2, 2, 3}, {0, 1, 1, 3}, {0, 1, 2, 3}, {0, 0, 1, 3},
                          {0, 1, 1, 0}, {0, 1, 2, 0}, {0, 2, 1, 0}, {0, 2, 2, 0}, {0, 3, 1, 0},
                          {0, 2, 2, 1}, {1, 3, 2, 2}, {0, 3, 2, 2}, {1, 3, 2, 1}, {0, 3, 2, 1},
                          {1, 3, 2, 0}, {1, 0, 2, 1}, {0, 0, 2, 1}, {1, 0, 2, 2}, {0, 0, 2, 2},
                          {1, 0, 2, 3}, {0, 1, 2, 2}};

bool geometry_knows(uint32_t glyph)
{
	return (glyph >= FIRST_BLOCK && glyph < LIGHT_SHADE) ||
	       (glyph > DARK_SHADE && glyph <= LAST_BLOCK) ||
	       (glyph >= FIRST_SEXTANT && glyph <= LAST_WEDGE);
}

static unsigned quadrants_of(uint32_t glyph)
{
	unsigned quadrants = 0;

	while (quadrants < NO_QUADRANTS && quadrant_glyphs[quadrants] != glyph)
		quadrants++;
	return quadrants;
}

/* They count upwards in binary, but leave out the two that are half blocks. */
static unsigned sextants_of(uint32_t glyph)
{
	unsigned number = glyph - FIRST_SEXTANT;

	return number + 1 + number / 20;
}

static bool wedge_covers(uint32_t glyph, double x, double y)
{
	const struct wedge *wedge = &wedges[(glyph - FIRST_WEDGE) % LOWER_WEDGES];
	bool below = (3 * y - wedge->from_y) * (wedge->to_x - wedge->from_x) >
	             (2 * x - wedge->from_x) * (wedge->to_y - wedge->from_y);

	return below == (glyph < FIRST_WEDGE + LOWER_WEDGES);
}

bool geometry_covers(uint32_t glyph, double x, double y)
{
	if (glyph >= FIRST_WEDGE)
		return wedge_covers(glyph, x, y);
	if (glyph >= FIRST_SEXTANT)
		return sextants_of(glyph) >> (2 * (int)(3 * y) + (int)(2 * x)) & 1;
	if (glyph >= LOWER_EIGHTH && glyph <= FULL_BLOCK)
		return 8 * y >= FULL_BLOCK - glyph;
	if (glyph >= LEFT_SEVEN_EIGHTHS && glyph <= LEFT_EIGHTH)
		return 8 * x < LEFT_EIGHTH + 1 - glyph;
	if (glyph == UPPER_EIGHTH || glyph == RIGHT_EIGHTH)
		return glyph == UPPER_EIGHTH ? 8 * y < 1 : 8 * x >= 7;
	return quadrants_of(glyph) >> (2 * (int)(2 * y) + (int)(2 * x)) & 1;
}

uint32_t geometry_opposite(uint32_t glyph)
{
	if (glyph >= FIRST_WEDGE)
		return FIRST_WEDGE + (glyph - FIRST_WEDGE + LOWER_WEDGES) % (2 * LOWER_WEDGES);
	if (glyph >= FIRST_SEXTANT)
		return FIRST_SEXTANT + (FIRST_WEDGE - 1 - glyph);
	if (glyph == LOWER_SEVEN_EIGHTHS || glyph == UPPER_EIGHTH)
		return LOWER_SEVEN_EIGHTHS + UPPER_EIGHTH - glyph;
	if (glyph == LEFT_SEVEN_EIGHTHS || glyph == RIGHT_EIGHTH)
		return LEFT_SEVEN_EIGHTHS + RIGHT_EIGHTH - glyph;
	unsigned quadrants = quadrants_of(glyph);

	return quadrants == NO_QUADRANTS ? 0 : quadrant_glyphs[quadrants ^ 0xf];
}

uint32_t geometry_quadrants(unsigned quadrants)
{
	return quadrant_glyphs[quadrants];
}

uint32_t geometry_braille(unsigned dots)
{
	/* Braille numbers its dots down each side, and the bottom row last. */
	return FIRST_BRAILLE | (dots & 0xe1) | (dots & 0x02) << 2 | (dots & 0x04) >> 1 |
	       (dots & 0x08) << 1 | (dots & 0x10) >> 2;
}
