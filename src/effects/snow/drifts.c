#include "effects/snow/drifts.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "effects/snow/mantle.h"

/* Deeper snow melts, or a night of it would fill the screen. */
#define DEEPEST_ON_FLOOR 0.16 /* of the height */

enum { DEEPEST_ON_TEXT = 4, DEEPEST_ON_MATTER = 7, GRAINS_A_PUFF = 4 };

/* Matter is far larger than a letter, so a flake adds to the cells this near. */
#define MANTLE_REACH 30.0

#define SLAB_REACH 26.0
#define SLAB_SPEED 1.6

enum { TICKS_TO_SLIDE = 150 * TICKS_PER_SECOND }; /* for a full cell, on average */

void drifts_fit(struct drifts *drifts, const struct world *world)
{
	size_t area = grid_area(&world->page.grid);

	drifts->heap.grain = 2.5;
	drifts->heap.steepest = 4;
	drifts->falling.gravity = 0.12;
	drifts->falling.drag = 0.04;
	heap_fit(&drifts->heap, world);
	free(drifts->caps);
	free(drifts->capped);
	drifts->caps = xcalloc(area, sizeof *drifts->caps);
	drifts->capped = xcalloc(bits_words(area), sizeof *drifts->capped);
}

void drifts_free(struct drifts *drifts)
{
	heap_free(&drifts->heap);
	free(drifts->caps);
	free(drifts->capped);
	particles_free(&drifts->falling);
}

/* The limit on the floor rises and falls along it, so that old snow lies in dunes. */
static bool has_room(const struct heap *heap, int col)
{
	double dune = 0.65 + 0.25 * vec_from_angle(col / 9.0).y + 0.1 * vec_from_angle(col / 3.7).y;

	return heap->floor - heap_top(heap, col) < dune * DEEPEST_ON_FLOOR * heap->floor;
}

/* Not in the gaps between words, where it would look like underlining. */
static bool is_ledge(struct world *world, int col, int row)
{
	struct letters *letters = &world->letters;

	return letters_solid(letters, col, row + 1) && !letters_solid(letters, col, row) &&
	       !letters_solid(letters, col - 1, row) && !letters_solid(letters, col + 1, row);
}

static void deepen(struct drifts *drifts, size_t cell, int deepest)
{
	drifts->caps[cell] = (uint8_t)min_int(drifts->caps[cell] + 1, deepest);
	bits_add(drifts->capped, cell);
}

static void catch_on_matter(struct drifts *drifts, const struct world *world, struct vec at)
{
	struct cell_box box = cells_near(&world->page, at, at, MANTLE_REACH);

	for (int row = box.first_row; row <= box.last_row; row++) {
		for (int col = box.first_col; col <= box.last_col; col++) {
			size_t cell = grid_index(&world->page.grid, col, row);

			if (letters_stand(&world->letters, cell) &&
			    mantle_has_ledge(&world->page, cell))
				deepen(drifts, cell, DEEPEST_ON_MATTER);
		}
	}
}

bool drifts_catch(struct drifts *drifts, struct world *world, struct vec at, bool on_text)
{
	int col = heap_column(&drifts->heap, at.x);
	size_t cell;
	double top;

	if (at.y >= heap_top(&drifts->heap, col)) {
		drifts->heap.counts[col] += has_room(&drifts->heap, col);
		return true;
	}
	if (!on_text || !page_find(&world->page, at, &cell))
		return false;
	if (page_is_solid(&world->page, cell)) {
		bool lands = letters_stand(&world->letters, cell) &&
		             letters_stop(&world->letters, at, &top);

		if (lands)
			catch_on_matter(drifts, world, (struct vec){at.x, top});
		return lands;
	}
	if (wrap(at.y, CELL_HEIGHT) < CELL_HEIGHT / 2.0 ||
	    !is_ledge(world, col, (int)(at.y / CELL_HEIGHT)))
		return false;
	deepen(drifts, cell, DEEPEST_ON_TEXT);
	return true;
}

static void puff(struct drifts *drifts, struct vec at, int count, double speed)
{
	particles_spray(&drifts->falling, &drifts->random,
	                (struct particle){
				.at = at, .velocity = {0, -speed}, .life = 110, .role = ROLE_LIGHT},
	                count, 0.4 + speed);
}

static void uncap(struct drifts *drifts, size_t cell)
{
	drifts->caps[cell] = 0;
	bits_remove(drifts->capped, cell);
}

void drifts_sweep(struct drifts *drifts, const struct world *world, struct vec from,
                  struct circle to)
{
	struct cell_box box = cells_near(&world->page, from, to.at, to.radius);
	struct heap *heap = &drifts->heap;

