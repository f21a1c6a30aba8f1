#include "effects/rain/street.h"

#include "base/noise.h"
#include "gfx/field.h"
#include "gfx/shapes.h"

/* As parts of the height. */
#define USUAL_HORIZON 0.76
#define HIGHEST_HORIZON 0.6
#define LOWEST_HORIZON 0.86

/* Amounts of light. */
#define HALO 0.16F
#define FLOOR_HALO 0.07F
#define MIST 0.022
#define FAR_FLOOR 0.075
#define NEAR_FLOOR 0.016
#define REFLECTION 0.5

#define WOBBLE 0.17      /* how far a reflection is shifted, for each unit below the horizon */
#define WOBBLE_RATE 0.02 /* in ripples a tick */
#define RING_RADIUS 34.0 /* of the nearest, at 80x24 */
#define RING_FLATNESS 0.24

enum { RING_TICKS = 54, COLUMNS_A_RING = 6 };

double street_horizon(const struct world *world)
{
	struct cell_box box = world->page.matter_box;
	double under = (box.last_row + 1.5) * CELL_HEIGHT;

	return cell_box_is_empty(box) || under > LOWEST_HORIZON * world->height
	               ? floor(USUAL_HORIZON * world->page.grid.rows) * CELL_HEIGHT
	               : greater(under,
	                         floor(HIGHEST_HORIZON * world->page.grid.rows) * CELL_HEIGHT);
}

struct street {
	const struct world *world;
	const struct glow *glow;
	double horizon;
	rgb colour;
	bool is_on_light;
};

static rgba shade_street(const void *context, struct vec at)
{
	const struct street *street = context;
	double below = (at.y - street->horizon) / (street->world->height - street->horizon);
	float presence = (float)street->world->presence;
	double cloud = noise_at(1, at.x / 110, at.y / 60);

	if (street->is_on_light)
		return below < 0 ? RGBA_NONE
		                 : rgba_of_light(street->colour, between(0.09, 0.02, below));
	if (below >= 0)
		return rgba_of_light(street->colour, between(FAR_FLOOR, NEAR_FLOOR, sqrt(below))) +
		       glow_at(street->glow, (struct vec){at.x, 2 * street->horizon - at.y}) *
		               (FLOOR_HALO * presence);
	double low = smoothstep(1 + 3 * (at.y - street->horizon) / street->horizon);

	return rgba_of_light(street->colour, MIST * low * low * cloud) +
	       glow_at(street->glow, at) * (HALO * presence * (float)(0.6 + 0.8 * cloud));
}

static rgb floor_colour(const struct canvas *canvas)
{
	return rgb_blend(rgb_deepen(canvas_role(canvas, ROLE_WATER), 2),
	                 canvas_role(canvas, ROLE_MIST), 60);
}

void street_paint(const struct world *world, const struct glow *glow, struct canvas *canvas)
{
	struct street street = {world, glow, street_horizon(world), floor_colour(canvas),
	                        canvas_is_light(canvas)};

	field_draw_shaded(canvas, shade_street, &street, page_box(&world->page));
}

/* One line of dots in the floor. */
struct ripple {
	double source; /* the height that it mirrors */
	double shift;
	float strength;
};

static struct ripple ripple_at(const struct world *world, double horizon, double y)
{
	double depth = y - horizon;
	double time = (double)(world->tick % 1000000) * WOBBLE_RATE;
	double fading = greater(1 - depth / (1.25 * (world->height - horizon)), 0);

	return (struct ripple){
		horizon - depth * 1.1,
		(noise_at(2, y / 13, time) - 0.5) * 2 * WOBBLE * (depth + 10),
		(float)(REFLECTION * fading * fading * (0.45 + noise_at(3, y / 9, time)))};
}

static void draw_reflection(const struct world *world, double horizon, struct canvas *canvas)
{
	struct cell_box box = cells_round(&world->page, world->page.matter_box,
	                                  WOBBLE * (world->height - horizon));

	for (int row = (int)(horizon / CELL_HEIGHT); !cell_box_is_empty(box) && row < canvas->rows;
	     row++) {
		struct ripple ripples[DOTS_DOWN];

		for (int line = 0; line < DOTS_DOWN; line++)
			ripples[line] = ripple_at(world, horizon,
			                          (row * DOTS_DOWN + line + 0.5) * DOT_SIZE);
		for (int col = box.first_col; col <= box.last_col; col++) {
			rgba samples[DOT_SAMPLES];
			bool shows = false;

			for (int dot = 0; dot < DOT_SAMPLES; dot++) {
				const struct ripple *ripple = &ripples[dot / DOTS_ACROSS];
				struct vec at = {(col * DOTS_ACROSS + dot % DOTS_ACROSS + 0.5) *
				                                 DOT_SIZE +
				                         ripple->shift,
				                 ripple->source};
				struct reading reading = canvas_read(canvas, at);

				reading.is_matter = reading.is_matter && at.y < horizon;
				samples[dot] = reading.is_matter ? reading.colour * COLOUR_LANES *
				                                           ripple->strength
				                                 : RGBA_NONE;
				shows = shows || reading.is_matter;
			}
			if (shows)
				canvas_shine(canvas, canvas_index(canvas, col, row), samples,
				             DOT_SAMPLES);
		}
	}
}

/* Each place in the list has one ring after another, so none need be remembered. */
static void draw_ring(const struct world *world, const struct glow *glow, double horizon,
                      int number, struct canvas *canvas)
{
	int64_t time = world->tick + (int64_t)(noise_white(4, number, 0) * RING_TICKS);
	int round = (int)(time / RING_TICKS % 100000);
	double age = (double)(time % RING_TICKS + 1) / RING_TICKS;
	double nearness = between(0.15, 1, noise_white(5, number, round));
	struct vec centre = {noise_white(6, number, round) * world->width,
	                     between(horizon, world->height, nearness)};
	double radius = RING_RADIUS * world->scale * between(0.35, 1, nearness) * sqrt(age);
	rgba light =
		rgba_of_light(rgb_blend(floor_colour(canvas), canvas_role(canvas, ROLE_LIGHT), 110),
	                      0.6) +
		glow_at(glow, (struct vec){centre.x, 2 * horizon - centre.y}) *
			(float)(2 * world->presence);
	paint ink = paint_make(rgb_of_channels(floats_root(light) * 255), 0.79 * (1 - age * age));
	int dots = ceil_int(radius * 1.3);
	struct vec turn = vec_from_angle(2 * PI / dots);
	struct vec way = {radius, 0};

	for (int i = 0; i < dots; i++, way = vec_rotate(way, turn))
		shape_dot(canvas, vec_add(centre, (struct vec){way.x, RING_FLATNESS * way.y}), ink);
}

void street_draw(const struct world *world, const struct glow *glow, struct canvas *canvas)
{
	double horizon = street_horizon(world);

	draw_reflection(world, horizon, canvas);
	for (int number = 0; number < canvas->cols * world->amount / COLUMNS_A_RING; number++)
		draw_ring(world, glow, horizon, number, canvas);
}
