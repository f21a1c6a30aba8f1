/* Translucent balls that bounce off the walls and each other, and can be grabbed and thrown. */
#include <stdlib.h>

#include "base/alloc.h"
#include "effects/balls/arena.h"
#include "effects/list.h"
#include "gfx/shapes.h"

#define FASTEST_THROW 24.0

enum { COUNT, SIZE, COLOURS, PHYSICS, GRAVITY };
enum { CLASSIC, ELASTIC };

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
                     .words = WORDS("random"),
                     .initial = "random",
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
};

struct balls {
	struct arena arena;
	bool elastic;
	double size;
	uint64_t size_seed;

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
	double crowded = sqrt(world->width * world->height / 3 / arena->count * 4 / PI);
	double diameter = self->size * lesser(shorter / 5, crowded);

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
		ball->velocity = vec_scale(vec_from_angle(2 * PI * random_unit(random)), speed);
	} else {
		ball->velocity.x = random_below(random, 2) == 0 ? -speed : speed;
		ball->velocity.y = random_below(random, 2) == 0 ? -speed : speed;
	}
}

static void *create(const struct world *world, const struct option_value *options,
                    struct random random)
{
	struct balls *self = xcalloc(1, sizeof *self);
	struct arena *arena = &self->arena;
	const struct option_value *given = &options[COLOURS];
	double hue = random_unit(&random);

	self->elastic = options[PHYSICS].word == ELASTIC || options[GRAVITY].number > 0;
	self->size = options[SIZE].number;
	self->size_seed = random_next(&random);
	arena->gravity = options[GRAVITY].number;
	arena->count = (int32_t)options[COUNT].number;
	arena->balls = xcalloc((size_t)arena->count, sizeof *arena->balls);
	set_sizes(self, world);
	for (int32_t i = 0; i < arena->count; i++) {
		launch(self, &arena->balls[i], &random);
		/* Golden-ratio steps keep any number of hues well apart; 24 of them are plenty. */
		arena->balls[i].colour = given->colour_count > 0
		                                 ? given->colours[(size_t)i % given->colour_count]
		                                 : vivid_colour(hue + i % 24 * 0.618034);
	}
	arena_arrange(arena);
	return self;
}

static void destroy(void *state)
{
	struct balls *self = state;

	arena_free(&self->arena);
	free(self);
}

static void resize(void *state, const struct world *world, const struct world *old)
{
	struct balls *self = state;

	for (int32_t i = 0; i < self->arena.count; i++) {
		self->arena.balls[i].at.x *= world->width / old->width;
		self->arena.balls[i].at.y *= world->height / old->height;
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

static void on_pointer(void *state, const struct world *world, enum event_type type,
                       struct vec from)
{
	struct balls *self = state;

	(void)from;
	if (type != EVENT_MOVE && self->arena.held != NULL)
		throw_held(self);
	if (type == EVENT_PRESS)
		grab(self, world->pointer.at);
}

static void step(void *state, const struct world *world)
{
	struct balls *self = state;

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

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct balls *self = state;

	(void)world;
	for (int32_t i = 0; i < self->arena.count; i++) {
		const struct ball *ball = &self->arena.balls[i];

		struct vec gleam = {ball->at.x - 0.35 * ball->radius,
		                    ball->at.y - 0.4 * ball->radius};

		shape_disc(canvas, ball->at, ball->radius, paint_make(ball->colour, 0.5),
		           INK_GLASS);
		if (ball->radius >= 5 * DOT_SIZE) {
			shape_disc(canvas, gleam, 0.3 * ball->radius, paint_make(RGB_WHITE, 0.3),
			           INK_GLASS);
		}
	}
}

const struct effect balls_effect = {
	.name = "balls",
	.summary = "translucent bouncing balls",
	.hint = "grab a ball and throw it",
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.resize = resize,
	.on_pointer = on_pointer,
	.step = step,
	.draw = draw,
};
