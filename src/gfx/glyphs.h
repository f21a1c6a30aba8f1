/* The characters that stand for patterns of dots and for shades, in each glyph set. */
#ifndef MOTES_GFX_GLYPHS_H
#define MOTES_GFX_GLYPHS_H

#include <stdint.h>

enum glyph_set { GLYPHS_BRAILLE, GLYPHS_BLOCKS, GLYPHS_ASCII, GLYPH_SET_COUNT };

/* The glyph that looks most like these dots. Only no dots give a space. */
uint32_t glyph_for_dots(enum glyph_set set, unsigned dots);

/* The glyph for an even shade, 0 to 255, in the cell at (col, row). */
uint32_t glyph_for_shade(enum glyph_set set, int shade, int col, int row);

/* An even scatter of dots that is fixed to the screen, so that it never shimmers. */
unsigned dots_for_shade(int shade, int col, int row);

/* A regular pattern, the same in every cell, which reads as a flat surface. */
unsigned dots_for_tone(int shade);

/* An ASCII stand-in for any glyph. */
uint32_t glyph_as_ascii(uint32_t glyph);

#endif
