/* Flakes that sway as they fall; nearer ones are larger, brighter and faster. */
#include <stdlib.h>

#include "base/alloc.h"
#include "effects/list.h"
#include "effects/snow/drifts.h"
#include "effects/snow/night.h"
#include "gfx/shapes.h"
#include "sim/entrance.h"
#include "sim/shower.h"

#define MARGIN (4.0 * DOT_SIZE) /* flakes come and go this far off the screen */
#define BROOM_RADIUS 28.0
#define ENTRANCE_SCATTER 260.0

enum { CELLS_PER_FLAKE = 14 };
enum { COUNT, SPEED, WIND, COLOUR, SETTLE };

static const struct option_spec specs[] = {
	[COUNT] = {.name = "count",
                   .type = OPTION_INTEGER,
                   .words = WORDS("auto"),
                   .initial = "auto",
                   .min = 1,
                   .max = MAX_PARTICLES,
                   .help = "flakes; auto is one per 14 cells"},
	[SPEED] = {.name = "speed",
                   .type = OPTION_NUMBER,
                   .initial = "1",
                   .min = 0.1,
                   .max = 20,
                   .help = "speed of a middling flake"},
	[WIND] = {.name = "wind",
                  .type = OPTION_NUMBER,
                  .initial = "0",
                  .min = -20,
                  .max = 20,
                  .help = "speed to the right"},
	[COLOUR] = COLOUR_OPTION(ROLE_LIGHT, "colour of the flakes"),
	[SETTLE] = {.name = "settle",
                    .type = OPTION_SWITCH,
                    .initial = "on",
                    .help = "pile up on the text and the floor"},
};

/* From far to near. */
static const struct depth {
	double share; /* of the flakes are this far or farther */
	double pace;
	double opacity;
	struct sprite sprite;
} depths[] = {
	{0.45, 0.45, 0.5, {1, {0x01}}},
	{0.76, 0.70, 0.79, {1, {0x01}}},
	{0.92, 1.00, 0.90, {2, {0x03, 0x03}}},
	{0.985, 1.35, 1.00, {3, {0x02, 0x07, 0x02}}},
	{1.00, 1.75, 1.00, {5, {0x04, 0x15, 0x0e, 0x15, 0x04}}},
};

/* Flakes at this depth land on the text. Nearer ones pass in front of it, to the floor. */
enum { DEPTH_OF_TEXT = 1 };

struct snow {
	double wanted; /* 0 for auto */
	double speed, wind;
	bool settles;
	uint64_t seed; /* of the scenery */
	struct shower shower;
	struct drifts drifts;
};

static size_t depth_of(const struct drop *flake)
{
	size_t depth = 0;

	while (flake->nearness >= depths[depth].share)
		depth++;
	return depth;
}

/* From -1 to 1 and back, each at a rate of its own. Two parabolas are as good as a sine here. */
static double sway_of(const struct drop *flake, int64_t tick)
{
	double phase = wrap(97 * flake->quirk + (double)(tick % 1000000) *
	                                                between(0.0024, 0.0064, flake->quirk),
	                    1) *
	                       2 -
	               1;

	return 4 * phase * (1 - fabs(phase));
}

static void populate(struct snow *self, const struct world *world)
{
	double cells =
		world->page.grid.cols * sqrt(world->height * world->full_height) / CELL_HEIGHT;

	shower_populate(&self->shower, world,
	                self->wanted > 0 ? self->wanted : 1 + cells / CELLS_PER_FLAKE);
}

static void *create(struct world *world, const struct option_value *options, struct random random)
{
	struct snow *self = xcalloc(1, sizeof *self);

	self->wanted = option_number_or(&options[COUNT], 0);
	self->speed = options[SPEED].number;
	self->wind = options[WIND].number;
	self->settles = options[SETTLE].on;
	self->seed = random_next(&random);
	self->shower.random = random;
	populate(self, world);
	self->drifts.random = random_stream(random.state, "drifts");
	drifts_fit(&self->drifts, world);
	return self;
}

static void destroy(void *state)
{
	struct snow *self = state;

	drifts_free(&self->drifts);
	shower_free(&self->shower);
	free(self);
}

static void resize(void *state, struct world *world, struct vec old)
{
	struct snow *self = state;

	shower_resize(&self->shower, world, old);
	populate(self, world);
	drifts_fit(&self->drifts, world);
}

