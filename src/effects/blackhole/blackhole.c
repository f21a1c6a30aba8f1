/* Text falls into a hole under the pointer, and springs home when it closes. */
#include <stdlib.h>

#include "base/alloc.h"
#include "effects/blackhole/hole.h"
#include "effects/list.h"
#include "sim/entrance.h"

#define CLASSIC_RADIUS 60.0

/*
 * Matter is worn away from ever further off, by so many world units a tick, and on a ragged front.
 */
#define EROSION 0.55
#define RAGGEDNESS 0.28 /* in radii */

#define ENTRANCE_GROWTH 1.25 /* of its first radius */
#define ENTRANCE_SWIRL 1.15  /* in radians */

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
	int open_ticks;
	double entrance_radius; /* of the hole that spits the page out; 0 once that has closed */
	uint64_t seed;          /* of the stars */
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
	self->seed = random_stream(random.state, "stars").state;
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
		orbit_of(letter)->angle = random_direction(&self->random);
		orbit_of(letter)->turn = vec_from_angle(random_between(&self->random, -0.05, 0.05));
	}
	if (zone == ZONE_INSIDE)
		hole_orbit(&self->hole, letter);
	else if (captured ==
	         (zone == ZONE_BEYOND)) /* it has got away; or is torn from another's hold */
		letters_drop(letters, letter);
	return letter->grip == GRIP_TOTAL;
}

/* Returns whether the hole has the cell after this. */
static bool wear_away(const struct blackhole *self, struct world *world, size_t cell)
{
	const struct hole *hole = &self->hole;
	struct letter *body = letters_mine(&world->letters, cell);

	if (body == NULL) {
		struct vec at = bits_has(world->letters.awake, cell)
		                        ? world->letters.bodies[cell].at
		                        : page_centre(&world->page, cell);
		struct circle reach = {hole->at,
		                       hole->radius * (1.5 - RAGGEDNESS * entrance_lot(cell, 1)) +
		                               EROSION * world->scale * lesser(hole->pull, 1) *
		                                       self->open_ticks};

		body = circle_holds(&reach, at) ? letters_take(&world->letters, cell, GRIP_TOTAL)
		                                : NULL;
		if (body != NULL)
			hole_start_spiral(hole, body);
	}
	if (body != NULL)
		hole_spiral(hole, body);
	return body != NULL;
}

static void step_open(struct blackhole *self, struct world *world)
{
	struct letters *letters = &world->letters;
	size_t captured = 0;

	self->hole.at = world->pointer.at;
	letters->adrift = true;
	letters_wake_near(letters, self->hole.at, 2 * self->hole.radius);
	BITS_FOR_EACH (cell, letters->awake, letters->area)
		if (!page_is_matter(&world->page, cell))
			captured += attract(self, letters, &letters->bodies[cell]);
	BITS_FOR_EACH (cell, world->page.matter, letters->area)
		captured += wear_away(self, world, cell);
	self->open_ticks++;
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
	self->open_ticks = 0;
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

static struct vec middle_of(const struct world *world)
{
	return (struct vec){world->width / 2, world->height / 2};
}

/* It opens in the middle, and spits out first what has furthest to go. */
static void enter(void *state, struct world *world, double progress)
{
	struct blackhole *self = state;
	struct vec middle = middle_of(world);
	double widest = lesser(ENTRANCE_GROWTH * first_radius(self, world), 0.45 * world->height);

	self->entrance_radius =
		widest * smoothstep(progress / 0.14) * smoothstep((0.86 - progress) / 0.2);
	FOR_EACH_ABSENT (cell, world) {
		struct vec place = entrance_place(world, cell);
		double outward =
			lesser(vec_length((struct vec){2 * place.x - 1, place.y - 0.5}), 1);

		if (0.12 + 0.42 * (1 - outward) + 0.14 * entrance_lot(cell, 1) >= progress)
			continue;
		struct vec way = vec_sub(page_centre(&world->page, cell), middle);
		struct vec heading = vec_rotate(
			vec_scale(way, 1 / greater(vec_length(way), 1)),
			vec_from_angle(ENTRANCE_SWIRL * (0.6 + 0.8 * entrance_lot(cell, 2))));
		double edge = HORIZON_SIZE * widest;

		entrance_launch(
			world, cell,
			(struct flight){
				vec_add(middle,
		                        vec_scale((struct vec){-heading.y, heading.x}, 1.3 * edge)),
				vec_add(middle,
		                        vec_scale(heading, 2 * edge + lesser(0.4 * vec_length(way),
		                                                             0.4 * world->height))),
				0.32, ROLE_HEAT});
	}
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

	radius *= self->glows ? lit : 1 - closed * closed;
	if (radius < self->entrance_radius) {
		radius = self->entrance_radius;
		at = middle_of(world);
	}
	if (canvas->has_scenery && !self->glows)
		hole_draw_stars(canvas, (struct circle){at, HORIZON_SIZE * radius}, self->seed);
	if (self->glows && radius > 0)
		hole_draw_glow(canvas, at, radius);
	else if (radius > 1)
		hole_draw_horizon(canvas, at, radius, &self->gas, world->tick);
}

const struct effect blackhole_effect = {
	.name = "blackhole",
	.summary = "a black hole that swallows the text and gives it back",
	.hint = "hold the button to swallow the text",
	.amount = "radius",
	.gestures = {[GESTURE_DRAG] = 9, [GESTURE_BURST] = 1, [GESTURE_WHEEL] = 1},
	.needs = NEEDS_LETTERS,
	.finish = FINISH_STARLIGHT,
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = free,
	.entrance_seconds = 3.6,
	.enter = enter,
	.on_pointer = on_pointer,
	.step = step,
	.rest = rest,
	.draw = draw,
};
