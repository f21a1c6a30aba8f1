/* The scenery of the hole: stars, whose light it bends. */
#include "effects/blackhole/hole.h"
#include "gfx/shapes.h"

#define CELLS_A_STAR 22.0
/* Where a star right behind the hole is seen, in radii of the horizon. */
#define EINSTEIN_RING 2.1
#define LONGEST_ARC 26.0

/* Beside a letter, a star would read as punctuation. */
static bool is_open_sky(const struct page *page, struct vec at)
{
	size_t cell;

	for (int side = -1; side <= 1; side++)
		if (page_find(page, (struct vec){at.x + side * CELL_WIDTH, at.y}, &cell) &&
		    !page_is_paper(page, cell))
			return false;
	return true;
}

/* A star near the hole is seen further out than it is, and drawn out into an arc round it. */
static void draw_star(struct canvas *canvas, struct vec at, struct circle horizon, paint ink)
{
	struct vec offset = vec_sub(at, horizon.at);
	double distance = greater(vec_length(offset), 1);
	double ring = EINSTEIN_RING * horizon.radius;
	double stretch = (1 + sqrt(1 + 4 * ring * ring / (distance * distance))) / 2;
	double arc = lesser(DOT_SIZE * (stretch - 1) * 2, LONGEST_ARC) / 2;
	struct vec seen = vec_add(horizon.at, vec_scale(offset, stretch));
	struct vec along = {-offset.y * arc / distance, offset.x * arc / distance};

	if (is_open_sky(canvas->page, seen))
		shape_line(canvas, vec_sub(seen, along), vec_add(seen, along), ink);
}

void hole_draw_stars(struct canvas *canvas, struct circle horizon, uint64_t seed)
{
	struct random random = {seed};
	rgb colours[] = {canvas_role(canvas, ROLE_LIGHT), canvas_role(canvas, ROLE_ICE),
	                 rgb_blend(canvas_role(canvas, ROLE_HEAT), RGB_WHITE, 150)};

	for (int i = 0; i < canvas->cols * canvas->rows / CELLS_A_STAR; i++) {
		struct vec at = random_place(&random, canvas->cols * CELL_WIDTH,
		                             canvas->rows * CELL_HEIGHT);
		double magnitude = random_unit(&random);

		draw_star(canvas, at, horizon,
		          paint_make(colours[i % (int)COUNT_OF(colours)],
		                     between(0.26, 0.79, magnitude * magnitude)));
	}
}
