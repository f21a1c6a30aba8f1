/*
 * What effects draw on, in continuous colour, over a page of text. There are four ways to draw:
 * surfaces, which have edges; smooth fields; light, which adds up and blooms; and dots, for points
 * and lines. Cells that nothing touches cost nothing.
 *
 * Dots and surfaces hide a letter if they are nearly opaque. Otherwise, and under any field, it
 * stays legible; to dim it, veil it.
 */
#ifndef MOTES_GFX_CANVAS_H
#define MOTES_GFX_CANVAS_H

#include "base/bits.h"
#include "gfx/bloom.h"
#include "gfx/colours.h"
#include "gfx/page.h"
#include "gfx/samples.h"
#include "gfx/sheet.h"

enum { HIDING_OPACITY = 204, HIDING_SAMPLES = SAMPLES / 4, ALL_DOTS = 0xff };

/* All that is drawn in one cell. It has no padding, so that memcmp can tell a change. */
struct patch {
	rgba flat;          /* its colour, while it has one sample */
	rgb light;          /* the bloom that falls on it */
	paint ink;          /* of the dots */
	paint tint;         /* over the letter's own colour */
	uint32_t letter;    /* 1 + the cell of the page that is shown here; 0 for bare paper */
	uint32_t glyph;     /* in place of that letter's; 0 for none */
	uint8_t fade;       /* of the letter, which is hidden at OPAQUE */
	uint8_t dots;       /* bit 2y + x */
	uint8_t is_surface; /* what was painted last has hard edges, as a field has not */
	uint8_t count;      /* of its samples */
	uint32_t mask;      /* of a split: where the second sample is */
	uint32_t first;     /* where they are in the pool, if there are more than one */
};

struct sample_pool {
	rgba *samples;
	size_t count, capacity;
};

struct canvas {
	int cols, rows;
	const struct page *page;
	struct colours colours;
	struct patch *patches; /* valid only where touched */
	uint64_t *touched;
	/*
	 * A patch that came from an overlay, with nothing under or over it, is left in place for
	 * the next picture. So a still overlay costs neither a copy nor a comparison.
	 */
	uint64_t *copied;     /* such patches in this picture */
	uint64_t *was_copied; /* and in the one before */
	uint64_t *unchanged;  /* those that were left in place */
	bool is_painted;      /* with more than letters and dots */
	struct sample_pool pool;
	struct bloom bloom;

	/* Room to work in. */
	uint32_t *flips;           /* for strips */
	struct sample_pool warped; /* what a warp has read */
	struct sheet scratch;      /* for fields, with a level for each dot */
};

void canvas_init(struct canvas *canvas, const struct page *page);
void canvas_clear(struct canvas *canvas);
void canvas_free(struct canvas *canvas);

/* Takes a letter from its home cell; and shows it at a place, if that is on the canvas. */
void canvas_lift(struct canvas *canvas, uint32_t home);
void canvas_place(struct canvas *canvas, uint32_t home, struct vec at, paint tint, int fade);

/* These take the index of a cell. The functions in shapes.h and field.h take world units. */
void canvas_dots(struct canvas *canvas, size_t cell, unsigned dots, paint ink);
void canvas_surface(struct canvas *canvas, size_t cell, uint32_t mask, paint coat);

/* These take a cell's samples, which cover what is there, add to it, or take its place. */
void canvas_field(struct canvas *canvas, size_t cell, const rgba *samples, int count);
void canvas_shine(struct canvas *canvas, size_t cell, const rgba *samples, int count);
void canvas_replace(struct canvas *canvas, size_t cell, const rgba *samples, int count);

/* Fades the letter, if any. OPAQUE hides it, and faint dots too. */
void canvas_veil(struct canvas *canvas, size_t cell, int fade);

/* Colours the letter; or, if `glyph` is not 0, writes that in its place. */
void canvas_write(struct canvas *canvas, size_t cell, uint32_t glyph, paint tint);

/*
 * Draws the fields, veils and dots of another canvas: one that keeps what changes rarely. `redrawn`
 * has the cells that it has changed since the last time. A canvas can take only one such.
 */
void canvas_overlay(struct canvas *canvas, const struct canvas *over, const uint64_t *redrawn);

/* The surfaces, fields and light that have been drawn at a place so far. */
rgba canvas_read(const struct canvas *canvas, struct vec at);

/* Call once all is drawn. It spreads the light that was given to the bloom over the cells. */
void canvas_bloom(struct canvas *canvas);

/* Thins all that has been drawn: it is as it was at `part` 255, and gone at 0. */
void canvas_thin(struct canvas *canvas, int part);

static inline const rgba *patch_samples(const struct patch *patch, const struct sample_pool *pool)
{
	return patch->count == FLAT_SAMPLES ? &patch->flat : pool->samples + patch->first;
}

/* Which of a patch's samples stands at the place of one of the finest. */
static inline int patch_sample_at(const struct patch *patch, int index)
{
	return patch->count == SPLIT_SAMPLES ? (int)(patch->mask >> index & 1)
	                                     : sample_within(patch->count, index, SAMPLES);
}

static inline bool patch_shows_letter(const struct patch *patch)
{
	return patch->fade < OPAQUE &&
	       (patch->dots == 0 || paint_opacity(patch->ink) < HIDING_OPACITY);
}

/* With no paint and no light. */
static inline bool patch_is_bare(const struct patch *patch)
{
	return patch->count == FLAT_SAMPLES && patch->light == 0 && rgba_is_none(patch->flat);
}

static inline rgba patch_mean(const struct patch *patch, const rgba *samples)
{
	if (patch->count != SPLIT_SAMPLES)
		return samples_mean(samples, patch->count);
	return floats_between(samples[0], samples[1], (float)bits_count(patch->mask) / SAMPLES);
}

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
