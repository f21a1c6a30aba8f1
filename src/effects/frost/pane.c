#include "effects/frost/pane.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "base/noise.h"
#include "effects/frost/ferns.h"
#include "effects/frost/haze.h"
#include "gfx/shapes.h"

enum { HIDES_TEXT = 153, FERNS_SHOW = 120, ICE_STEPS = 28 }; /* opacities of 255, and a count */

struct pane {
	uint64_t seed;
	size_t area;
	uint8_t (*opacities)[2];
	uint64_t *stale;
	bool is_frosted;

	/* Made when frost first shows, so that the first frame does not wait for them. */
	struct canvas sheet;
	uint8_t (*thicknesses)[2];
	uint8_t *ferns;
	struct haze haze;
	uint64_t page_version;
};

struct pane *pane_create(const struct page *page, uint64_t seed)
{
	struct pane *pane = xcalloc(1, sizeof *pane);

	pane->seed = seed;
	pane->area = grid_area(&page->grid);
	pane->opacities = xcalloc(pane->area, sizeof *pane->opacities);
	pane->stale = xcalloc(bits_words(pane->area), sizeof *pane->stale);
	return pane;
}

void pane_destroy(struct pane *pane)
{
	canvas_free(&pane->sheet);
	haze_free(&pane->haze);
	free(pane->opacities);
	free(pane->stale);
	free(pane->thicknesses);
	free(pane->ferns);
	free(pane);
}

void pane_set(struct pane *pane, size_t cell, int half, int opacity)
{
	if (pane->opacities[cell][half] == opacity)
		return;
	pane->opacities[cell][half] = (uint8_t)opacity;
	pane->is_frosted = true;
	bits_add(pane->stale, cell);
}

int pane_opacity(const struct pane *pane, size_t cell, int half)
{
	return pane->opacities[cell][half];
}

static uint8_t thickness_at(const struct pane *pane, struct vec at)
{
	struct vec size = {pane->sheet.cols * CELL_WIDTH, pane->sheet.rows * CELL_HEIGHT};
	double across = 2 * at.x / size.x - 1;
	double down = 2 * at.y / size.y - 1;
	double inner = (1 - across * across) * (1 - down * down);
	double cloud = noise_at(pane->seed, at.x / 150, at.y / 150) +
	               0.45 * noise_at(pane->seed + 1, at.x / 55, at.y / 55);

	return (uint8_t)(255 * clamp(0.36 + 0.46 * (1 - inner) * (1 - inner) + 0.17 * cloud, 0, 1));
}

static void prepare(struct pane *pane, const struct page *page)
{
	canvas_init(&pane->sheet, page);
	pane->ferns = ferns_grow(page->grid.cols, page->grid.rows, pane->seed);
	pane->thicknesses = xcalloc(pane->area, sizeof *pane->thicknesses);
	for (int y = 0; y < 2 * page->grid.rows; y++)
		for (int x = 0; x < page->grid.cols; x++)
			pane->thicknesses[grid_index(&page->grid, x, y / 2)][y % 2] =
				thickness_at(pane, spot_centre(x, y));
}

static void redraw_cell(struct pane *pane, size_t cell, const struct ramp *ice, rgb fern_colour)
{
	const uint8_t *opacity = pane->opacities[cell];
	int mean = (opacity[0] + opacity[1]) / 2;
	paint behind = paint_thin(haze_at(&pane->haze, cell), mean >= HIDES_TEXT ? OPAQUE : 0);
	paint halves[2];

	bits_remove(pane->sheet.touched, cell);
	for (size_t half = 0; half < 2; half++) {
		halves[half] = ramp_at(ice, opacity[half] * pane->thicknesses[cell][half] /
		                                    (EVEN_OPACITY * 255 * 255));
		halves[half] = paint_over(behind, halves[half]);
	}
	canvas_field(&pane->sheet, cell, halves[0], halves[1]);
	canvas_veil(&pane->sheet, cell, mean >= HIDES_TEXT ? OPAQUE : mean / 32 * 48);
	if (mean >= FERNS_SHOW && pane->ferns[cell] != 0)
		canvas_dots(&pane->sheet, cell, pane->ferns[cell], paint_with(fern_colour, 190));
}

void pane_draw(struct pane *pane, struct canvas *canvas)
{
	rgb ice = canvas_role(canvas, ROLE_ICE);
	bool recoloured =
		memcmp(&pane->sheet.colours, &canvas->colours, sizeof canvas->colours) != 0;
	struct ramp ramp =
		ramp_make(ICE_STEPS, (const struct stop[]){{0, rgb_deepen(ice, 3), 0},
	                                                   {0.45, rgb_deepen(ice, 3), 0.45},
	                                                   {0.75, rgb_deepen(ice, 1), 0.72},
	                                                   {1, ice, 0.93}});

	if (!pane->is_frosted)
		return;
	if (pane->ferns == NULL)
		prepare(pane, canvas->page);
	pane->sheet.colours = canvas->colours;
	if (recoloured || pane->page_version != canvas->page->version)
		haze_update(&pane->haze, canvas, pane->stale);
	pane->page_version = canvas->page->version;
	for (size_t cell = 0; recoloured && cell < pane->area; cell++)
		bits_add(pane->stale, cell);
	BITS_FOR_EACH (cell, pane->stale, pane->area)
		redraw_cell(pane, cell, &ramp, rgb_blend(ice, RGB_WHITE, 200));
	bits_clear(pane->stale, pane->area);
	canvas_overlay(canvas, &pane->sheet);
}
