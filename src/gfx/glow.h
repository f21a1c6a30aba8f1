/* The light that the page itself gives, spread wide: for a halo, or for things to catch. */
#ifndef MOTES_GFX_GLOW_H
#define MOTES_GFX_GLOW_H

#include "gfx/canvas.h"

/* All zeros is ready. */
struct glow {
	struct bloom bloom;
	struct colours colours;
	uint64_t page_version;
	int cols, rows;
};

/* Follows the canvas's page and colours. Returns whether it has changed. */
bool glow_update(struct glow *glow, const struct canvas *canvas);
void glow_free(struct glow *glow);

/* The mean light of one cell of the page, before it is spread. */
rgba glow_of_cell(const struct canvas *canvas, size_t cell);

/* It has no opacity. Amid solid matter it nears that matter's own light. */
static inline rgba glow_at(const struct glow *glow, struct vec at)
{
	return bloom_at(&glow->bloom, at);
}

#endif