	for (int col = box.first_col; col <= box.last_col; col++) {
		for (int row = box.first_row; row <= box.last_row; row++) {
			size_t cell = grid_index(&world->page.grid, col, row);
			struct vec centre = cell_centre(col, row);
			int kept = (int)((heap->floor - (row + 1) * CELL_HEIGHT) / heap->grain);
			int lost = max_int(heap->counts[col] - kept, 0);

			if (vec_length(vec_to_segment(centre, from, to.at)) >= to.radius)
				continue;
			puff(drifts, centre, drifts->caps[cell] + lost / GRAINS_A_PUFF, 2);
			uncap(drifts, cell);
			heap->counts[col] -= lost;
		}
	}
}

/* A stretch of thick snow lets go, and slides off to one side as it crumbles. */
static void slide(struct drifts *drifts, const struct world *world, struct vec at)
{
	struct cell_box box = cells_near(&world->page, at, at, SLAB_REACH);
	double push = random_below(&drifts->random, 2) == 0 ? -SLAB_SPEED : SLAB_SPEED;

	for (int row = box.first_row; row <= box.last_row; row++) {
		for (int col = box.first_col; col <= box.last_col; col++) {
			size_t cell = grid_index(&world->page.grid, col, row);

			for (int grain = 0; grain < drifts->caps[cell]; grain++) {
				struct vec place = {(col + grain % 2 * 0.5) * CELL_WIDTH,
				                    row * CELL_HEIGHT - (grain >> 1) * DOT_SIZE};

				particles_spray(&drifts->falling, &drifts->random,
				                (struct particle){.at = place,
				                                  .velocity = {push, -0.5},
				                                  .life = 130,
				                                  .role = ROLE_LIGHT},
				                1, 0.25);
			}
			uncap(drifts, cell);
		}
	}
}

void drifts_step(struct drifts *drifts, struct world *world)
{
	const struct fields *fields = &world->fields;
	struct heap *heap = &drifts->heap;

	BITS_FOR_EACH (cell, drifts->capped, grid_area(&world->page.grid)) {
		div_t place = div((int)cell, heap->cols);
		struct vec at = cell_centre(place.rem, place.quot + 0.3);

		if (bits_has(fields->felt[MARK_HEAT], cell)) {
			uncap(drifts, cell);
		} else if (page_is_solid(&world->page, cell)
		                   ? !letters_stand(&world->letters, cell)
		                   : !is_ledge(world, place.rem, place.quot)) {
			puff(drifts, at, drifts->caps[cell], 0);
			uncap(drifts, cell);
		} else if (drifts->caps[cell] == DEEPEST_ON_MATTER &&
		           random_below(&drifts->random, TICKS_TO_SLIDE) == 0) {
			slide(drifts, world, at);
		}
	}
	for (int col = 0; col < heap->cols; col++) {
		struct vec top = {cell_centre(col, 0).x, heap_top(heap, col) - 1};
		bool is_pulled = heap->counts[col] > 0 && fields_pull(fields, top).y < -0.5;

		if (is_pulled)
			puff(drifts, top, 1, 0.5);
		if (is_pulled || (heap->counts[col] > 0 && fields_feel(fields, MARK_HEAT, top)))
			heap->counts[col]--;
	}
	heap_slide(heap);
	particles_step(&drifts->falling, world);
}

void drifts_draw(const struct drifts *drifts, struct canvas *canvas)
{
	rgb colour = canvas_role(canvas, ROLE_LIGHT);
	size_t area = grid_area(&canvas->page->grid);

	particles_draw(&drifts->falling, canvas);
	BITS_FOR_EACH (cell, drifts->capped, area) {
		if (page_is_solid(canvas->page, cell)) {
			mantle_draw(canvas, drifts->caps, cell, paint_with(colour, OPAQUE));
			continue;
		}
		/* Low at its ends, like a mound. */
		int lines = cell == 0 || cell + 1 == area
		                    ? 1
		                    : min_int(drifts->caps[cell], 1 + (drifts->caps[cell - 1] +
		                                                       drifts->caps[cell + 1]) /
		                                                                  3);

		canvas_surface(canvas, cell, ALL_SAMPLES << (SAMPLES_DOWN - lines) * SAMPLES_ACROSS,
		               paint_with(colour, OPAQUE));
	}
	heap_draw(&drifts->heap, canvas, colour,
	          rgb_scale(rgb_deepen(canvas_role(canvas, ROLE_ICE), 1), 215));
}
