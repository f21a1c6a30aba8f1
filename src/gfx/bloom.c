#include "gfx/bloom.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "gfx/cell.h"

/* A narrow blur hugs a source, and a wide one carries its light across the page. */
#define WIDE_SHARE 0.45F
/* Fainter light is dropped, so that the glow ends and the cells beyond it cost nothing. */
#define FAINTEST 0.004F

enum { BORDER = 2, WIDE_BLURS = 3, GRIDS = 3 };
enum { NODE_WIDTH = BLOOM_COLS * CELL_WIDTH, NODE_HEIGHT = BLOOM_ROWS * CELL_HEIGHT };

static size_t grid_size(const struct bloom *bloom)
{
	return (size_t)bloom->stride * (size_t)(bloom->down + 2 * BORDER);
}

void bloom_init(struct bloom *bloom, int cols, int rows)
{
	*bloom = (struct bloom){.across = (cols - 1) / BLOOM_COLS + 2,
	                        .down = (rows - 1) / BLOOM_ROWS + 2};
	bloom->stride = bloom->across + 2 * BORDER;
	bloom->storage = xcalloc(GRIDS * grid_size(bloom), sizeof *bloom->storage);
	bloom->nodes = bloom->storage + BORDER * (bloom->stride + 1);
	bloom->wide = bloom->nodes + grid_size(bloom);
	bloom->spare = bloom->wide + grid_size(bloom);
}

void bloom_clear(struct bloom *bloom)
{
	if (bloom->is_lit)
		memset(bloom->storage, 0, grid_size(bloom) * sizeof *bloom->storage);
	bloom->is_lit = false;
}

void bloom_free(struct bloom *bloom)
{
	free(bloom->storage);
}

/* The four nodes round it share its light, so that the glow moves smoothly. */
void bloom_add(struct bloom *bloom, struct vec at, rgba light)
{
	float x = (float)at.x / NODE_WIDTH;
	float y = (float)at.y / NODE_HEIGHT;

	if (!(x >= 0 && y >= 0 && x < (float)(bloom->across - 1) && y < (float)(bloom->down - 1)))
		return;
	rgba *node = bloom_node(bloom, (int)x, (int)y);
	float right = x - (float)(int)x;
	rgba whole = light * (COLOUR_LANES / (BLOOM_COLS * BLOOM_ROWS));
	rgba lower = whole * (y - (float)(int)y);
	rgba upper = whole - lower;

	node[0] += upper * (1 - right);
	node[1] += upper * right;
	node[bloom->stride] += lower * (1 - right);
	node[bloom->stride + 1] += lower * right;
	bloom->is_lit = true;
}

static void blur_along(const struct bloom *bloom, rgba *to, const rgba *from, ptrdiff_t step)
{
	for (int y = 0; y < bloom->down; y++, to += bloom->stride, from += bloom->stride)
		for (int x = 0; x < bloom->across; x++)
			to[x] = from[x] * (6.0F / 16) +
			        (from[x - step] + from[x + step]) * (4.0F / 16) +
			        (from[x - 2 * step] + from[x + 2 * step]) * (1.0F / 16);
}

static void blur(const struct bloom *bloom, rgba *to, const rgba *from)
{
	blur_along(bloom, bloom->spare, from, 1);
	blur_along(bloom, to, bloom->spare, bloom->stride);
}

void bloom_spread(struct bloom *bloom)
{
	blur(bloom, bloom->nodes, bloom->nodes);
	for (int i = 0; i < WIDE_BLURS; i++)
		blur(bloom, bloom->wide, i == 0 ? bloom->nodes : bloom->wide);
	for (ptrdiff_t i = 0; i < bloom->down * bloom->stride; i++) {
		rgba light = floats_between(bloom->nodes[i], bloom->wide[i], WIDE_SHARE);
		float strongest = floats_greatest(light);
		/* Scaled as a whole at either end, so that it keeps its hue. */
		float kept = (float)clamp(strongest - FAINTEST, 0, 1);

		bloom->nodes[i] = kept > 0 ? light * (kept / strongest) : RGBA_NONE;
	}
}

rgba bloom_at(const struct bloom *bloom, struct vec at)
{
	float x = (float)clamp(at.x / NODE_WIDTH, 0, bloom->across - 1);
	float y = (float)clamp(at.y / NODE_HEIGHT, 0, bloom->down - 1);
	const rgba *upper = bloom_node(bloom, (int)x, (int)y);
	const rgba *lower = upper + bloom->stride;
	float right = x - (float)(int)x;

	return floats_between(floats_between(upper[0], upper[1], right),
	                      floats_between(lower[0], lower[1], right), y - (float)(int)y);
}
