#include "effects/balls/glass.h"

#include "gfx/warp.h"

/* Amounts of the ball's own colour, as light. */
#define BODY 0.04F
#define SHADING 0.26F /* more, towards the side away from the highlight */
#define RIM 0.62F
#define CAUSTIC 0.95F /* where the light that comes in at the highlight is gathered */
#define HALO 0.06F
#define HIGHLIGHT 2.0F /* this one is white */

#define BODY_OPACITY 0.1F
#define CLEARNESS 0.16F  /* the part of the other colours that it lets through */
#define MAGNIFYING 0.42F /* how much nearer the centre it looks, at the centre */
#define HALO_REACH 1.8F  /* in radii */

/* In radii, from the centre. */
struct spot {
	float x, y, radius;
};

static const struct spot highlight = {-0.38F, -0.45F, 0.24F};
static const struct spot caustic = {0.3F, 0.44F, 0.8F};

struct glass {
	struct circle ball;
	rgba light;
	bool is_on_light;
};

static void magnify(const void *context, floats *x, floats *y)
{
	const struct circle *ball = context;
	floats right = *x - (float)ball->at.x;
	floats below = *y - (float)ball->at.y;
	floats square = (right * right + below * below) / (float)(ball->radius * ball->radius);
	floats pull = MAGNIFYING * floats_root(floats_max(1 - square, floats_all(0)));

	*x -= right * pull;
	*y -= below * pull;
}

static inline floats hill(struct spot spot, floats x, floats y)
{
	floats inside = floats_max(1 - ((x - spot.x) * (x - spot.x) + (y - spot.y) * (y - spot.y)) *
	                                           (1 / (spot.radius * spot.radius)),
	                           floats_all(0));

	return inside * inside;
}

static inline floats halo_at(floats square)
{
	floats left = floats_max(HALO_REACH - floats_root(square), floats_all(0)) *
	              (1 / (HALO_REACH - 1));

	return HALO * left * left * left;
}

/* Four samples, at places in radii. Returns a bit for each that is inside the ball. */
static inline uint32_t shade(const struct glass *glass, floats x, floats y, rgba *samples)
{
	floats square = x * x + y * y;
	floats edge = 1 - floats_root(floats_max(1 - square, floats_all(0)));
	floats turned = floats_max(0.5F + 0.3F * x + 0.42F * y, floats_all(0));
	floats own = BODY + SHADING * turned * turned + RIM * edge * edge +
	             CAUSTIC * hill(caustic, x, y) * hill(caustic, x, y);
	floats white = HIGHLIGHT * hill(highlight, x, y);
	floats halo = halo_at(square);
	uint32_t inside = 0;

	for (int lane = 0; lane < LANES; lane++) {
		rgba colour = glass->light * own[lane] + ALPHA_LANE * BODY_OPACITY;

		/* Nothing is whiter than a light backdrop, so there the highlight is a gap. */
		colour = glass->is_on_light ? colour * (float)greater(1 - white[lane], 0)
		                            : colour + COLOUR_LANES * white[lane];
		samples[lane] = square[lane] < 1
		                        ? colour
		                        : glass->light * (glass->is_on_light ? 0 : halo[lane]);
		inside |= (uint32_t)(square[lane] < 1) << lane;
	}
	return inside;
}

/* `corner` is the cell's top left, and `unit` a world unit; both are in radii. */
static void draw_cell(const struct glass *glass, struct canvas *canvas, size_t cell,
                      struct vec corner, float unit)
{
	const floats halves = {0.5F, 1.5F, 0.5F, 1.5F};
	const floats lines = {0.5F, 0.5F, 1.5F, 1.5F};
	struct vec far = vec_add(corner, (struct vec){CELL_WIDTH * unit, CELL_HEIGHT * unit});
	double nearest =
		vec_length((struct vec){clamp(0, corner.x, far.x), clamp(0, corner.y, far.y)});
	double furthest =
		vec_length((struct vec){greater(-corner.x, far.x), greater(-corner.y, far.y)});
	rgba filter = glass->light * (1 - CLEARNESS) + COLOUR_LANES * CLEARNESS +
	              ALPHA_LANE * (1 - BODY_OPACITY);
	rgba samples[SAMPLES];
	uint32_t mask = 0;

	if (nearest < 1 && furthest > 1) {
		for (int y = 0; y < SAMPLES_DOWN; y++)
			mask |= shade(glass, (float)corner.x + (floats){1, 3, 5, 7} * unit,
			              floats_all((float)corner.y + (float)(2 * y + 1) * unit),
			              samples + y * SAMPLES_ACROSS)
			        << y * SAMPLES_ACROSS;
		canvas_glaze(canvas, cell, samples, SAMPLES, mask, filter);
		return;
	}
	if (nearest >= 1 && (glass->is_on_light || nearest >= HALO_REACH - 0.15))
		return;
	for (int half = 0; half < 2; half++)
		shade(glass, (float)corner.x + halves * (DOT_SIZE * unit),
		      (float)corner.y + (lines + 2 * (float)half) * (DOT_SIZE * unit),
		      samples + half * LANES);
	if (nearest < 1)
		canvas_glaze(canvas, cell, samples, DOT_SAMPLES, ALL_SAMPLES, filter);
	else
		canvas_shine(canvas, cell, samples, samples_merge(samples, DOT_SAMPLES));
}

void glass_draw(struct canvas *canvas, struct circle ball, rgb colour)
{
	/* Dark glass would hardly show, so every colour is taken at its brightest. */
	rgb vivid = rgb_scale(colour, 256 * 255 / max_int(rgb_strongest(colour), 1));
	struct glass glass = {ball, rgba_of_light(vivid, 1), canvas_is_light(canvas)};
	struct cell_box box = cells_near(canvas->page, ball.at, ball.at, HALO_REACH * ball.radius);
	double unit = 1 / ball.radius;

	if (canvas->page->tiles != NULL)
		warp_draw(canvas, magnify, &ball,
		          cell_box_within(cells_near(canvas->page, ball.at, ball.at, ball.radius),
		                          cells_round(canvas->page, canvas->page->matter_box,
		                                      ball.radius / 4)));
	for (int row = box.first_row; row <= box.last_row; row++)
		for (int col = box.first_col; col <= box.last_col; col++)
			draw_cell(
				&glass, canvas, canvas_index(canvas, col, row),
				vec_scale(vec_sub((struct vec){col * CELL_WIDTH, row * CELL_HEIGHT},
			                          ball.at),
			                  unit),
				(float)unit);
}
