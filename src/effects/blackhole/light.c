#include "effects/blackhole/hole.h"
#include "gfx/shapes.h"

/* In radii. */
#define HALO_REACH 1.5
#define DARK_RADIUS 0.5
#define RING_REACH 1.45

enum { HALO_PALENESS = 103 }; /* two fifths of the way to white: (255, 217, 102) for gold */
enum { RINGS = 64, HEAT_STEPS = 24, TICKS_A_TURN = 3 };

void hole_draw_glow(struct canvas *canvas, struct vec centre, double radius)
{
	rgb colour = canvas_role(canvas, ROLE_HEAT);
	rgb pale = rgb_blend(colour, RGB_WHITE, HALO_PALENESS);
	struct ramp ramp = {.top = RAMP_MOST_STEPS - 1};

	for (int step = 0; step <= ramp.top; step++) {
		double level = (double)step / ramp.top;

		ramp.steps[step] = paint_over(paint_make(pale, 0.8 * level),
		                              paint_make(colour, 1 - HALO_REACH * (1 - level)));
	}
	shape_glow(canvas, centre, HALO_REACH * radius, &ramp, 1);
}

/* The disc at one distance from the centre: its heat, and how its spiral arms lie. */
struct ring {
	double heat, swirl;
	struct vec twist;
};

static void make_rings(struct ring *rings, int64_t tick)
{
	/* It turns in small jumps, which the eye does not notice and the link does. */
	struct vec twist = vec_from_angle((double)(tick / TICKS_A_TURN % 3000) * (-2 * PI / 30));
	struct vec winding = vec_from_angle(0.2);

	for (int i = 0; i < RINGS; i++) {
		double outward = greater(
			(i * RING_REACH / RINGS - DARK_RADIUS) / (RING_REACH - DARK_RADIUS), 0);
		double rest = 1 - outward;

		rings[i] = (struct ring){0.94 * rest * (0.35 + 0.65 * rest),
		                         0.55 * rest * lesser(outward + 0.05, 0.3), twist};
		twist = vec_rotate(twist, winding);
	}
}

static inline double heat_at(const struct ring *rings, struct vec offset, double rings_a_unit)
{
	double distance = vec_length(offset);
	int index = (int)(distance * rings_a_unit);

	if (index >= RINGS)
		return 0;
	struct vec way = vec_scale(offset, 1 / (distance + 1e-9));
	double arms = vec_dot(vec_rotate(way, way), rings[index].twist);

	/* The side that comes towards us is the brighter. */
	return rings[index].heat * (1 + -0.09 * way.x) + rings[index].swirl * arms * 1.15;
}

void hole_draw_horizon(struct canvas *canvas, struct vec centre, double radius, int64_t tick)
{
	struct ramp ramp = ramp_of_heat(HEAT_STEPS, canvas_role(canvas, ROLE_HEAT));
	struct cell_box box = cells_near(canvas->page, centre, centre, RING_REACH * radius);
	double rings_a_unit = RINGS / (RING_REACH * radius);
	struct ring rings[RINGS];

	make_rings(rings, tick);
	for (int row = box.first_row; row <= box.last_row; row++) {
		for (int col = box.first_col; col <= box.last_col; col++) {
			double upper = heat_at(rings, vec_sub(spot_centre(col, 2 * row), centre),
			                       rings_a_unit);
			double lower =
				heat_at(rings, vec_sub(spot_centre(col, 2 * row + 1), centre),
			                rings_a_unit);

			canvas_field(canvas, canvas_index(canvas, col, row), ramp_at(&ramp, upper),
			             ramp_at(&ramp, lower));
		}
	}
	shape_disc(canvas, centre, DARK_RADIUS * radius, paint_with(RGB_BLACK, OPAQUE));
}
