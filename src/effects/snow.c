/* Flakes that sway as they fall; nearer ones are larger, brighter and faster. */
#include <stdlib.h>

#include "base/alloc.h"
#include "effects/list.h"
#include "effects/snow_drifts.h"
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
	[COLOUR] = {.name = "color",
                    .type = OPTION_COLOUR,
                    .initial = "#ebf5ff",
                    .help = "colour of the flakes"},
	[SETTLE] = {.name = "settle",
                    .type = OPTION_SWITCH,
                    .initial = "off",
                    .help = "pile up on the text and the floor"},
};

/* From far to near. */
static const struct depth {
	double share; /* of the flakes are this far or farther */
	double pace;
	double opacity;
	struct sprite sprite;
} depths[] = {
	{0.45, 0.45, 0.42, {INK_FAINT, 1, {0x01}}},
	{0.76, 0.70, 0.72, {INK_FAINT, 1, {0x01}}},
	{0.92, 1.00, 0.90, {INK_LINE, 2, {0x03, 0x03}}},
	{0.985, 1.35, 1.00, {INK_LINE, 3, {0x02, 0x07, 0x02}}},
	{1.00, 1.75, 1.00, {INK_LINE, 5, {0x04, 0x15, 0x0e, 0x15, 0x04}}},
};

/* Flakes at this depth land on the text. Nearer ones pass in front of it, to the floor. */
enum { DEPTH_OF_TEXT = 1 };

struct flake {
	struct vec at;
	struct vec sway, sway_turn; /* unit vectors */
	double pace;
	size_t depth;
};

struct snow {
	double wanted; /* 0 for auto */
	double speed, wind;
	rgb colour;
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
	flake.at.x = world->width * random_unit(random);
	flake.at.y = world->height * random_unit(random);
	flake.sway = vec_from_angle(2 * PI * random_unit(random));
	flake.sway_turn = vec_from_angle(random_between(random, 0.015, 0.04));
	return flake;
}

static void set_count(struct snow *self, const struct world *world)
{
	size_t count = self->wanted > 0 ? (size_t)self->wanted
	                                : 1 + grid_area(&world->page.grid) / CELLS_PER_FLAKE;

	self->flakes = xreallocarray(self->flakes, count, sizeof *self->flakes);
	for (size_t i = self->count; i < count; i++)
		self->flakes[i] = new_flake(&self->random, world);
	self->count = count;
}

static void *create(const struct world *world, const struct option_value *options,
                    struct random random)
{
	struct snow *self = xcalloc(1, sizeof *self);

	self->wanted = option_number_or(&options[COUNT], 0);
	self->speed = options[SPEED].number;
	self->wind = options[WIND].number;
	self->colour = options[COLOUR].colours[0];
	self->settles = options[SETTLE].on;
	self->random = random;
	set_count(self, world);
	drifts_init(&self->drifts, &world->page);
	return self;
}

static void destroy(void *state)
{
	struct snow *self = state;

	drifts_free(&self->drifts);
	free(self->flakes);
	free(self);
}

static void resize(void *state, const struct world *world, const struct world *old)
{
	struct snow *self = state;
	struct drifts before = self->drifts;

	for (size_t i = 0; i < self->count; i++) {
		struct vec *at = &self->flakes[i].at;

		at->x = clamp(at->x * (world->width / old->width), -MARGIN, world->width + MARGIN);
		at->y = greater(at->y * (world->height / old->height), -MARGIN);
	}
	set_count(self, world);
	drifts_init(&self->drifts, &world->page);
	drifts_inherit(&self->drifts, &before, &old->page.grid);
	drifts_free(&before);
}

static void on_pointer(void *state, const struct world *world, enum event_type type,
                       struct vec from)
{
	struct snow *self = state;
	bool dragged = type == EVENT_MOVE && world->pointer.down;

	/* A hover may have come from anywhere, even from outside the window. */
	if (self->settles)
		drifts_sweep(&self->drifts, dragged ? from : world->pointer.at, world->pointer.at,
		             BROOM_RADIUS);
}

static void step(void *state, const struct world *world)
{
	struct snow *self = state;

	for (size_t i = 0; i < self->count; i++) {
		struct flake *flake = &self->flakes[i];
		double top = flake->at.y;
		double x = flake->at.x + flake->pace * (self->wind + 0.4 * flake->sway.x);

		flake->sway = vec_rotate(flake->sway, flake->sway_turn);
		flake->at.x = wrap(x + MARGIN, world->width + 2 * MARGIN) - MARGIN;
		flake->at.y += flake->pace * self->speed;
		if (flake->at.y >= world->height + MARGIN ||
		    (self->settles && flake->depth >= DEPTH_OF_TEXT &&
		     drifts_catch(&self->drifts, top, flake->at, flake->depth == DEPTH_OF_TEXT)))
			flake->at =
				(struct vec){world->width * random_unit(&self->random), -MARGIN};
	}
	drifts_step(&self->drifts);
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct snow *self = state;
	paint inks[COUNT_OF(depths)];

	(void)world;
	for (size_t depth = 0; depth < COUNT_OF(depths); depth++)
		inks[depth] = paint_make(self->colour, depths[depth].opacity);
	for (size_t i = 0; i < self->count; i++) {
		const struct flake *flake = &self->flakes[i];

		shape_sprite(canvas, flake->at, &depths[flake->depth].sprite, inks[flake->depth]);
	}
	drifts_draw(&self->drifts, paint_make(self->colour, 1), canvas);
}

const struct effect snow_effect = {
	.name = "snow",
	.summary = "drifting snow, which can settle on the text",
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.resize = resize,
	.on_pointer = on_pointer,
	.step = step,
	.draw = draw,
};
