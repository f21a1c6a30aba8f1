/* The page lies under water. Ripples spread, reflect, bend the text and catch the light. */
#include <stdlib.h>

#include "base/alloc.h"
#include "base/noise.h"
#include "effects/list.h"
#include "gfx/field.h"
#include "gfx/warp.h"
#include "sim/stages.h"

#define CALM 0.02F          /* gentler slopes than this cannot be seen */
#define TINY 1e-20F         /* keeps the rim of a ring from denormal numbers, which are very slow */
#define VISCOSITY 0.004F    /* calms the shortest waves, which would look like noise */
#define BENDING 34.0        /* how far a slope of 1 shifts a letter */
#define MATTER_BENDING 13.0 /* and matter, which shows a finer shift */

enum { SPEED, DAMPING, DROPS, COLOUR };
enum { WET_CELLS_A_RING = 600 };

/* Drops fall in showers, so that in between the text can be read. */
enum { SHOWER, LULL };

static const struct stage_length weather[] = {[SHOWER] = {16, 1}, [LULL] = {8, 1}};

static const struct option_spec specs[] = {
	[SPEED] = {.name = "speed",
                   .type = OPTION_NUMBER,
                   .initial = "2.5",
                   .min = 0.5,
                   .max = 5,
                   .help = "speed of the ripples"},
	[DAMPING] = {.name = "damping",
                     .type = OPTION_NUMBER,
                     .initial = "0.007",
                     .min = 0,
                     .max = 0.2,
                     .help = "the part of their motion lost in a tick"},
	[DROPS] = {.name = "drops",
                   .type = OPTION_NUMBER,
                   .initial = "0.6",
                   .min = 0,
                   .max = 30,
                   .help = "drops a second that fall by themselves"},
	[COLOUR] = COLOUR_OPTION(ROLE_WATER, "colour of the water"),
};

struct water {
	float stiffness, keeping;
	double drops, drops_due;
	struct stages stages;
	struct random random;
	uint64_t seed;
	bool calm;
	struct sheet height, rise; /* of the surface, and how fast that is changing */
	struct sheet bed;          /* the net of light that still water casts */
	struct sheet scratch;      /* for step and draw to work in */
};

static void resize(void *state, struct world *world, struct vec old)
{
	struct water *self = state;

	(void)old;
	sheet_fit(&self->height, &world->page, SPOT_SIZE);
	sheet_fit(&self->rise, &world->page, SPOT_SIZE);
	sheet_fit(&self->bed, &world->page, SPOT_SIZE);
	sheet_fit(&self->scratch, &world->page, SPOT_SIZE);
	for (int y = 0; y < self->bed.down; y++) {
		for (int x = 0; x < self->bed.across; x++) {
			double ridge =
				1 -
				fabs(2 * noise_at(self->seed, (x + 0.3 * y) / 13.0, y / 8.0) - 1);

			sheet_row(&self->bed, y)[x] = (float)(0.3 - 0.12 * y / self->bed.down +
			                                      0.06 * ridge * ridge * ridge * ridge);
		}
	}
}

static void *create(struct world *world, const struct option_value *options, struct random random)
{
	struct water *self = xcalloc(1, sizeof *self);
	double spots_a_tick = options[SPEED].number / SPOT_SIZE;

	self->stiffness = (float)(spots_a_tick * spots_a_tick);
	/* In a banner the walls are near, and ripples that lasted would cross into noise. */
	self->keeping = (float)(1 - options[DAMPING].number * world->haste);
	self->drops = options[DROPS].number * world->haste / TICKS_PER_SECOND;
	self->drops_due = self->drops > 0;
	self->seed = random_next(&random);
	self->random = random;
	self->stages = stages_make(world, weather, COUNT_OF(weather));
	self->calm = true;
	resize(self, world, (struct vec){0, 0});
	return self;
}

static void destroy(void *state)
{
	struct water *self = state;

	sheet_free(&self->height);
	sheet_free(&self->rise);
	sheet_free(&self->bed);
	sheet_free(&self->scratch);
	free(self);
}

/* A hollow inside a rim, which holds what it displaced. */
static void drop(struct water *self, struct vec at, double radius, double depth)
{
	sheet_add_hill(&self->height, at, radius, -depth);
	sheet_add_hill(&self->height, at, 1.5 * radius, depth / (1.5 * 1.5));
	self->calm = false;
}

