#include "effects/snow/night.h"

#include "base/noise.h"
#include "gfx/field.h"
#include "gfx/glow.h"
#include "gfx/shapes.h"

/* Amounts of light. */
#define ZENITH 0.012
#define HORIZON 0.17
#define MOON_HALO 0.3
#define PAGE_HALO 0.2F

#define MOON_RADIUS 25.0 /* at 80x24, as are the next */
#define HILL_LENGTH 170.0
#define TREE_GAP 30.0
#define TREE_HEIGHT 42.0

struct night {
	const struct world *world;
	struct glow glow;
	struct circle moon;
	rgb air, moonlight;
};

/* From far to near. Heights are parts of the screen's, and paleness is of 255. */
static const struct ridge {
	double top, roll;
	int paleness;
	bool is_wooded;
} ridges[] = {{0.76, 0.2, 14, false},
              {0.87, 0.06, 0, true},
              {0.855, 0.16, 100, false},
              {0.925, 0.16, 225, false}};

struct skyline {
	const struct world *world;
	const struct ridge *ridge;
	uint64_t seed;
};

static rgba shade_sky(const void *context, struct vec at)
{
	const struct night *night = context;
	double down = at.y / night->world->height;
	double away = vec_length(vec_sub(at, night->moon.at)) / night->moon.radius;
	double halo = MOON_HALO / (1 + 0.5 * away * away);
	rgba glow = glow_at(&night->glow, at) * (float)night->world->presence;
	float nearness = (float)lesser(2 * floats_greatest(glow), 1);

	/* The page's light takes the place of the sky's, as the two together would be grey. */
	return rgba_of_light(night->air, between(ZENITH, HORIZON, down * down)) *
	               (1 - nearness * nearness) +
	       rgba_of_light(night->moonlight, halo * halo * 4 + halo * 0.25) +
	       glow * (PAGE_HALO * nearness) + ALPHA_LANE;
}

static double ground_at(const struct skyline *skyline, double x)
{
	const struct world *world = skyline->world;
	double along = x / (HILL_LENGTH * world->scale);
	double roll = noise_at(skyline->seed, along, 0) +
	              0.25 * noise_at(skyline->seed, 2.3 * along, 9) - 0.62;

	return (skyline->ridge->top + skyline->ridge->roll * roll) * world->height;
}

/* Firs stand in clumps, each a cone about its own trunk. */
static double skyline_at(const void *context, double x)
{
	const struct skyline *skyline = context;
	double gap = TREE_GAP * skyline->world->scale;
	double top = ground_at(skyline, x);

	for (int tree = floor_int(x / gap) - 1;
	     skyline->ridge->is_wooded && tree <= floor_int(x / gap) + 1; tree++) {
		double trunk = (floor((tree + 0.8 * noise_white(skyline->seed, tree, 1)) * gap /
		                      CELL_WIDTH)) *
		               CELL_WIDTH;
		double height = TREE_HEIGHT * skyline->world->scale *
		                between(0.55, 1, noise_white(skyline->seed, tree, 2));

		if (noise_at(skyline->seed, tree / 3.5, 5) > 0.45)
			top = lesser(top,
			             ground_at(skyline, trunk) - height + 2.0 * fabs(x - trunk));
	}
	return top;
}

/* In the upper corner that the page leaves more room in. */
static struct circle moon_of(const struct world *world)
{
	double radius = lesser(MOON_RADIUS * world->scale, world->height / 9);
	double page_top = cell_box_is_empty(world->page.box)
	                          ? world->height
	                          : world->page.box.first_row * CELL_HEIGHT;

	return (struct circle){
		{0.85 * world->width, clamp(page_top / 2, 1.4 * radius, 0.2 * world->height)},
		radius};
}

static void draw_moon(struct canvas *canvas, struct circle moon)
{
	static const struct circle seas[] = {
		{{-0.3, -0.22}, 0.33}, {{0.08, -0.42}, 0.22}, {{0.3, 0.2}, 0.26}};
	rgb colour = rgb_blend(canvas_role(canvas, ROLE_LIGHT), RGB_WHITE, 120);

	shape_disc(canvas, moon.at, moon.radius, paint_with(colour, OPAQUE));
	for (size_t i = 0; i < COUNT_OF(seas) && moon.radius > 2 * CELL_HEIGHT; i++)
		shape_disc(canvas, vec_add(moon.at, vec_scale(seas[i].at, moon.radius)),
		           seas[i].radius * moon.radius,
		           paint_with(rgb_blend(rgb_scale(colour, 225),
		                                canvas_role(canvas, ROLE_ICE), 50),
		                      OPAQUE));
}

void night_paint(const struct world *world, uint64_t seed, struct canvas *canvas)
{
	rgb water = canvas_role(canvas, ROLE_WATER);
	rgb air = rgb_blend(rgb_deepen(water, 2), canvas_role(canvas, ROLE_LIGHT), 52);
	rgb snow = rgb_blend(canvas_role(canvas, ROLE_LIGHT), canvas_role(canvas, ROLE_ICE), 110);
	struct night night = {.world = world,
	                      .moon = moon_of(world),
	                      .air = air,
	                      .moonlight = rgb_blend(air, snow, 130)};

	glow_update(&night.glow, canvas);
	field_draw_shaded(canvas, shade_sky, &night, page_box(&world->page));
	glow_free(&night.glow);
	draw_moon(canvas, night.moon);
	for (size_t i = 0; i < COUNT_OF(ridges); i++) {
		struct skyline skyline = {world, &ridges[i], seed + i};
		rgb colour = ridges[i].is_wooded
		                     ? rgb_scale(air, 48)
		                     : rgb_blend(rgb_scale(air, 120), snow, ridges[i].paleness);

		shape_ground(canvas, skyline_at, &skyline, colour,
		             ridges[i].is_wooded ? colour
		                                 : rgb_blend(colour, rgb_scale(air, 110), 130));
	}
}
