/*
 * A depth buffer that works on masks, not on samples. Each cell has a list of the fragments of
 * faces that can be seen in it. Most have one, and so cost no more than one sample would.
 */
#ifndef MOTES_GFX_DEPTH_H
#define MOTES_GFX_DEPTH_H

#include "gfx/canvas.h"

/* Nearness is linear on the screen. This is it at the sample (0, 0), and its change a sample. */
struct plane {
	double base, per_x, per_y;
};

struct fragment {
	struct plane plane;
	uint32_t mask; /* those in one list never overlap */
	uint32_t next; /* 0 ends a list */
	uint32_t face;
	rgb colour;
};

/* All zeros is ready to be cleared. */
struct depth_buffer {
	struct fragment *fragments;
	size_t count, capacity;
	uint32_t spare;  /* a list of those that were hidden */
	uint32_t *lists; /* for each cell */
	size_t area;
};

void depth_clear(struct depth_buffer *buffer, size_t area);
void depth_free(struct depth_buffer *buffer);

/* Adds what is nearest of a fragment to the cell at (col, row), whose list is `list`. */
void depth_add(struct depth_buffer *buffer, size_t list, int col, int row,
               const struct fragment *fragment);

/* Draws the fragments as surfaces. */
void depth_draw_faces(const struct depth_buffer *buffer, struct canvas *canvas);

/* Draws dots where one face gives way to another: a wire frame without its hidden lines. */
void depth_draw_edges(const struct depth_buffer *buffer, struct canvas *canvas);

#endif
