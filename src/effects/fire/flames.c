#include "effects/fire/flames.h"

#include "gfx/field.h"

/* In world units for a texel of the turbulence, in a window of 80x24. */
#define TONGUE_WIDTH 1.55
#define TONGUE_HEIGHT 5.0
#define EDDY_SIZE 3.9

/* In texels a tick. Eddies rise more slowly than tongues, which so writhe as they pass through. */
#define TONGUE_SPEED 0.5
#define EDDY_SPEED 0.3

#define CUTTING 1.9F /* how much heat a hollow in the turbulence takes away */
#define SWAY 30.0F   /* how far an eddy moves a tongue, in texels */
#define SLANT 0.21F  /* of the tile, so that it does not repeat along the floor */
#define BLOOM 0.8

/* The rows from the first that has any heat. */
static struct cell_box hot_box(const struct world *world, const struct sheet *heat)
{
	struct cell_box box = page_box(&world->page);

	for (int y = 0; y < heat->down; y++) {
		floats hottest = {0};

		for (int x = 0; x < heat->across; x += LANES)
			hottest = floats_max(hottest, floats_load(sheet_row(heat, y) + x));
		box.first_row = max_int(y / 2 - 1, 0);
		if (floats_greatest(hottest) > 0)
			break;
	}
	return box;
}

static void cut_tongues(float *levels, int count, float y, const struct world *world,
                        const struct noise_tile *turbulence)
{
	float across = (float)(DOT_SIZE / (TONGUE_WIDTH * world->scale));
	float down = (float)(DOT_SIZE / (TONGUE_HEIGHT * world->scale));
	float eddies = (float)(DOT_SIZE / (EDDY_SIZE * world->scale));
	float tongue_y =
		y * down + (float)wrap((double)world->tick * TONGUE_SPEED, NOISE_TILE_SIZE);
	floats eddy_y = floats_all(y * eddies +
	                           (float)wrap((double)world->tick * EDDY_SPEED, NOISE_TILE_SIZE));

	for (int first = 0; first < count; first += LANES) {
		floats heat = floats_load(levels + first);
		floats x = (floats){0, 1, 2, 3} + (float)first;

		if (floats_greatest(heat) <= 0)
			continue;
		floats sway = (noise_tile_at(turbulence, x * eddies, eddy_y) - 0.5F) * SWAY;
		floats fuel = noise_tile_at(turbulence, x * across + sway,
		                            tongue_y + sway * 0.45F + x * (across * SLANT));

		floats level =
			floats_max(1.55F * heat - CUTTING * floats_max(0.76F - fuel, floats_all(0)),
		                   floats_all(0));

		/* White heat is reached slowly, so that the cores keep their texture. */
		floats_store(levels + first, level * 1.32F / (1 + 0.5F * level));
	}
}

void flames_draw(struct canvas *canvas, const struct world *world, const struct sheet *heat,
                 const struct noise_tile *turbulence)
{
	const struct sheet *dots = &canvas->scratch;
	struct cell_box box = hot_box(world, heat);
	struct ramp ramp;

	ramp_of_heat(&ramp, canvas_role(canvas, ROLE_HEAT), BLOOM);
	sheet_enlarge(dots, heat, box);
	for (int y = box.first_row * DOTS_DOWN; y < dots->down; y++)
		cut_tongues(sheet_row(dots, y), dots->across, (float)y, world, turbulence);
	sheet_extend(dots);
	field_draw(canvas, dots, box, &ramp);
}
