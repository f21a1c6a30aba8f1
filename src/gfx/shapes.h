/* Shapes in world units, clipped to the canvas. */
#ifndef MOTES_GFX_SHAPES_H
#define MOTES_GFX_SHAPES_H

#include "gfx/canvas.h"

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

/* Gives the height of a skyline at a place across. */
typedef double shape_skyline(const void *context, double x);

/* A surface that fills all below a skyline, and darkens with depth into `shadow`. */
void shape_ground(struct canvas *canvas, shape_skyline *skyline, const void *context, rgb colour,
                  rgb shadow);

#endif
