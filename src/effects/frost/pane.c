#include "effects/frost/pane.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "base/noise.h"
#include "effects/frost/ferns.h"
#include "effects/frost/haze.h"
#include "gfx/field.h"

/* Amounts of the ice's own light, where it is thinnest and thickest. */
#define THIN_ICE 0.11F
#define THICK_ICE 1.0F
#define ICE_OPACITY 0.5F
#define WATER_SHINE 0.42F

#define BEAD_WIDTH 0.37F /* in thickness of the ice, each way */
#define BEAD_SLOPE 5.0
#define DRIPPING 0.16 /* the part of the columns that drip */

enum { HIDES_TEXT = 153, FERNS_START = 70, FERNS_END = 190 }; /* opacities of 255 */
enum { LONGEST_DRIP = 7 };                                    /* in spots */
enum { SPARE_SAMPLES = 4 };                                   /* for each cell */

struct pane {
	uint64_t seed;
	bool is_plain;
	size_t area;
	uint8_t (*opacities)[2], (*wipes)[2];
	int growth, drawn_growth;
	double presence, drawn_presence;
	uint64_t *stale, *redrawn;
	bool is_frosted;

	/* Made when frost first shows, so that the first frame does not wait for them. */
	struct canvas glass;
	size_t fresh_count;     /* of its samples, when it was last drawn whole */
	struct sheet thickness; /* that the ice has where it has evened out */
	struct sheet ice;       /* the part of that which it has now */
	struct sheet water;     /* at the edge of a wipe */
	struct fern_cell *ferns;
	uint8_t *drips; /* for each column, how far water runs down it, in spots */
	struct haze haze;
};

struct pane *pane_create(const struct page *page, uint64_t seed, bool is_plain)
{
	struct pane *pane = xcalloc(1, sizeof *pane);

	pane->seed = seed;
	pane->is_plain = is_plain;
	pane->area = grid_area(&page->grid);
	pane->opacities = xcalloc(pane->area, sizeof *pane->opacities);
	pane->wipes = xcalloc(pane->area, sizeof *pane->wipes);
	pane->stale = xcalloc(bits_words(pane->area), sizeof *pane->stale);
	pane->redrawn = xcalloc(bits_words(pane->area), sizeof *pane->redrawn);
	return pane;
}

void pane_destroy(struct pane *pane)
{
	canvas_free(&pane->glass);
	haze_free(&pane->haze);
	free(pane->opacities);
	free(pane->wipes);
	free(pane->stale);
	free(pane->redrawn);
	sheet_free(&pane->thickness);
	sheet_free(&pane->ice);
	sheet_free(&pane->water);
	free(pane->ferns);
	free(pane->drips);
	free(pane);
}

void pane_set(struct pane *pane, size_t cell, int half, int opacity, int wiped)
{
	if (pane->opacities[cell][half] == opacity)
		return;
	pane->opacities[cell][half] = (uint8_t)opacity;
	pane->wipes[cell][half] = (uint8_t)wiped;
	pane->is_frosted = true;
	bits_add(pane->stale, cell);
}

void pane_set_growth(struct pane *pane, double growth, double presence)
{
	pane->growth = (int)(FULL_GROWTH * lesser(growth, 1));
	pane->presence = presence;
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
	               0.55 * noise_at(pane->seed + 1, at.x / 55, at.y / 55) +
	               0.3 * noise_at(pane->seed + 2, at.x / 19, at.y / 19) - 0.92;
	double rim = (1 - inner) * (1 - inner);

	return (float)clamp(0.12 + 0.72 * rim * rim + (0.22 + 0.3 * rim) * cloud, 0, 1);
}

