/* Glass balls that bounce off the walls and each other, and can be grabbed and thrown. */
#include <stdlib.h>

#include "base/alloc.h"
#include "effects/balls/arena.h"
#include "effects/balls/glass.h"
#include "effects/list.h"
#include "gfx/shapes.h"
#include "sim/entrance.h"

#define FASTEST_THROW 24.0
#define SMALLEST_GLASS 14.0 /* radius; a smaller ball has no room for a rim and a highlight */

enum { COUNT, SIZE, COLOURS, PHYSICS, GRAVITY, HIT, STYLE };
enum { GLASS, FLAT };
enum { CLASSIC, ELASTIC };
enum { MOST_BRUSHES = 40 };

static const struct option_spec specs[] = {
	[COUNT] = {.name = "count",
                   .type = OPTION_INTEGER,
                   .initial = "11",
                   .min = 1,
                   .max = MAX_PARTICLES,
                   .help = "how many"},
	[SIZE] = {.name = "size",
                  .type = OPTION_NUMBER,
                  .initial = "1",
                  .min = 0.05,
                  .max = 5,
                  .help = "multiplies the diameter"},
	[COLOURS] = {.name = "colors",
                     .type = OPTION_COLOURS,
                     .words = WORDS("auto", "random"),
                     .initial = "auto",
                     .role = ROLE_ACCENT,
                     .help = "colours to take in turn"},
	[PHYSICS] = {.name = "physics",
                     .type = OPTION_CHOICE,
                     .words = WORDS("classic", "elastic"),
                     .initial = "classic",
                     .help = "elastic balls have mass"},
	[GRAVITY] = {.name = "gravity",
                     .type = OPTION_NUMBER,
                     .initial = "0",
                     .min = 0,
                     .max = 2,
                     .help = "downward gain a tick; implies elastic"},
	[HIT] = {.name = "hit",
                 .type = OPTION_SWITCH,
                 .initial = "off",
                 .help = "knock letters loose"},
	[STYLE] = {.name = "style",
                   .type = OPTION_CHOICE,
                   .words = WORDS("glass", "flat"),
                   .initial = "glass",
                   .help = "flat is a plain, half opaque disc"},
};

struct balls {
	struct arena arena;
	bool elastic, hits, any_colour, is_glass;
	double wanted, size;
	double hue; /* of the first, in turns */
	uint64_t size_seed;
	struct random random;

	struct vec grip;  /* from the pointer to the held ball's centre */
	struct vec swing; /* how the held ball has been moving */
	double held_speed;
};

/* A bright colour at a place on the wheel of hues, in turns. */
static rgb vivid_colour(double hue)
{
	int channels[3];

	for (int i = 0; i < 3; i++) {
		double sixths = fabs(wrap(hue - i / 3.0, 1) * 6 - 3);

		channels[i] = (int)(40 + 215 * clamp(sixths - 1, 0, 1));
	}
	rgb colour = rgb_make(channels[0], channels[1], channels[2]);

	/* Blue and crimson are dark by nature, and would be lost as dots. */
	return rgb_blend(colour, RGB_WHITE, max_int(140 - rgb_luma(colour), 0) * 3 / 2);
}

static void set_sizes(struct balls *self, const struct world *world)
{
	struct arena *arena = &self->arena;
	struct random random = {self->size_seed};
	double shorter = lesser(world->width, world->height);
	double crowded = sqrt(world->width * world->height / 3 /
	                      greater(self->wanted, arena->count) * 4 / PI);
	double diameter =
		self->size * lesser(lesser(world->width, world->full_height) / 5, crowded);

	for (int32_t i = 0; i < arena->count; i++) {
		double factor = self->elastic ? random_between(&random, 0.6, 1.3) : 1;

		arena->balls[i].radius = clamp(diameter * factor, DOT_SIZE, shorter) / 2;
	}
	arena->size = (struct vec){world->width, world->height};
}

static void launch(const struct balls *self, struct ball *ball, struct random *random)
{
	struct vec size = self->arena.size;
	double speed = 2 + (double)random_below(random, 5);

	ball->at.x = random_between(random, ball->radius, size.x - ball->radius);
	ball->at.y = random_between(random, ball->radius, size.y - ball->radius);
	if (self->elastic) {
		ball->velocity = vec_scale(random_direction(random), speed);
	} else {
		ball->velocity.x = random_below(random, 2) == 0 ? -speed : speed;
		ball->velocity.y = random_below(random, 2) == 0 ? -speed : speed;
	}
}

