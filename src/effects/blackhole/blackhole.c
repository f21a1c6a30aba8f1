/* Text falls into a hole under the pointer, and springs home when it closes. */
#include <stdlib.h>

#include "base/alloc.h"
#include "effects/blackhole/hole.h"
#include "effects/list.h"

#define CLASSIC_RADIUS 60.0

enum { RADIUS, PULL, STYLE, COLOUR };
enum { HORIZON, GLOW };
enum { OPENING_TICKS = 8 };

/*
 * Presses closer together than this would make a strobe, so the light then stays on between them.
 */
enum { STROBE_TICKS = FASTEST_SECOND / 2 };

static const struct option_spec specs[] = {
	[RADIUS] =
		{.name = "radius",
                 .type = OPTION_NUMBER,
                 .words = WORDS("auto"),
                 .initial = "auto",
                 .min = 4,
                 .max = 1000,
                 .help = "radius when it opens; auto is 60, which a horizon scales with the window"},
	[PULL] = {.name = "pull",
                  .type = OPTION_NUMBER,
                  .initial = "1.5",
                  .min = 0,
                  .max = 20,
                  .help = "strength of the pull"},
	[STYLE] = {.name = "style",
                   .type = OPTION_CHOICE,
                   .words = WORDS("horizon", "glow"),
                   .initial = "horizon",
                   .help = "a dark centre in a hot disc, or a glow"},
	[COLOUR] = COLOUR_OPTION(ROLE_HEAT, "colour of its light"),
};

struct blackhole {
	struct hole hole;
	double given_radius; /* 0 for auto */
	bool glows;
	int openness;          /* of the horizon, up to OPENING_TICKS */
	int64_t strobes_until; /* a press before this tick follows too soon on the last */
	int64_t steady_until;
	double steady_radius; /* which never shrinks while the light is steady */
	struct random random;
	struct noise_tile gas;
};

static double first_radius(const struct blackhole *self, const struct world *world)
{
	double automatic = self->glows ? CLASSIC_RADIUS : CLASSIC_RADIUS * world->scale;

	return world->amount * (self->given_radius > 0 ? self->given_radius : automatic);
}

static void *create(struct world *world, const struct option_value *options, struct random random)
{
	struct blackhole *self = xcalloc(1, sizeof *self);

	self->given_radius = option_number_or(&options[RADIUS], 0);
	self->glows = options[STYLE].word == GLOW;
	self->hole.radius = first_radius(self, world);
	self->hole.pull = options[PULL].number;
	self->random = random;
	noise_tile_init(&self->gas, 0);
	return self;
}

static void on_pointer(void *state, struct world *world, enum event_type type, struct vec from)
{
	struct blackhole *self = state;

	(void)from;
	if (type != EVENT_PRESS)
		return;
	if (world->tick < self->strobes_until)
		self->steady_until = world->tick + STROBE_TICKS;
	self->strobes_until = world->tick + STROBE_TICKS;
	self->hole.radius = first_radius(self, world);
}

static bool is_steady(const struct blackhole *self, const struct world *world)
{
	return world->tick < self->steady_until;
}

static bool is_lit(const struct blackhole *self, const struct world *world)
{
	return world->pointer.down || is_steady(self, world);
}

/* Returns whether the hole has the letter after this. */
static bool attract(struct blackhole *self, struct letters *letters, struct letter *letter)
{
	enum hole_zone zone = hole_pull(&self->hole, letter);
	bool captured = letter->grip == GRIP_TOTAL;

	if (zone == ZONE_INSIDE && !captured &&
	    letters_take(letters, letter->cell, GRIP_TOTAL) != NULL) {
		letter->springy = true;
		letter->notes[NOTE_ORBIT] = random_direction(&self->random);
		letter->notes[NOTE_SPIN] =
			vec_from_angle(random_between(&self->random, -0.05, 0.05));
	}
	if (zone == ZONE_INSIDE)
		hole_orbit(&self->hole, letter);
	else if (captured ==
	         (zone == ZONE_BEYOND)) /* it has got away; or is torn from another's hold */
		letters_drop(letters, letter);
	return letter->grip == GRIP_TOTAL;
}

static void step_open(struct blackhole *self, struct world *world)
{
	struct letters *letters = &world->letters;
	size_t captured = 0;

	self->hole.at = world->pointer.at;
	letters->adrift = true;
	letters_wake_near(letters, self->hole.at, 2 * self->hole.radius);
	BITS_FOR_EACH (cell, letters->awake, letters->area)
		captured += attract(self, letters, &letters->bodies[cell]);
	self->hole.radius =
		hole_next_radius(self->hole.radius, first_radius(self, world), captured);
	world->fields.well = (struct circle){self->hole.at, 0.6 * self->hole.radius};
}

static void step_closed(struct blackhole *self, struct world *world)
{
	FOR_EACH_HELD (cell, &world->letters) {
		struct letter *letter = &world->letters.bodies[cell];

		letter->velocity.x = random_between(&self->random, -5, 5);
		letter->velocity.y = random_between(&self->random, -5, 5);
		letters_drop(&world->letters, letter);
	}
	world->fields.well.radius = 0;
}

static void step(void *state, struct world *world)
{
	struct blackhole *self = state;

	self->openness =
		clamp_int(self->openness + (is_lit(self, world) ? 1 : -1), 0, OPENING_TICKS);
	if (world->pointer.down)
		step_open(self, world);
	else
		step_closed(self, world);
	self->steady_radius =
		greater(self->hole.radius, is_steady(self, world) ? self->steady_radius : 0);
}

static int64_t rest(const void *state, const struct world *world)
{
	const struct blackhole *self = state;

	return is_lit(self, world) || self->openness > 0 ? 0 : TICK_NEVER;
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct blackhole *self = state;
	bool lit = is_lit(self, world);
	double closed = 1 - (double)max_int(self->openness, lit) / OPENING_TICKS;
	double radius = is_steady(self, world) ? self->steady_radius : self->hole.radius;
	struct vec at = world->pointer.down ? world->pointer.at : self->hole.at;

	if (self->glows && lit)
		hole_draw_glow(canvas, at, radius);
	else if (!self->glows && closed < 1)
		hole_draw_horizon(canvas, at, radius * (1 - closed * closed), &self->gas,
		                  world->tick);
}

const struct effect blackhole_effect = {
	.name = "blackhole",
	.summary = "a black hole that swallows the text and gives it back",
	.hint = "hold the button to swallow the text",
	.amount = "radius",
	.gestures = {[GESTURE_DRAG] = 9, [GESTURE_BURST] = 1, [GESTURE_WHEEL] = 1},
	.needs = NEEDS_LETTERS,
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = free,
	.on_pointer = on_pointer,
	.step = step,
	.rest = rest,
	.draw = draw,
};
