/*
 * The glow round whatever shines. Its light is gathered on a coarse grid and blurred there, so the
 * cost does not depend on how far it reaches.
 */
#ifndef MOTES_GFX_BLOOM_H
#define MOTES_GFX_BLOOM_H

#include "gfx/rgba.h"

/* The cells from one node of the grid to the next. The first node is at the top left corner. */
enum { BLOOM_COLS = 4, BLOOM_ROWS = 2 };

struct bloom {
	int across, down;
	ptrdiff_t stride;
	rgba *nodes, *wide, *spare; /* each is the first node of a grid that has a dark border */
	rgba *storage;
	bool is_lit;
};

void bloom_init(struct bloom *bloom, int cols, int rows);
void bloom_clear(struct bloom *bloom);
void bloom_free(struct bloom *bloom);

/* Adds a source as large as a cell, at a place in world units. One off the screen is left out. */
void bloom_add(struct bloom *bloom, struct vec at, rgba light);

/* Blurs what was added. The nodes then hold the light that falls at each, up to 1. */
void bloom_spread(struct bloom *bloom);

/* That light at any place. Beyond the screen it is as at the nearest side. */
rgba bloom_at(const struct bloom *bloom, struct vec at);

static inline rgba *bloom_node(const struct bloom *bloom, int x, int y)
{
	return bloom->nodes + y * bloom->stride + x;
}

#endif
