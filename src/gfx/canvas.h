/*
 * What effects draw on, in colour and coverage, over a page of text. There are three ways to draw:
 * dots, for points and lines; surfaces, which have edges; and smooth fields. Cells that nothing
 * touches cost nothing.
 *
 * Dots and surfaces hide a letter if they are nearly opaque. Otherwise, and under any field, it
 * stays legible; to dim it, veil it.
 */
#ifndef MOTES_GFX_CANVAS_H
#define MOTES_GFX_CANVAS_H

#include "gfx/colours.h"
#include "gfx/page.h"
#include "gfx/tones.h"

enum { HIDING_OPACITY = 204, ALL_DOTS = 0xff };

/* All that is drawn in one cell. It has no padding, so that memcmp can tell a change. */
struct patch {
	struct tones tones;
	paint ink;          /* of the dots */
	paint tint;         /* over the letter's own colour */
	uint32_t letter;    /* 1 + the cell of the page that is shown here; 0 for bare paper */
	uint32_t glyph;     /* in place of that letter's; 0 for none */
	uint8_t is_surface; /* the last of its paint was; and not a field */
	uint8_t dots;       /* bit 2y + x */
	uint16_t fade;      /* of the letter, which is hidden at OPAQUE */
};

struct canvas {
	int cols, rows;
	const struct page *page;
	struct colours colours;
	struct patch *patches; /* valid only where touched */
	uint64_t *touched;
	uint32_t *flips; /* for strips */
};

void canvas_init(struct canvas *canvas, const struct page *page);
void canvas_clear(struct canvas *canvas);
void canvas_free(struct canvas *canvas);

/* Takes a letter from its home cell; and shows it at a place, if that is on the canvas. */
void canvas_lift(struct canvas *canvas, uint32_t home);
void canvas_place(struct canvas *canvas, uint32_t home, struct vec at, paint tint, int fade);

/* These take the index of a cell. The functions in shapes.h take world units, and clip. */
void canvas_dots(struct canvas *canvas, size_t cell, unsigned dots, paint ink);
void canvas_surface(struct canvas *canvas, size_t cell, uint32_t mask, paint coat);
void canvas_regions(struct canvas *canvas, size_t cell, const struct region *regions, int count);
void canvas_field(struct canvas *canvas, size_t cell, paint upper, paint lower);

/* Fades the letter, if any. OPAQUE hides it, and faint dots too. */
void canvas_veil(struct canvas *canvas, size_t cell, int fade);

/* Colours the letter; or, if `glyph` is not 0, writes that in its place. */
void canvas_write(struct canvas *canvas, size_t cell, uint32_t glyph, paint tint);

/* Draws the fields, veils and dots of another canvas: one that keeps what changes rarely. */
void canvas_overlay(struct canvas *canvas, const struct canvas *sheet);

/* Thins all that has been drawn: it is as it was at `part` 255, and gone at 0. */
void canvas_thin(struct canvas *canvas, int part);

static inline size_t canvas_index(const struct canvas *canvas, int col, int row)
{
	return (size_t)row * (size_t)canvas->cols + (size_t)col;
}

static inline rgb canvas_role(const struct canvas *canvas, int role)
{
	return colours_role(&canvas->colours, role);
}

/* The bit of the dot at (x, y), counted in dots from the top left of the canvas. */
static inline unsigned dot_bit(int x, int y)
{
	return 1U << ((y & 3) * DOTS_ACROSS + (x & 1));
}

#endif
