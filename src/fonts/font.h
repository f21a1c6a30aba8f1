/* Letters from the font asked for or, where that lacks one, from any other that can draw it. */
#ifndef MOTES_FONTS_FONT_H
#define MOTES_FONTS_FONT_H

#include "fonts/sprite.h"
#include "gfx/clusters.h"

struct font;

struct character {
	uint32_t codes[CLUSTER_MAX_CODES];
	int count;
	bool is_wide, is_italic;
};

/*
 * `name` is a family or a file, and then perhaps a colon and the size in pixels. NULL on failure.
 */
struct font *font_open(const char *name, struct error *error);

/* The same for big letters, which are bold and have a size of their own. */
enum { BIG_FONT_SIZE = 128 };

struct font *font_open_big(const char *name, struct error *error);
void font_close(struct font *font);

/* A cell is twice as high, whatever the font's own lines are, so that circles stay round. */
int font_cell_width(const struct font *font);

/* Draws on an empty stamp. Returns false if no font can. */
bool font_draw(struct font *font, const struct character *character, struct stamp *stamp);

/* Draws code points together, in the first font that has them all. The caller frees the pixels. */
bool font_draw_word(struct font *font, const uint32_t *codes, int count, bool is_wide,
                    struct sprite *sprite);

#endif
