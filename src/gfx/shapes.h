/* Shapes in world units, clipped to the canvas. */
#ifndef MOTES_GFX_SHAPES_H
#define MOTES_GFX_SHAPES_H

#include "gfx/canvas.h"
#include "gfx/ramp.h"

/* A rectangle of cells, both ends included. Empty when a first is past its last. */
struct cell_box {
	int first_col, last_col, first_row, last_row;
};

/* The cells of a page that come within `reach` of the box around two points. */
struct cell_box cells_near(const struct page *page, struct vec from, struct vec to, double reach);

/* These are drawn in dots. */
void shape_dot(struct canvas *canvas, struct vec at, paint ink);
void shape_line(struct canvas *canvas, struct vec from, struct vec to, paint ink);

/* A small picture, up to 8 dots each way: a byte a row from the top, lowest bit leftmost. */
struct sprite {
	int size;
	uint8_t rows[8];
};

void shape_sprite(struct canvas *canvas, struct vec centre, const struct sprite *sprite, paint ink);

/* A surface; or a dot, if it is too small for one. */
void shape_disc(struct canvas *canvas, struct vec centre, double radius, paint coat);

/* A field has a value for each half of a cell: a square spot. */
enum { SPOT_SIZE = CELL_WIDTH };

static inline struct vec spot_centre(int x, int y)
{
	return (struct vec){(x + 0.5) * SPOT_SIZE, (y + 0.5) * SPOT_SIZE};
}

/* A round field, whose level falls from `level` at the centre to 0 at the radius. */
void shape_glow(struct canvas *canvas, struct vec centre, double radius, const struct ramp *ramp,
                double level);

#endif
