#include "effects/frost/pane.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "base/noise.h"
#include "effects/frost/ferns.h"
#include "effects/frost/haze.h"
#include "gfx/field.h"

enum { HIDES_TEXT = 153, FERNS_SHOW = 120 }; /* opacities of 255 */
enum { SPARE_SAMPLES = 4 };                  /* for each cell */

struct pane {
	uint64_t seed;
	size_t area;
	uint8_t (*opacities)[2];
	uint64_t *stale, *redrawn;
	bool is_frosted;

	/* Made when frost first shows, so that the first frame does not wait for them. */
	struct canvas glass;
	size_t fresh_count;     /* of its samples, when it was last drawn whole */
	struct sheet thickness; /* that the ice has where it has evened out */
	struct sheet ice;       /* that it has now */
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
	pane->redrawn = xcalloc(bits_words(pane->area), sizeof *pane->redrawn);
	return pane;
}

void pane_destroy(struct pane *pane)
{
	canvas_free(&pane->glass);
	haze_free(&pane->haze);
	free(pane->opacities);
	free(pane->stale);
	free(pane->redrawn);
	sheet_free(&pane->thickness);
	sheet_free(&pane->ice);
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

static float thickness_at(const struct pane *pane, struct vec at)
{
	struct vec size = {pane->glass.cols * CELL_WIDTH, pane->glass.rows * CELL_HEIGHT};
	double across = 2 * at.x / size.x - 1;
	double down = 2 * at.y / size.y - 1;
	double inner = (1 - across * across) * (1 - down * down);
	double cloud = noise_at(pane->seed, at.x / 150, at.y / 150) +
	               0.45 * noise_at(pane->seed + 1, at.x / 55, at.y / 55);

	return (float)clamp(0.36 + 0.46 * (1 - inner) * (1 - inner) + 0.17 * cloud, 0, 1);
}

static void prepare(struct pane *pane, const struct page *page)
{
	canvas_init(&pane->glass, page);
	pane->glass.is_overlay = true;
	pane->ferns = ferns_grow(page->grid.cols, page->grid.rows, pane->seed);
	sheet_fit(&pane->thickness, page, SPOT_SIZE);
	sheet_fit(&pane->ice, page, SPOT_SIZE);
	for (int y = 0; y < pane->thickness.down; y++)
		for (int x = 0; x < pane->thickness.across; x++)
			sheet_row(&pane->thickness, y)[x] = thickness_at(pane, spot_centre(x, y));
}

/*
 * Brings the ice up to date, and marks the cells that show it: the stale ones and their neighbours.
 */
static void update_ice(struct pane *pane)
{
	BITS_FOR_EACH (cell, pane->stale, pane->area) {
		div_t place = div((int)cell, pane->glass.cols);
		struct vec centre = cell_centre(place.rem, place.quot);
		struct cell_box near = cells_near(pane->glass.page, centre, centre, CELL_WIDTH + 1);

		for (int half = 0; half < 2; half++)
			sheet_row(&pane->ice, 2 * place.quot + half)[place.rem] =
				sheet_row(&pane->thickness, 2 * place.quot + half)[place.rem] *
				(float)(pane->opacities[cell][half] / (EVEN_OPACITY * OPAQUE));
		for (int row = near.first_row; row <= near.last_row; row++)
			for (int col = near.first_col; col <= near.last_col; col++)
				bits_add(pane->redrawn, canvas_index(&pane->glass, col, row));
	}
	bits_clear(pane->stale, pane->area);
	sheet_extend(&pane->ice);
}

static int mean_opacity(const struct pane *pane, size_t cell)
{
	return (pane->opacities[cell][0] + pane->opacities[cell][1]) / 2;
}

/* As the letters fade, their haze takes over. */
static void draw_haze(struct pane *pane, int col, int row)
{
	size_t cell = canvas_index(&pane->glass, col, row);
	float part = (float)min_int(mean_opacity(pane, cell), HIDES_TEXT) / HIDES_TEXT;
	rgba haze = haze_at(&pane->haze, col, row) * (part * part);

	bits_remove(pane->glass.touched, cell);
	if (!rgba_is_none(haze))
		canvas_field(&pane->glass, cell, &haze, FLAT_SAMPLES);
}

static void finish_cell(struct pane *pane, size_t cell, paint fern_ink)
{
	int opacity = mean_opacity(pane, cell);

	/* What is wiped is quite clear, whatever its neighbours have. */
	if (opacity == 0)
		bits_remove(pane->glass.touched, cell);
	canvas_veil(&pane->glass, cell, opacity >= HIDES_TEXT ? OPAQUE : opacity * 4 / 3);
	if (opacity >= FERNS_SHOW && pane->ferns[cell] != 0)
		canvas_dots(&pane->glass, cell, pane->ferns[cell], fern_ink);
}

static void redraw(struct pane *pane)
{
	rgb ice = canvas_role(&pane->glass, ROLE_ICE);
	paint fern_ink = paint_with(rgb_blend(ice, RGB_WHITE, 200), 190);
	struct ramp ramp;

	ramp_init(&ramp, (const struct stop[]){{0, rgb_deepen(ice, 2), 0},
	                                       {0.45, rgb_deepen(ice, 2), 0.66},
	                                       {0.75, rgb_deepen(ice, 1), 0.8},
	                                       {1, ice, 0.93}});
	update_ice(pane);
	for (size_t cell = 0; (cell = bits_next(pane->redrawn, cell, pane->area)) < pane->area;) {
		div_t place = div((int)cell, pane->glass.cols);
		struct cell_box run = {place.rem, place.rem - 1, place.quot, place.quot};

		for (; run.last_col + 1 < pane->glass.cols && bits_has(pane->redrawn, cell); cell++)
			draw_haze(pane, ++run.last_col, place.quot);
		field_draw_spots(&pane->glass, &pane->ice, run, &ramp);
		for (int col = run.first_col; col <= run.last_col; col++)
			finish_cell(pane, canvas_index(&pane->glass, col, place.quot), fern_ink);
	}
}

void pane_draw(struct pane *pane, struct canvas *canvas)
{
	bool recoloured =
		memcmp(&pane->glass.colours, &canvas->colours, sizeof canvas->colours) != 0;

	if (!pane->is_frosted)
		return;
	if (pane->ferns == NULL)
		prepare(pane, canvas->page);
	pane->glass.colours = canvas->colours;
	if (recoloured || pane->page_version != canvas->page->version)
		haze_update(&pane->haze, canvas, pane->stale);
	pane->page_version = canvas->page->version;
	/*
	 * A cell that is drawn again leaves its old samples behind, so now and then it starts
	 * afresh.
	 */
	if (recoloured || pane->glass.pool.count > pane->fresh_count + pane->area * SPARE_SAMPLES) {
		canvas_clear(&pane->glass);
		for (size_t cell = 0; cell < pane->area; cell++)
			bits_add(pane->stale, cell);
		redraw(pane);
		pane->fresh_count = pane->glass.pool.count;
	} else if (bits_next(pane->stale, 0, pane->area) < pane->area) {
		redraw(pane);
	}
	canvas_overlay(canvas, &pane->glass, pane->redrawn);
	bits_clear(pane->redrawn, pane->area);
}
