#include "sim/scenery.h"

#include <stdlib.h>

#include "base/alloc.h"

void scenery_free(struct scenery *scenery)
{
	canvas_free(&scenery->canvas);
	free(scenery->redrawn);
	*scenery = (struct scenery){0};
}

static void paint_anew(struct scenery *scenery, const struct effect *effect, const void *state,
                       const struct world *world, const struct colours *colours)
{
	struct canvas *canvas = &scenery->canvas;
	size_t area = grid_area(&world->page.grid);

	if (canvas->cols != world->page.grid.cols || canvas->rows != world->page.grid.rows) {
		scenery_free(scenery);
		canvas_init(canvas, &world->page);
		canvas->is_overlay = true;
		scenery->redrawn = xcalloc(bits_words(area), sizeof *scenery->redrawn);
	}
	canvas_clear(canvas);
	canvas->colours = *colours;
	scenery->page_version = world->page.version;
	scenery->presence = world->presence;
	effect->paint_scenery(state, world, canvas);
	/* It is behind the letters, so even its opaque parts hide none. */
	BITS_FOR_EACH (cell, canvas->touched, area)
		canvas->patches[cell].fade = 0;
	memset(scenery->redrawn, 0xff, bits_words(area) * sizeof *scenery->redrawn);
}

void scenery_draw(struct scenery *scenery, const struct effect *effect, const void *state,
                  const struct world *world, struct canvas *canvas)
{
	if (scenery->redrawn == NULL || scenery->page_version != world->page.version ||
	    scenery->presence != world->presence ||
	    memcmp(&scenery->canvas.colours, &canvas->colours, sizeof canvas->colours) != 0)
		paint_anew(scenery, effect, state, world, &canvas->colours);
	canvas_overlay(canvas, &scenery->canvas, scenery->redrawn);
	bits_clear(scenery->redrawn, grid_area(&world->page.grid));
}
