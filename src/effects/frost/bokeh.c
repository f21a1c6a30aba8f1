#include "effects/frost/bokeh.h"

#include "base/random.h"
#include "gfx/field.h"

#define SMALLEST 11.0 /* radius, at 80x24 */
#define LARGEST 28.0
#define SOFTNESS 7.0 /* of the edge */

/* Amounts of light. */
#define BRIGHTEST 1.5
#define ZENITH 0.02
#define HORIZON 0.14
#define TOWN_GLOW 0.1

enum { LIGHTS = 34, TRIES = 200 };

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

struct dusk {
	double height;
	rgb sky, town;
};

static rgba shade_dusk(const void *context, struct vec at)
{
	const struct dusk *dusk = context;
	double down = at.y / dusk->height;
	double low = down * down * down;

	return rgba_of_light(dusk->sky, between(ZENITH, HORIZON, down)) +
	       rgba_of_light(dusk->town, TOWN_GLOW * low * low);
}

/* Most lights are low down, as in a town, and all keep off the page. */
void bokeh_paint(const struct world *world, uint64_t seed, struct canvas *canvas)
{
	struct random random = {seed};
	struct dusk dusk = {world->height,
	                    rgb_blend(rgb_deepen(canvas_role(canvas, ROLE_WATER), 3),
	                              canvas_role(canvas, ROLE_LIGHT), 30),
	                    canvas_role(canvas, ROLE_FUR)};

	if (!canvas_is_light(canvas))
		field_draw_shaded(canvas, shade_dusk, &dusk, page_box(&world->page));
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
			canvas_role(canvas, count % 3 != 0 ? ROLE_HEAT : ROLE_ACCENT + count / 3),
			BRIGHTEST * between(1, 0.2, size) * between(1, 0.3, at.y));
		field_draw_shaded(canvas, shade_lamp, &lamp, box);
		count++;
	}
}
