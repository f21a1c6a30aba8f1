/*
 * What effects draw on. Each cell holds a character of the page, a wash that fills it and up to
 * eight dots of ink, all still in RGB and opacity. Cells that nothing touches cost nothing.
 */
#ifndef MOTES_GFX_CANVAS_H
#define MOTES_GFX_CANVAS_H

#include "base/bits.h"
#include "base/colour.h"
#include "gfx/page.h"

/* A colour with its opacity, 0 to 255, in the top byte. */
typedef uint32_t paint;

enum {
	OPAQUE = 255,
	VEIL_HIDES = 153, /* a veil of opacity 0.6 hides what is under it */
	ALL_DOTS = 0xff,
};

enum ink_kind {
	INK_NONE,
	INK_GRAIN,  /* the texture of a veil */
	INK_VEILED, /* the shadow of something behind a veil */
	INK_FAINT,  /* lets the text under it show */
	INK_GLASS,  /* tints the text under it */
	INK_LINE,   /* replaces the text under it */
	INK_SOLID,  /* part of a filled surface */
};

enum wash_kind {
	WASH_NONE,
	WASH_GLOW, /* light behind the text */
	WASH_VEIL, /* a film over everything so far */
	WASH_SOLID,
};

struct patch {
	uint32_t character; /* 1 + the cell of the page that shows here; 0 for none */
	paint wash;
	paint ink;
	uint8_t dots; /* bit 2y + x */
	uint8_t ink_kind;
	uint8_t wash_kind;
	uint8_t fade; /* opacity of the veils over the character */
};

struct canvas {
	int cols, rows;
	const struct page *page;
	struct patch *patches; /* valid only where touched */
	uint64_t *touched;
	struct buffer scratch; /* for shapes that need working memory, since draw is const */
};

void canvas_init(struct canvas *canvas, const struct page *page);
void canvas_clear(struct canvas *canvas);
void canvas_free(struct canvas *canvas);

/* Takes a character from its home cell, and puts it in a cell. The last in reading order shows. */
void canvas_lift(struct canvas *canvas, uint32_t home);
void canvas_place(struct canvas *canvas, uint32_t home, struct vec at);

/* These take a cell that is on the canvas. The functions in shapes.h clip. */
void canvas_ink(struct canvas *canvas, int col, int row, uint8_t dots, paint ink,
                enum ink_kind kind);
void canvas_glow(struct canvas *canvas, int col, int row, paint glow);
void canvas_fill(struct canvas *canvas, int col, int row, rgb colour, uint8_t dots, rgb dot_colour);

/* Lays a veil over the whole canvas, given an opacity and dots of grain for each cell. */
void canvas_veil(struct canvas *canvas, rgb colour, const uint8_t *opacity, const uint8_t *grain);

static inline paint paint_make(rgb colour, double opacity)
{
	return (paint)(clamp(opacity, 0, 1) * OPAQUE + 0.5) << 24 | colour;
}

static inline rgb paint_colour(paint coat)
{
	return coat & RGB_WHITE;
}

static inline int paint_opacity(paint coat)
{
	return (int)(coat >> 24);
}

/* The bit of the dot at (x, y), counted in dots from the top left of the canvas. */
static inline uint8_t dot_bit(int x, int y)
{
	return (uint8_t)(1 << ((y & 3) * DOTS_ACROSS + (x & 1)));
}

#endif