static void on_pointer(void *state, struct world *world, enum event_type type, struct vec from)
{
	struct vec at = world->pointer.at;
	double size = sqrt(world->amount);
	double moved = lesser(vec_length(vec_sub(at, from)), 2 * CELL_HEIGHT);

	if (type == EVENT_BURST)
		drop(state, at, 0.5 * world->fields.blast.radius, 22);
	else if (type == EVENT_PRESS)
		drop(state, at, 36 * size, 15 * size);
	else if (type == EVENT_MOVE)
		drop(state, at, 22 * size, moved * (world->pointer.down ? 0.16 : 0.07) * size);
}

static void feel_world(struct water *self, const struct world *world)
{
	const struct fields *fields = &world->fields;

	BITS_FOR_EACH (cell, fields->felt[MARK_WET], world->letters.area)
		if (random_below(&self->random, WET_CELLS_A_RING) == 0)
			drop(self, page_centre(&world->page, cell), 22, 3.2);
	BITS_FOR_EACH (cell, fields->felt[MARK_STIR], world->letters.area)
		drop(self, page_centre(&world->page, cell), 28, 0.35);
	if (fields->well.radius > 0)
		drop(self, fields->well.at, fields->well.radius, 0.3);
}

static inline floats beside(const float *at, ptrdiff_t down)
{
	return floats_load(at - 1) + floats_load(at + 1) + floats_load(at - down) +
	       floats_load(at + down);
}

/*
 * The wave equation. The diagonals keep rings round, and the extended border is a wall that
 * reflects.
 */
static void ripple(struct water *self)
{
	const ptrdiff_t down = self->height.stride;
	const floats columns = {0, 1, 2, 3};
	floats highest = {0};

	sheet_extend(&self->height);
	sheet_extend(&self->rise);
	for (int y = 0; y < self->height.down; y++) {
		for (int x = 0; x < self->height.across; x += LANES) {
			const float *at = sheet_row(&self->height, y) + x;
			const float *rise = sheet_row(&self->rise, y) + x;
			floats corners = floats_load(at - down - 1) + floats_load(at - down + 1) +
			                 floats_load(at + down - 1) + floats_load(at + down + 1);
			floats curve = (4 * beside(at, down) + corners - 20 * floats_load(at)) *
			               (1.0F / 6);
			floats slip = beside(rise, down) - 4 * floats_load(rise);

			floats_store(
				sheet_row(&self->scratch, y) + x,
				(floats_load(rise) + self->stiffness * curve + VISCOSITY * slip) *
						self->keeping +
					TINY);
		}
	}
	for (int y = 0; y < self->height.down; y++) {
		for (int x = 0; x < self->height.across; x += LANES) {
			float *height = sheet_row(&self->height, y) + x;
			/* The last lanes of a row may lie in the border, which must stay still. */
			floats rise = (floats)((ints)floats_load(sheet_row(&self->scratch, y) + x) &
			                       (columns < (float)(self->height.across - x)));

			floats_store(sheet_row(&self->rise, y) + x, rise);
			floats_store(height, (floats_load(height) + rise) * 0.998F);
			highest = floats_max(highest, floats_max(rise, -rise));
		}
	}
	self->calm = floats_greatest(highest) < CALM * sqrtf(self->stiffness);
	if (self->calm) {
		sheet_clear(&self->height);
		sheet_clear(&self->rise);
	}
	sheet_extend(&self->height);
}

static void bend_text(const struct water *self, struct world *world)
{
	struct letters *letters = &world->letters;

	for (int row = 0; row < world->page.grid.rows; row++) {
		const float *upper = sheet_row(&self->height, 2 * row);
		const float *lower = upper + self->height.stride;

		for (int col = 0; col < world->page.grid.cols; col++) {
			size_t cell = grid_index(&world->page.grid, col, row);
			struct vec shift = {BENDING / 4 *
			                            (upper[col + 1] + lower[col + 1] -
			                             upper[col - 1] - lower[col - 1]),
			                    BENDING * (lower[col] - upper[col])};
			bool bent = fabs(shift.x) > CELL_WIDTH / 2.0 ||
			            fabs(shift.y) > CELL_HEIGHT / 2.0;

			/* Matter is refracted as it is drawn. */
			if ((!bent && !bits_has(letters_held(letters), cell)) ||
			    page_is_solid(&world->page, cell))
				continue;
			struct letter *letter = bits_has(letters_held(letters), cell)
			                                ? &letters->bodies[cell]
			                                : letters_take(letters, cell, GRIP_LOOSE);

			if (letter != NULL)
				letter->at =
					bent ? vec_add(letter->home, vec_limit(shift, CELL_HEIGHT))
					     : letter->home;
			if (letter != NULL && (!bent || letter->velocity.y != 0))
				letters_drop(letters, letter);
		}
	}
}

