#include "effects/frost/bokeh.h"

#include "base/random.h"
#include "gfx/field.h"

#define SMALLEST 16.0 /* radius, at 80x24 */
#define LARGEST 34.0
#define SOFTNESS 7.0 /* of the edge */
#define BRIGHTEST 0.42

enum { LIGHTS = 20, TRIES = 200 };

struct lamp {
	struct circle disc;
	rgba light;
};

static rgba shade_lamp(const void *context, struct vec at)
{
	const struct lamp *lamp = context;
	double inside =
		smoothstep((lamp->disc.radius - vec_length(vec_sub(at, lamp->disc.at))) / SOFTNESS);

	return lamp->light * (float)(inside * inside);
}

/* They keep off the page, and most are low down, as in a town. */
void bokeh_paint(const struct world *world, uint64_t seed, struct canvas *canvas)
{
	struct random random = {seed};

	for (int tries = 0, count = 0; tries < TRIES && count < LIGHTS; tries++) {
		struct vec at = random_place(&random, world->width, 1);
		double size = random_unit(&random);
		struct lamp lamp = {.disc = {{at.x, (1 - at.y * at.y) * world->height},
		                             between(SMALLEST, LARGEST, size) * world->scale}};
		struct cell_box box =
			cells_near(&world->page, lamp.disc.at, lamp.disc.at, lamp.disc.radius);

		if (!cell_box_is_empty(cell_box_within(box, world->page.box)))
			continue;
		lamp.light = rgba_of_light(
			canvas_role(canvas, count % 2 == 0 ? ROLE_FUR : ROLE_ACCENT + count / 2),
			BRIGHTEST * between(1, 0.2, size) * between(1, 0.3, at.y));
		field_draw_shaded(canvas, shade_lamp, &lamp, box);
		count++;
	}
}
