#include "effects/snow_drifts.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "gfx/shapes.h"

/* In dots. Deeper snow melts, or a night of it would fill the screen. */
enum { DEEPEST_ON_TEXT = 3, FLOOR_DEPTH_DIVISOR = 7 };

void drifts_init(struct drifts *drifts, const struct page *page)
{
	size_t area = grid_area(&page->grid);

	*drifts = (struct drifts){
		.page = page,
		.dots = xcalloc(area, sizeof *drifts->dots),
		.filled = xcalloc(bits_words(area), sizeof *drifts->filled),
	};
}

void drifts_free(struct drifts *drifts)
{
	free(drifts->dots);
	free(drifts->filled);
}

static void set_dots(struct drifts *drifts, size_t cell, unsigned dots)
{
	drifts->dots[cell] = (uint8_t)dots;
	if (dots != 0)
		bits_add(drifts->filled, cell);
	else
		bits_remove(drifts->filled, cell);
}

void drifts_inherit(struct drifts *drifts, const struct drifts *old, const struct grid *old_page)
{
	const struct grid *grid = &drifts->page->grid;
	int shift = grid->rows - old_page->rows;

	for (int row = max_int(shift, 0); row < grid->rows; row++)
		for (int col = 0; col < min_int(grid->cols, old_page->cols); col++)
			if (!page_has_ink(drifts->page, col, row))
				set_dots(drifts, grid_index(grid, col, row),
				         old->dots[grid_index(old_page, col, row - shift)]);
	drifts->sliding = true;
}

static size_t cell_at(const struct drifts *drifts, int x, int y)
{
	return grid_index(&drifts->page->grid, x / DOTS_ACROSS, y / DOTS_DOWN);
}

static void flip(struct drifts *drifts, int x, int y)
{
	size_t cell = cell_at(drifts, x, y);

	set_dots(drifts, cell, drifts->dots[cell] ^ dot_bit(x, y));
}

static bool is_ground(const struct drifts *drifts, int x, int y)
{
	const struct grid *grid = &drifts->page->grid;

	return x < 0 || x >= grid->cols * DOTS_ACROSS || y >= grid->rows * DOTS_DOWN ||
	       page_has_ink(drifts->page, x / DOTS_ACROSS, y / DOTS_DOWN);
}

static bool is_taken(const struct drifts *drifts, int x, int y)
{
	return is_ground(drifts, x, y) ||
	       (drifts->dots[cell_at(drifts, x, y)] & dot_bit(x, y)) != 0;
}

/* The limit on the floor rises and falls along it, so that old snow lies in dunes. */
static bool is_too_deep(const struct drifts *drifts, int x, int y)
{
	int floor_y = drifts->page->grid.rows * DOTS_DOWN;
	int ground = y + 1;

	while (!is_ground(drifts, x, ground))
		ground++;
	if (ground < floor_y)
		return ground - y > DEEPEST_ON_TEXT;
	double dune = 0.7 + 0.2 * vec_from_angle(x / 17.0).y + 0.1 * vec_from_angle(x / 6.1).y;

	return ground - y > 1 + dune * floor_y / FLOOR_DEPTH_DIVISOR;
}

static void settle(struct drifts *drifts, int x, int y)
{
	/* It rolls off a heap, but not off the edge of a letter. */
	while (!is_ground(drifts, x, y + 1)) {
		int side = (x + y) % 2 == 0 ? 1 : -1;

		if (is_taken(drifts, x, y + 1)) {
			if (is_taken(drifts, x + side, y + 1))
				side = -side;
			if (is_taken(drifts, x + side, y + 1))
				break;
			x += side;
		}
		y++;
	}
	if (!is_too_deep(drifts, x, y))
		flip(drifts, x, y);
}

bool drifts_catch(struct drifts *drifts, double top, struct vec at, bool on_text)
{
	double height = drifts->page->grid.rows * CELL_HEIGHT;
	int x = floor_int(at.x / DOT_SIZE);

	if (!on_text && at.y < height - height / FLOOR_DEPTH_DIVISOR - CELL_HEIGHT)
		return false;
	for (int y = max_int(floor_int(top / DOT_SIZE), 0); y < floor_int(at.y / DOT_SIZE); y++) {
		if (!is_taken(drifts, x, y) && is_taken(drifts, x, y + 1)) {
			settle(drifts, x, y);
			return true;
		}
	}
	return false;
}

void drifts_sweep(struct drifts *drifts, struct vec from, struct vec to, double radius)
{
	struct cell_box box = cells_near(drifts->page, from, to, radius);

	for (int row = box.first_row; row <= box.last_row; row++) {
		for (int col = box.first_col; col <= box.last_col; col++) {
			size_t cell = grid_index(&drifts->page->grid, col, row);
			struct vec centre = cell_centre(col, row);

			if (drifts->dots[cell] != 0 &&
			    vec_length(vec_to_segment(centre, from, to)) < radius) {
				set_dots(drifts, cell, 0);
				drifts->sliding = true;
			}
		}
	}
}

/* Grains with nothing under them fall one dot, the lowest first. */
void drifts_step(struct drifts *drifts)
{
	const struct grid *grid = &drifts->page->grid;

	if (!drifts->sliding)
		return;
	drifts->sliding = false;
	for (size_t cell = grid_area(grid); cell-- > 0;) {
		for (int dot = 8; drifts->dots[cell] != 0 && dot-- > 0;) {
			int x = (int)cell % grid->cols * DOTS_ACROSS + dot % DOTS_ACROSS;
			int y = (int)cell / grid->cols * DOTS_DOWN + dot / DOTS_ACROSS;

			if ((drifts->dots[cell] >> dot & 1) && !is_taken(drifts, x, y + 1)) {
				flip(drifts, x, y);
				flip(drifts, x, y + 1);
				drifts->sliding = true;
			}
		}
	}
}

void drifts_draw(const struct drifts *drifts, paint ink, struct canvas *canvas)
{
	size_t area = grid_area(&drifts->page->grid);

	BITS_FOR_EACH (cell, drifts->filled, area)
		canvas_ink(canvas, (int)cell % canvas->cols, (int)cell / canvas->cols,
		           drifts->dots[cell], ink, INK_LINE);
}