static void prepare(struct pane *pane, const struct page *page)
{
	canvas_init(&pane->glass, page);
	pane->glass.is_overlay = true;
	pane->ferns = ferns_sow(page->grid.cols, page->grid.rows, pane->seed);
	pane->drips = xcalloc((size_t)page->grid.cols, sizeof *pane->drips);
	for (int col = 0; col < page->grid.cols; col++) {
		double lot = noise_white(pane->seed, col, 7) / DRIPPING;

		pane->drips[col] = lot < 1 ? (uint8_t)(2 + lot * (LONGEST_DRIP - 1)) : 0;
	}
	sheet_fit(&pane->thickness, page, SPOT_SIZE);
	sheet_fit(&pane->ice, page, SPOT_SIZE);
	sheet_fit(&pane->water, page, SPOT_SIZE);
	for (int y = 0; y < pane->thickness.down; y++)
		for (int x = 0; x < pane->thickness.across; x++)
			sheet_row(&pane->thickness, y)[x] = thickness_at(pane, spot_centre(x, y));
	sheet_extend(&pane->thickness);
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

		for (int half = 0; half < 2; half++) {
			float opacity =
				(float)(pane->opacities[cell][half] / (EVEN_OPACITY * OPAQUE));

			sheet_row(&pane->ice, 2 * place.quot + half)[place.rem] = opacity;
			sheet_row(&pane->water, 2 * place.quot + half)[place.rem] =
				(float)(pane->wipes[cell][half] > 0);
		}
		if (pane->drips[place.rem] > 0)
			near.last_row =
				min_int(place.quot + LONGEST_DRIP / 2 + 1, pane->glass.rows - 1);
		for (int row = near.first_row; row <= near.last_row; row++)
			for (int col = near.first_col; col <= near.last_col; col++)
				bits_add(pane->redrawn, canvas_index(&pane->glass, col, row));
	}
	bits_clear(pane->stale, pane->area);
	sheet_extend(&pane->ice);
	sheet_extend(&pane->water);
}

static int mean_opacity(const struct pane *pane, size_t cell)
{
	return (pane->opacities[cell][0] + pane->opacities[cell][1]) / 2;
}

struct icing {
	const struct pane *pane;
	rgba thin, thick, shine;
	rgb colour;
};

static rgba shade_plain(const void *context, struct vec at)
{
	const struct icing *icing = context;

	return rgba_of_paint(
		paint_make(icing->colour, EVEN_OPACITY * sheet_at(&icing->pane->ice, at)));
}

/* How fast the ice thickens downwards, as it does along the foot of a wipe. */
static double slope_of(const struct sheet *ice, struct vec at)
{
	const float *spot = sheet_row(ice, (int)(at.y / SPOT_SIZE)) + (int)(at.x / SPOT_SIZE);

	return (spot[ice->stride] - spot[-ice->stride]) / 2;
}

/* How far along a drip from a wipe above this is, up to 1 at its end; or 0 if it is in none. */
static float drip_at(const struct pane *pane, struct vec at)
{
	int x = (int)(at.x / SPOT_SIZE);
	int y = (int)(at.y / SPOT_SIZE);
	int length = at.x - x * SPOT_SIZE < DOT_SIZE ? pane->drips[x] : 0;

	for (int up = 1; up <= min_int(length, y); up++)
		if (sheet_row(&pane->water, y - up)[x] > 0 &&
		    sheet_row(&pane->ice, y - up)[x] < 0.5F)
			return (float)up / (float)length;
	return 0;
}

/* The water that a wipe pushes aside gathers in a bright bead along its foot, and runs down. */
static rgba shade_ice(const void *context, struct vec at)
{
	const struct icing *icing = context;
	const struct pane *pane = icing->pane;
	float ice = (float)lesser(sheet_at(&pane->ice, at), 1);
	float thickness = sheet_at(&pane->thickness, at);
	float bead = 1 - fabsf(ice - 0.62F) / BEAD_WIDTH;
	float drip = ice > 0.7F ? drip_at(pane, at) : 0;
	rgba colour = floats_between(icing->thin, icing->thick, thickness * thickness) +
	              haze_at(&pane->haze, at) * (float)pane->presence;

	bead = bead > 0 ? bead * sheet_at(&pane->water, at) *
	                          (float)smoothstep(BEAD_SLOPE * slope_of(&pane->ice, at))
	                : 0;
	if (drip > 0) {
		ice *= 0.5F + 0.25F * drip;
		bead = drip == 1 ? 0.85F : bead;
	}
	return colour * (ice * ice) + icing->shine * (bead * bead);
}