static void set_count(struct balls *self, const struct world *world)
{
	struct arena *arena = &self->arena;
	int32_t before = arena->count;
	int32_t count = clamp_int(round_int(self->wanted * world->amount), 1, MAX_PARTICLES);

	if (count == before)
		return;
	/* The ball in the hand is never one of those that go. */
	ptrdiff_t held =
		arena->held != NULL ? min_int((int)(arena->held - arena->balls), count - 1) : -1;

	if (held >= 0)
		arena->balls[held] = *arena->held;
	arena->count = count;
	arena->balls = xreallocarray(arena->balls, (size_t)count, sizeof *arena->balls);
	arena->held = held >= 0 ? &arena->balls[held] : NULL;
	for (int32_t i = before; i < count; i++)
		arena->balls[i] = (struct ball){.swallowed = before > 0}; /* so that it grows */
	set_sizes(self, world);
	for (int32_t i = before; i < count; i++)
		launch(self, &arena->balls[i], &self->random);
	arena_arrange(arena);
}

static void *create(struct world *world, const struct option_value *options, struct random random)
{
	struct balls *self = xcalloc(1, sizeof *self);

	self->elastic = options[PHYSICS].word == ELASTIC || options[GRAVITY].number > 0;
	self->hits = options[HIT].on;
	self->is_glass = options[STYLE].word == GLASS;
	self->any_colour = options[COLOURS].word == WORD_FIRST;
	self->wanted = options[COUNT].number;
	self->size = options[SIZE].number;
	self->hue = random_unit(&random) * (options[COLOURS].colour_count == 0);
	self->size_seed = random_next(&random);
	self->random = random;
	self->arena.gravity = options[GRAVITY].number;
	set_count(self, world);
	return self;
}

static void destroy(void *state)
{
	struct balls *self = state;

	arena_free(&self->arena);
	free(self);
}

static void resize(void *state, struct world *world, struct vec old)
{
	struct balls *self = state;

	for (int32_t i = 0; i < self->arena.count; i++) {
		self->arena.balls[i].at.x *= world->width / old.x;
		self->arena.balls[i].at.y *= world->height / old.y;
	}
	set_sizes(self, world);
	arena_arrange(&self->arena);
}

static void grab(struct balls *self, struct vec pointer)
{
	for (int32_t i = self->arena.count; i-- > 0 && self->arena.held == NULL;) {
		struct ball *ball = &self->arena.balls[i];

		self->grip = vec_sub(ball->at, pointer);
		/* The pointer is only as exact as a cell. */
		if (vec_length(self->grip) > greater(ball->radius, CELL_HEIGHT / 2.0))
			continue;
		self->arena.held = ball;
		self->held_speed = fabs(ball->velocity.x);
		self->swing = ball->velocity = (struct vec){0, 0};
	}
}

static void throw_held(struct balls *self)
{
	struct vec swing = self->swing;
	double speed = vec_length(swing);

	if (self->elastic) {
		self->arena.held->velocity =
			vec_scale(swing, FASTEST_THROW / greater(speed, FASTEST_THROW));
	} else {
		speed = speed < 1 ? self->held_speed : clamp_int(round_int(speed), 2, 6);
		self->arena.held->velocity =
			(struct vec){copysign(speed, swing.x), copysign(speed, swing.y)};
	}
	self->arena.held = NULL;
}

static void on_pointer(void *state, struct world *world, enum event_type type, struct vec from)
{
	struct balls *self = state;

	(void)from;
	if ((type == EVENT_PRESS || type == EVENT_RELEASE) && self->arena.held != NULL)
		throw_held(self);
	if (type == EVENT_PRESS)
		grab(self, world->pointer.at);
}

static void knock_letters(struct world *world, const struct ball *ball)
{
	struct cell_box box = cells_near(&world->page, ball->at, ball->at, ball->radius);
	struct circle body = {ball->at, ball->radius};
	double speed = vec_length(ball->velocity) + 3;
	size_t home;

	for (int row = box.first_row; row <= box.last_row; row++) {
		for (int col = box.first_col; col <= box.last_col; col++) {
			if (!circle_holds(&body, cell_centre(col, row)) ||
			    !letters_find(&world->letters, col, row, &home))
				continue;
			struct vec away = vec_sub(cell_centre(col, row), ball->at);

			letters_wake(&world->letters, home)->velocity =
				vec_scale(away, 2 * speed / greater(vec_length(away), 1));
		}
	}
}