static void step(void *state, struct world *world)
{
	struct water *self = state;

	stages_step(&self->stages, world);
	if (self->stages.now == SHOWER)
		self->drops_due += self->drops;
	while (self->drops_due >= 1) {
		double size = random_between(&self->random, 0.7, 1.2);

		drop(self, random_place(&self->random, world->width, world->height), 32 * size,
		     12 * size);
		self->drops_due--;
	}
	feel_world(self, world);
	if (self->calm)
		return;
	ripple(self);
	bend_text(self, world);
}

static int64_t rest(const void *state, const struct world *world)
{
	const struct water *self = state;

	(void)world;
	return self->calm && self->drops == 0 ? TICK_NEVER : 0;
}

/* At the corner where four spots meet. */
static inline struct vec slope_at(const struct sheet *height, int x, int y)
{
	const float *lower = sheet_row(height, y) + x;
	const float *upper = lower - height->stride;

	return (struct vec){(upper[0] + lower[0] - upper[-1] - lower[-1]) / 2,
	                    (lower[0] + lower[-1] - upper[0] - upper[-1]) / 2};
}

/* How the surface shifts what is seen through it. The four places are in one spot. */
static void refract(const void *context, floats *x, floats *y)
{
	int col = (int)((*x)[0] / SPOT_SIZE);
	int row = (int)((*y)[0] / SPOT_SIZE);
	floats across = *x / SPOT_SIZE - (float)col;
	floats down = *y / SPOT_SIZE - (float)row;
	floats shift_x = floats_all(0);
	floats shift_y = floats_all(0);

	for (int corner = 0; corner < 4; corner++) {
		struct vec slope = slope_at(context, col + corner % 2, row + corner / 2);
		struct vec shift = vec_limit(vec_scale(slope, MATTER_BENDING), CELL_HEIGHT);
		floats weight = (corner % 2 ? across : 1 - across) * (corner / 2 ? down : 1 - down);

		shift_x += weight * (float)shift.x;
		shift_y += weight * (float)shift.y;
	}
	*x -= shift_x;
	*y -= shift_y;
}

/* Slopes that face the upper left are bright, and crests gather the light. */
static void shade(const struct water *self)
{
	const ptrdiff_t down = self->height.stride;

	for (int y = 0; y < self->height.down; y++) {
		for (int x = 0; x < self->height.across; x += LANES) {
			const float *at = sheet_row(&self->height, y) + x;
			floats left = floats_load(at - 1);
			floats right = floats_load(at + 1);
			floats above = floats_load(at - down);
			floats below = floats_load(at + down);
			floats shine =
				0.3F * (right - left) + 0.4F * (below - above) +
				0.7F * (4 * floats_load(at) - (left + right + above + below));

			floats_store(sheet_row(&self->scratch, y) + x,
			             floats_load(sheet_row(&self->bed, y) + x) + shine);
		}
	}
	sheet_extend(&self->scratch);
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct water *self = state;
	rgb colour = canvas_role(canvas, ROLE_WATER);
	rgb deep = rgb_blend(colour, rgb_deepen(colour, 1), 40);
	struct ramp ramp;

	ramp_init(&ramp,
	          (const struct stop[]){
			  {0, deep, 0.42},
			  {0.3, deep, 0.62},
			  {0.5, deep, 0.79},
			  {0.72, rgb_blend(colour, RGB_WHITE, 40), 0.94},
			  {1, rgb_blend(colour, canvas_role(canvas, ROLE_LIGHT), 190), 0.95}});
	if (!self->calm)
		warp_draw(canvas, refract, &self->height,
		          canvas->is_painted
		                  ? page_box(&world->page)
		                  : cells_round(&world->page, world->page.matter_box, CELL_WIDTH));
	shade(self);
	field_draw_spots(canvas, &self->scratch, page_box(&world->page), &ramp);
}

const struct effect water_effect = {
	.name = "water",
	.summary = "the page under water, with ripples that bend it",
	.hint = "trail a wake; click to drop a stone",
	.amount = "stones",
	.gestures = {[GESTURE_TAP] = 6,
                     [GESTURE_HOVER] = 2,
                     [GESTURE_DRAG] = 2,
                     [GESTURE_BURST] = 1,
                     [GESTURE_WATCH] = 1},
	.needs = NEEDS_WORDMARK,
	.finish = FINISH_SILVER,
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.resize = resize,
	.on_pointer = on_pointer,
	.step = step,
	.rest = rest,
	.draw = draw,
};