static void on_pointer(void *state, struct world *world, enum event_type type, struct vec from)
{
	struct snow *self = state;
	struct vec at = world->pointer.at;

	if (type == EVENT_BURST)
		drifts_sweep(&self->drifts, world, at, world->fields.blast);
	else /* a hover may have come from anywhere, even from outside the window */
		drifts_sweep(&self->drifts, world,
		             type == EVENT_MOVE && world->pointer.down ? from : at,
		             (struct circle){at, BROOM_RADIUS});
}

/* Returns whether it is gone: settled, melted, swallowed or off the bottom. */
static bool fall(struct snow *self, struct drop *flake, struct world *world)
{
	const struct fields *fields = &world->fields;
	size_t depth = depth_of(flake);
	double pace = depths[depth].pace * between(0.88, 1.12, flake->quirk);

	drop_push(flake, vec_scale(fields_force(fields, flake->at), 0.6), 0.92);
	flake->at.x += flake->drift.x +
	               pace * (self->wind + fields->wind + 0.4 * sway_of(flake, world->tick));
	flake->at.x = wrap(flake->at.x + MARGIN, world->width + 2 * MARGIN) - MARGIN;
	flake->at.y += flake->drift.y + pace * self->speed;
	return flake->at.y >= world->height + MARGIN || circle_holds(&fields->well, flake->at) ||
	       fields_feel(fields, MARK_HEAT, flake->at) ||
	       (self->settles && depth >= DEPTH_OF_TEXT &&
	        drifts_catch(&self->drifts, world, fields_part(fields, flake->at),
	                     depth == DEPTH_OF_TEXT));
}

static void step(void *state, struct world *world)
{
	struct snow *self = state;

	populate(self, world);
	FOR_EACH_DROP (flake, &self->shower)
		if (fall(self, flake, world))
			shower_restart(&self->shower, flake, world, -MARGIN);
	drifts_step(&self->drifts, world);
}

/* The page drifts down as flakes, and builds up from its foot. */
static void enter(void *state, struct world *world, double progress)
{
	(void)state;
	FOR_EACH_ABSENT (cell, world) {
		if (0.34 * (1 - entrance_place(world, cell).y) + 0.2 * entrance_lot(cell, 1) >=
		    progress)
			continue;
		struct vec home = page_centre(&world->page, cell);
		double stray = (entrance_lot(cell, 2) - 0.5) * ENTRANCE_SCATTER * world->scale;
		struct vec from = {home.x + stray, -CELL_HEIGHT * (1 + 2 * entrance_lot(cell, 3))};

		entrance_launch(world, cell,
		                (struct flight){from,
		                                {home.x - stray / 2, between(from.y, home.y, 0.45)},
		                                0.46,
		                                ROLE_LIGHT});
	}
}

static void paint_scenery(const void *state, const struct world *world, struct canvas *canvas)
{
	night_paint(world, ((const struct snow *)state)->seed, canvas);
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct snow *self = state;
	rgb colour = canvas_role(canvas, ROLE_LIGHT);
	/* Distance adds the colour of the air. */
	rgb far = rgb_blend(colour, canvas_role(canvas, ROLE_WATER), 90);
	paint inks[COUNT_OF(depths)];

	for (size_t depth = 0; depth < COUNT_OF(depths); depth++)
		inks[depth] =
			paint_make(depth <= DEPTH_OF_TEXT ? far : colour, depths[depth].opacity);
	FOR_EACH_DROP (flake, &self->shower) {
		struct vec at = fields_part(&world->fields, flake->at);
		size_t depth = depth_of(flake);

		if (depths[depth].sprite.size == 1)
			shape_dot(canvas, at, inks[depth]);
		else
			shape_sprite(canvas, at, &depths[depth].sprite, inks[depth]);
	}
	drifts_draw(&self->drifts, canvas);
}

const struct effect snow_effect = {
	.name = "snow",
	.summary = "drifting snow, which settles on the text",
	.hint = "the pointer is an umbrella; drag to sweep",
	.amount = "snow",
	.gestures = {[GESTURE_HOVER] = 4,
                     [GESTURE_DRAG] = 2,
                     [GESTURE_BURST] = 1,
                     [GESTURE_WHEEL] = 1,
                     [GESTURE_WATCH] = 3},
	.finish = FINISH_AMBER,
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.entrance_seconds = 4,
	.enter = enter,
	.paint_scenery = paint_scenery,
	.resize = resize,
	.on_pointer = on_pointer,
	.step = step,
	.draw = draw,
};
