/* Flakes that sway as they fall; nearer ones are larger, brighter and faster. */
#include <stdlib.h>

#include "base/alloc.h"
#include "effects/list.h"
#include "effects/snow/drifts.h"
#include "gfx/shapes.h"

#define MARGIN (4.0 * DOT_SIZE) /* flakes come and go this far off the screen */
#define BROOM_RADIUS 28.0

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

struct flake {
	struct vec at;
	struct vec drift;           /* that the world has added to its fall, and that dies away */
	struct vec sway, sway_turn; /* unit vectors */
	double pace;
	size_t depth;
};

struct snow {
	double wanted; /* 0 for auto */
	double speed, wind;
	bool settles;
	struct random random;
	struct flake *flakes;
	size_t count;
	struct drifts drifts;
};

static struct flake new_flake(struct random *random, const struct world *world)
{
	struct flake flake = {0};
	double rank = random_unit(random);

	while (rank >= depths[flake.depth].share)
		flake.depth++;
	flake.pace = depths[flake.depth].pace * random_between(random, 0.88, 1.12);
	flake.at = random_place(random, world->width, world->height);
	flake.sway = random_direction(random);
	flake.sway_turn = vec_from_angle(random_between(random, 0.015, 0.04));
	return flake;
}

static void set_count(struct snow *self, const struct world *world)
{
	double wanted = self->wanted > 0
	                        ? self->wanted
	                        : 1 + (double)grid_area(&world->page.grid) / CELLS_PER_FLAKE *
	                                          (world->span > 0 ? 2 : 1);
	size_t count = (size_t)clamp(wanted * world->amount, 1, MAX_PARTICLES);

	if (count > self->count)
		self->flakes = xreallocarray(self->flakes, count, sizeof *self->flakes);
	for (size_t i = self->count; i < count; i++)
		self->flakes[i] = new_flake(&self->random, world);
	self->count = count;
}

static void *create(struct world *world, const struct option_value *options, struct random random)
{
	struct snow *self = xcalloc(1, sizeof *self);

	self->wanted = option_number_or(&options[COUNT], 0);
	self->speed = options[SPEED].number;
	self->wind = options[WIND].number;
	self->settles = options[SETTLE].on;
	self->random = random;
	set_count(self, world);
	self->drifts.random = random_stream(random.state, "drifts");
	drifts_fit(&self->drifts, world);
	return self;
}

static void destroy(void *state)
{
	struct snow *self = state;

	drifts_free(&self->drifts);
	free(self->flakes);
	free(self);
}

static void resize(void *state, struct world *world, struct vec old)
{
	struct snow *self = state;

	for (size_t i = 0; i < self->count; i++) {
		struct vec *at = &self->flakes[i].at;

		at->x = clamp(at->x * (world->width / old.x), -MARGIN, world->width + MARGIN);
		at->y = greater(at->y * (world->height / old.y), -MARGIN);
	}
	set_count(self, world);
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
static bool fall(struct snow *self, struct flake *flake, struct world *world)
{
	const struct fields *fields = &world->fields;
	struct vec drift = vec_add(vec_scale(flake->drift, 0.92),
	                           vec_scale(fields_force(fields, flake->at), 0.6));
	double x = flake->at.x + drift.x +
	           flake->pace * (self->wind + fields->wind + 0.4 * flake->sway.x);

	flake->drift = vec_dot(drift, drift) > 0.001 ? drift : (struct vec){0, 0};
	flake->sway = vec_rotate(flake->sway, flake->sway_turn);
	flake->at.x = wrap(x + MARGIN, world->width + 2 * MARGIN) - MARGIN;
	flake->at.y += drift.y + flake->pace * self->speed;
	return flake->at.y >= world->height + MARGIN || circle_holds(&fields->well, flake->at) ||
	       fields_feel(fields, MARK_HEAT, flake->at) ||
	       (self->settles && flake->depth >= DEPTH_OF_TEXT &&
	        drifts_catch(&self->drifts, world, fields_part(fields, flake->at),
	                     flake->depth == DEPTH_OF_TEXT));
}

static void step(void *state, struct world *world)
{
	struct snow *self = state;

	set_count(self, world);
	for (struct flake *flake = self->flakes; flake < self->flakes + self->count; flake++) {
		if (fall(self, flake, world)) {
			flake->at =
				(struct vec){world->width * random_unit(&self->random), -MARGIN};
			flake->drift = (struct vec){0, 0};
		}
	}
	drifts_step(&self->drifts, world);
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
	for (const struct flake *flake = self->flakes; flake < self->flakes + self->count;
	     flake++) {
		struct vec at = fields_part(&world->fields, flake->at);

		if (depths[flake->depth].sprite.size == 1)
			shape_dot(canvas, at, inks[flake->depth]);
		else
			shape_sprite(canvas, at, &depths[flake->depth].sprite, inks[flake->depth]);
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
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.resize = resize,
	.on_pointer = on_pointer,
	.step = step,
	.draw = draw,
};
