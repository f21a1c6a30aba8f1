/* The shapes of the glyphs that are pure geometry: blocks, sextants and wedges. */
#ifndef MOTES_FIT_GEOMETRY_H
#define MOTES_FIT_GEOMETRY_H

#include <stdbool.h>
#include <stdint.h>

enum {
	FIRST_BLOCK = 0x2580,
	FULL_BLOCK = 0x2588,
	LIGHT_SHADE = 0x2591,
	MEDIUM_SHADE = 0x2592,
	DARK_SHADE = 0x2593,
	LAST_BLOCK = 0x259f,
	FIRST_BRAILLE = 0x2800,
	FIRST_SEXTANT = 0x1fb00,
	FIRST_WEDGE = 0x1fb3c,
	LAST_WEDGE = 0x1fb67,
};

bool geometry_knows(uint32_t glyph);

/* Whether such a glyph covers a point of its cell, where x and y run from 0 up to 1. */
bool geometry_covers(uint32_t glyph, double x, double y);

/* The glyph that covers just what this one does not; 0 if Unicode has none. */
uint32_t geometry_opposite(uint32_t glyph);

/* The glyph for quadrants or for dots, which are given as bit 2y + x. */
uint32_t geometry_quadrants(unsigned quadrants);
uint32_t geometry_braille(unsigned dots);

#endif
