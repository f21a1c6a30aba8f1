/*
 * What effects draw on, in continuous colour, over a page of text. There are four ways to draw:
 * surfaces, which have edges; smooth fields; light, which adds up and blooms; and dots, for points
 * and lines. Cells that nothing touches cost nothing.
 *
 * Dots and surfaces hide a letter if they are nearly opaque. Otherwise, and under any field, it
 * stays legible; to dim it, veil it. The page's matter is on the canvas from the start: fields go
 * behind it, and all else in front.
 */
#ifndef MOTES_GFX_CANVAS_H
#define MOTES_GFX_CANVAS_H

#include "gfx/bloom.h"
#include "gfx/colours.h"
#include "gfx/page.h"
#include "gfx/patch.h"
#include "gfx/sheet.h"

struct canvas {
	int cols, rows;
	const struct page *page;
	bool has_scenery; /* the effect that is drawing is to add the moving parts of its own */
	bool is_overlay;  /* it is for laying over another, so the page's matter is not on it */
	struct colours colours;
	struct patch *patches; /* valid only where touched */
	uint64_t *touched;
	/*
	 * A patch that came from an overlay, with nothing under or over it, is left in place for
	 * the next picture. So a still overlay costs neither a copy nor a comparison.
	 */
	uint64_t *copied;     /* such patches in this picture */
	uint64_t *was_copied; /* and in the one before */
	const struct canvas *copied_from, *was_copied_from;
	uint64_t *unchanged; /* those that were left in place */
	bool is_painted;     /* with more than letters and dots */
	struct sample_pool pool;
	struct bloom bloom;

	/* Room to work in. */
	uint32_t *flips;                  /* for strips */
	struct sample_pool warped;        /* what a warp has read, */
	struct warped_cell *warped_cells; /* and where that is to go */
	size_t warped_capacity;
	struct sheet scratch; /* for fields, with a level for each dot */
};

void canvas_init(struct canvas *canvas, const struct page *page);
void canvas_clear(struct canvas *canvas);
void canvas_free(struct canvas *canvas);

/*
 * Takes a letter or matter from its home cell; and shows a letter at a place, if that is on the
 * canvas.
 */
void canvas_lift(struct canvas *canvas, uint32_t home);
void canvas_place(struct canvas *canvas, uint32_t home, struct vec at, paint tint, int fade);

/* These take the index of a cell. The functions in shapes.h and field.h take world units. */
void canvas_dots(struct canvas *canvas, size_t cell, unsigned dots, paint ink);
void canvas_surface(struct canvas *canvas, size_t cell, uint32_t mask, paint coat);

/* Lays moving matter over what is there. Only the finest samples that are in the mask are read. */
void canvas_matter(struct canvas *canvas, size_t cell, const rgba *samples, uint32_t mask);

/* These take a cell's samples, which cover what is there, or add to it. */
void canvas_field(struct canvas *canvas, size_t cell, const rgba *samples, int count);
void canvas_shine(struct canvas *canvas, size_t cell, const rgba *samples, int count);

/*
 * Coloured glass: within the mask, what is there is multiplied by the filter. The samples add to
 * all.
 */
void canvas_glaze(struct canvas *canvas, size_t cell, const rgba *samples, int count, uint32_t mask,
                  floats filter);

/* These take the place of what is there. `matter` has the finest samples that are matter. */
void canvas_replace(struct canvas *canvas, size_t cell, const rgba *samples, int count,
                    uint32_t matter);

/* Fades the letter, if any. OPAQUE hides it, and faint dots too. */
void canvas_veil(struct canvas *canvas, size_t cell, int fade);

/* Colours the letter; or, if `glyph` is not 0, writes that in its place. */
void canvas_write(struct canvas *canvas, size_t cell, uint32_t glyph, paint tint);

/*
 * Draws the fields, veils and dots of another canvas: one that keeps what changes rarely. `redrawn`
 * has the cells that it has changed since the last time. Only the first on a canvas is nearly free.
 */
void canvas_overlay(struct canvas *canvas, const struct canvas *over, const uint64_t *redrawn);

struct reading {
	rgba colour;
	bool is_matter;
	bool has_matter; /* its cell has some */
};

/* The matter, surfaces, fields and light that are at a place so far. */
struct reading canvas_read(struct canvas *canvas, struct vec at);

/* Call once all is drawn. It spreads the light that was given to the bloom over the cells. */
void canvas_bloom(struct canvas *canvas);

/* Thins all that has been drawn: it is as it was at `part` 255, and at 0 only the page is left. */
void canvas_thin(struct canvas *canvas, int part);

static inline size_t canvas_index(const struct canvas *canvas, int col, int row)
{
	return (size_t)row * (size_t)canvas->cols + (size_t)col;
}

static inline bool canvas_is_light(const struct canvas *canvas)
{
	return rgb_luma(canvas->colours.backdrop) > 127;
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