/* Where it has been wiped and freezes again, they grow back as the ice thickens. */
static unsigned ferns_in(const struct pane *pane, size_t cell, int growth)
{
	int allowed =
		(mean_opacity(pane, cell) - FERNS_START) * FULL_GROWTH / (FERNS_END - FERNS_START);

	return pane->is_plain ? 0 : ferns_dots(&pane->ferns[cell], min_int(growth, allowed));
}

static void draw_cell(struct pane *pane, size_t cell, const struct icing *icing)
{
	div_t place = div((int)cell, pane->glass.cols);
	int opacity = mean_opacity(pane, cell);
	unsigned ferns = ferns_in(pane, cell, pane->growth);

	bits_remove(pane->glass.touched, cell);
	/* What is wiped is quite clear, whatever its neighbours have. */
	if (opacity == 0)
		return;
	field_draw_shaded(&pane->glass, pane->is_plain ? shade_plain : shade_ice, icing,
	                  (struct cell_box){place.rem, place.rem, place.quot, place.quot});
	canvas_veil(&pane->glass, cell, opacity >= HIDES_TEXT ? OPAQUE : opacity * 4 / 3);
	if (ferns != 0)
		canvas_dots(
			&pane->glass, cell, ferns,
			paint_with(rgb_blend(icing->colour, RGB_WHITE, 230), HIDING_OPACITY - 1));
}

static void redraw(struct pane *pane)
{
	rgb ice = canvas_role(&pane->glass, ROLE_ICE);
	struct icing icing = {
		pane, rgba_of_light(rgb_deepen(ice, 2), THIN_ICE) + ALPHA_LANE * ICE_OPACITY,
		rgba_of_light(rgb_deepen(ice, 1), THICK_ICE) + ALPHA_LANE * (1 + ICE_OPACITY) / 2,
		rgba_of_light(rgb_deepen(ice, 1), WATER_SHINE), ice};

	/*
	 * Dim ice would be black where there are few colours, and a dark stain on a light backdrop.
	 */
	if (!pane->glass.colours.blooms || canvas_is_light(&pane->glass))
		icing.thin = rgba_of_paint(paint_make(rgb_deepen(ice, 2), 0.62));
	update_ice(pane);
	BITS_FOR_EACH (cell, pane->redrawn, pane->area)
		draw_cell(pane, cell, &icing);
}

static void follow_growth(struct pane *pane)
{
	for (size_t cell = 0; pane->growth != pane->drawn_growth && cell < pane->area; cell++)
		if (ferns_in(pane, cell, pane->growth) != ferns_in(pane, cell, pane->drawn_growth))
			bits_add(pane->redrawn, cell);
	pane->drawn_growth = pane->growth;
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
	haze_update(&pane->haze, canvas, pane->stale);
	follow_growth(pane);
	/*
	 * A cell that is drawn again leaves its old samples behind, so now and then it starts
	 * afresh.
	 */
	if (recoloured || pane->presence != pane->drawn_presence ||
	    pane->glass.pool.count > pane->fresh_count + pane->area * SPARE_SAMPLES) {
		canvas_clear(&pane->glass);
		for (size_t cell = 0; cell < pane->area; cell++)
			bits_add(pane->stale, cell);
		redraw(pane);
		pane->fresh_count = pane->glass.pool.count;
		pane->drawn_presence = pane->presence;
	} else {
		redraw(pane);
	}
	canvas_overlay(canvas, &pane->glass, pane->redrawn);
	bits_clear(pane->redrawn, pane->area);
}