/* A well holds what it has swallowed, and throws it out again when it closes. */
static void feel_world(struct balls *self, struct world *world, struct ball *ball)
{
	const struct circle *well = &world->fields.well;
	struct vec drift = vec_add(vec_scale(ball->drift, 0.93),
	                           vec_scale(fields_force(&world->fields, ball->at), 0.8));

	if (circle_holds(well, ball->at)) {
		ball->swallowed = lesser(ball->swallowed + 0.06, 1);
		drift = vec_scale(vec_sub(well->at, ball->at), 0.5);
	} else if (ball->swallowed == 1) {
		drift = vec_scale(random_direction(&self->random), 12);
	}
	if (!circle_holds(well, ball->at))
		ball->swallowed = greater(ball->swallowed - 0.05, 0);
	ball->drift = vec_dot(drift, drift) > 0.01 ? drift : (struct vec){0, 0};
	ball->at = arena_inside(&self->arena, ball, vec_add(ball->at, ball->drift));
	fields_mark(&world->fields, MARK_STIR, ball->at);
	if (self->hits && ball->swallowed == 0)
		knock_letters(world, ball);
}

static void step(void *state, struct world *world)
{
	struct balls *self = state;

	set_count(self, world);
	for (int32_t i = 0; i < self->arena.count; i++)
		feel_world(self, world, &self->arena.balls[i]);
	if (self->arena.held != NULL) {
		struct vec to = arena_inside(&self->arena, self->arena.held,
		                             vec_add(world->pointer.at, self->grip));

		/* Averaged, because a pointer moves in whole cells and not on every tick. */
		self->swing = vec_between(self->swing, vec_sub(to, self->arena.held->at), 0.2);
		self->arena.held->at = to;
	}
	if (self->elastic)
		arena_step_elastic(&self->arena);
	else
		arena_step_classic(&self->arena);
}

static struct vec aim(const void *state, const struct world *world, struct vec near)
{
	const struct arena *arena = &((const struct balls *)state)->arena;
	struct vec best = arena->balls[0].at;

	(void)world;
	for (int32_t i = 1; i < arena->count; i++)
		if (vec_length(vec_sub(arena->balls[i].at, near)) < vec_length(vec_sub(best, near)))
			best = arena->balls[i].at;
	return best;
}

static int role_of(const struct balls *self, int32_t index)
{
	return ROLE_ACCENT +
	       (index + (int)(self->hue * THEME_ACCENTS)) % (THEME_ACCENTS * MAX_ACCENTS);
}

/* Each paints the page in where it rolls, and the paint runs further and further. */
static void enter(void *state, struct world *world, double progress)
{
	const struct balls *self = state;
	double running = smoothstep(1.5 * progress - 0.45) * 0.22 * world->width * progress;

	for (int32_t i = 0; i < min_int(self->arena.count, MOST_BRUSHES); i++) {
		const struct ball *ball = &self->arena.balls[i];

		entrance_reveal_within(
			world,
			(struct circle){ball->at, lesser(8 * progress, 1) * ball->radius + running},
			role_of(self, i));
	}
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct balls *self = state;

	(void)world;
	for (int32_t i = 0; i < self->arena.count; i++) {
		const struct ball *ball = &self->arena.balls[i];
		double radius = ball->radius * (1 - ball->swallowed);
		/* Golden-ratio steps keep any number of hues well apart; 24 of them are plenty. */
		rgb colour = self->any_colour ? vivid_colour(self->hue + i % 24 * 0.618034)
		                              : canvas_role(canvas, role_of(self, i));

		if (self->is_glass && canvas->colours.blooms && radius >= SMALLEST_GLASS)
			glass_draw(canvas, (struct circle){ball->at, radius}, colour);
		else if (radius > 0)
			shape_disc(canvas, ball->at, radius, paint_make(colour, 0.5));
	}
}

const struct effect balls_effect = {
	.name = "balls",
	.summary = "bouncing balls of coloured glass",
	.hint = "grab a ball and throw it",
	.amount = "balls",
	.gestures = {[GESTURE_FLING] = 6,
                     [GESTURE_BURST] = 1,
                     [GESTURE_WHEEL] = 1,
                     [GESTURE_WATCH] = 1},
	.finish = FINISH_SILVER,
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.entrance_seconds = 3.2,
	.enter = enter,
	.resize = resize,
	.on_pointer = on_pointer,
	.step = step,
	.aim = aim,
	.draw = draw,
};
