/* Shapes in world units, clipped to the canvas. */
#ifndef MOTES_GFX_SHAPES_H
#define MOTES_GFX_SHAPES_H

#include "gfx/canvas.h"

/* A rectangle of cells, both ends included. Empty when a first is past its last. */
struct cell_box {
	int first_col, last_col, first_row, last_row;
};

/* The cells of a page that come within `reach` of the box around two points. */
struct cell_box cells_near(const struct page *page, struct vec from, struct vec to, double reach);

void shape_dot(struct canvas *canvas, struct vec at, paint ink);
void shape_line(struct canvas *canvas, struct vec from, struct vec to, paint ink);
void shape_disc(struct canvas *canvas, struct vec centre, double radius, paint ink,
                enum ink_kind kind);

/* A small picture, up to 8 dots each way: a byte a row from the top, lowest bit leftmost. */
struct sprite {
	enum ink_kind kind;
	int size;
	uint8_t rows[8];
};

void shape_sprite(struct canvas *canvas, struct vec centre, const struct sprite *sprite, paint ink);

#endif
