/* Letters as coverage, from the font asked for or, where that lacks one, any other that has it. */
#ifndef MOTES_OUTPUT_PICTURES_FONT_H
#define MOTES_OUTPUT_PICTURES_FONT_H

#include <stdint.h>

#include "base/error.h"

struct font;

/* A glyph's pixels, row by row, 0 to 255. */
struct stamp {
	int width, height;
	uint8_t *cover;
};

/* `name` is NAME[:SIZE], with the size in pixels. NULL on failure. */
struct font *font_open(const char *name, struct error *error);
void font_close(struct font *font);

/* A cell is twice as high, whatever the font's own lines are, so that circles stay round. */
int font_cell_width(const struct font *font);

/* Adds a character with its origin at `x`, and returns its advance; or -1 if no font has it. */
int font_draw(struct font *font, int32_t code, int x, struct stamp stamp);

#endif
