#include "gfx/warp.h"

#include "base/alloc.h"

/* What has been read for one cell. */
struct warped_cell {
	uint32_t cell, matter;
	int count;
};

/* Where each dot of a cell looks. Returns false if none looks as far off as the next sample. */
static bool aim_dots(warp_lens *lens, const void *context, int col, int row, struct vec *places)
{
	const floats across =
		((floats){0.5F, 1.5F, 0.5F, 1.5F} + (float)(col * DOTS_ACROSS)) * DOT_SIZE;
	floats down = ((floats){0.5F, 0.5F, 1.5F, 1.5F} + (float)(row * DOTS_DOWN)) * DOT_SIZE;
	floats furthest = floats_all(0); /* squared */

	for (int first = 0; first < DOT_SAMPLES; first += LANES, down += 2 * DOT_SIZE) {
		floats x = across;
		floats y = down;

		lens(context, &x, &y);
		furthest = floats_max(
			furthest, floats_max((x - across) * (x - across), (y - down) * (y - down)));
		for (int lane = 0; lane < LANES; lane++)
			places[first + lane] = (struct vec){x[lane], y[lane]};
	}
	return 4 * floats_greatest(furthest) >= SAMPLE_SIZE * SAMPLE_SIZE;
}

/* Paint is smooth enough to be read by dots, but matter needs the finest samples to stay sharp. */
static struct warped_cell read_cell(struct canvas *canvas, const struct vec *places, rgba *samples)
{
	struct warped_cell warped = {.count = DOT_SAMPLES};

	for (int dot = 0; dot < DOT_SAMPLES; dot++) {
		struct reading reading = canvas_read(canvas, places[dot]);

		samples[dot] = reading.colour;
		if (reading.has_matter)
			warped.count = SAMPLES;
	}
	for (int i = 0; warped.count == SAMPLES && i < SAMPLES; i++) {
		struct vec in_dot = {(i % 2 - 0.5) * SAMPLE_SIZE,
		                     ((i >> 2 & 1) - 0.5) * SAMPLE_SIZE};
		struct reading reading = canvas_read(
			canvas, vec_add(places[sample_within(DOT_SAMPLES, i, SAMPLES)], in_dot));

		samples[i] = reading.colour;
		warped.matter |= (uint32_t)reading.is_matter << i;
	}
	return warped;
}

void warp_draw(struct canvas *canvas, warp_lens *lens, const void *context, struct cell_box box)
{
	struct sample_pool *pool = &canvas->warped;
	struct vec places[DOT_SAMPLES];
	size_t count = 0;

	if ((!canvas->is_painted && canvas->page->tiles == NULL) || cell_box_is_empty(box))
		return;
	canvas->warped_cells = xgrow(canvas->warped_cells, &canvas->warped_capacity,
	                             cell_box_area(box), sizeof *canvas->warped_cells);
	pool->count = 0;
	/* All is read before any is replaced. */
	for (int row = box.first_row; row <= box.last_row; row++) {
		for (int col = box.first_col; col <= box.last_col; col++) {
			if (!aim_dots(lens, context, col, row, places))
				continue;
			pool->samples = xgrow(pool->samples, &pool->capacity, pool->count + SAMPLES,
			                      sizeof *pool->samples);
			struct warped_cell *warped = &canvas->warped_cells[count++];

			*warped = read_cell(canvas, places, pool->samples + pool->count);
			warped->cell = (uint32_t)canvas_index(canvas, col, row);
			pool->count += (size_t)warped->count;
		}
	}
	for (size_t i = 0, first = 0; i < count; i++) {
		const struct warped_cell *warped = &canvas->warped_cells[i];

		canvas_replace(canvas, warped->cell, pool->samples + first, warped->count,
		               warped->matter);
		first += (size_t)warped->count;
	}
}
