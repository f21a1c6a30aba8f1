/* Letters from the font asked for or, where that lacks one, from any other that can draw it. */
#ifndef MOTES_OUTPUT_PICTURES_FONT_H
#define MOTES_OUTPUT_PICTURES_FONT_H

#include "gfx/clusters.h"
#include "output/pictures/stamp.h"

struct font;

struct character {
	uint32_t codes[CLUSTER_MAX_CODES];
	int count;
	bool is_wide, is_italic;
};

/* `name` is a family or a file, and then perhaps a colon and the size in pixels. NULL on failure.
 */
struct font *font_open(const char *name, struct error *error);
void font_close(struct font *font);

/* A cell is twice as high, whatever the font's own lines are, so that circles stay round. */
int font_cell_width(const struct font *font);

/* Draws on an empty stamp. Returns false if no font can. */
bool font_draw(struct font *font, const struct character *character, struct stamp *stamp);

#endif
