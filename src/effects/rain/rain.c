/* Streaks of rain, the faster ones nearer and brighter, with wind, splashes and lightning. */
#include <stdlib.h>

#include "base/alloc.h"
#include "effects/list.h"
#include "effects/rain/lightning.h"
#include "gfx/ramp.h"
#include "gfx/shapes.h"
#include "sim/particles.h"

#define HEAD_START 0.25 /* how much nearer the head of a streak looks than its tail */
#define NOT_LANDED INFINITY
#define STREAKS_A_COLUMN 1.5
#define TEXT_DEPTH 0.6 /* nearer rain than this lands on the text; the rest passes behind */

enum { INTENSITY, SPEED, MODE, COLOUR, WIND, SPLASH, LIGHTNING };
enum { CONTINUOUS, DISCRETE };
#define FAR_DEPTH 0.25 /* what is further off than this makes no splash */

static const struct option_spec specs[] = {
	[INTENSITY] = {.name = "intensity",
                       .type = OPTION_INTEGER,
                       .words = WORDS("auto"),
                       .initial = "auto",
                       .min = 1,
                       .max = MAX_PARTICLES,
                       .help = "streaks; auto is three per 2 columns"},
	[SPEED] = {.name = "speed",
                   .type = OPTION_NUMBER,
                   .initial = "5",
                   .min = 0.1,
                   .max = 100,
                   .help = "speed of the slowest streak"},
	[MODE] = {.name = "mode",
                  .type = OPTION_CHOICE,
                  .words = WORDS("continuous", "discrete"),
                  .initial = "continuous",
                  .help = "discrete is one new streak a tick"},
	[COLOUR] = COLOUR_OPTION(ROLE_MIST, "colour of the streaks"),
	[WIND] = {.name = "wind",
                  .type = OPTION_NUMBER,
                  .initial = "0",
                  .min = -20,
                  .max = 20,
                  .help = "speed to the right"},
	[SPLASH] = {.name = "splash",
                    .type = OPTION_SWITCH,
                    .initial = "on",
                    .help = "splash on the floor and the text"},
	[LIGHTNING] = {.name = "lightning",
                       .type = OPTION_SWITCH,
                       .initial = "off",
                       .help = "a forked bolt every few seconds"},
};

struct streak {
	struct vec top;
	struct vec drift; /* that the world has added to its fall, and that dies away */
	double length;    /* as a part of the screen's height */
	double nearness;  /* 0 to 1 */
	double landed_at; /* the height below which it is hidden */
};

struct rain {
	double intensity; /* 0 for auto */
	double speed, wind;
	bool discrete, splashes, has_lightning;
	struct random random, splash_random;
	struct streak *streaks;
	size_t count;
	struct particles droplets;
	struct lightning lightning;
};

static void scatter(struct rain *self, struct streak *streak, const struct world *world)
{
	*streak = (struct streak){.top = random_place(&self->random, world->width, world->height),
	                          .landed_at = NOT_LANDED};
	streak->nearness = random_unit(&self->random);
	streak->length = 1 / 20.0 + streak->nearness / 30;
	if (world->span > 0) /* a banner is only a few rows high */
		streak->length *= clamp(24.0 / world->page.grid.rows, 1, 8);
	if (self->discrete) {
		streak->length = 0.1;
		streak->top.y *= 1 - streak->length;
	}
}

static void set_count(struct rain *self, const struct world *world)
{
	double wanted = self->intensity > 0 ? self->intensity
	                                    : STREAKS_A_COLUMN * world->page.grid.cols *
	                                              (world->span > 0 ? 0.5 : 1);
	size_t count = (size_t)clamp_int(round_int((self->discrete ? 1 : wanted) * world->amount),
	                                 1, MAX_PARTICLES);

	if (count > self->count)
		self->streaks = xreallocarray(self->streaks, count, sizeof *self->streaks);
	for (size_t i = self->count; i < count; i++)
		scatter(self, &self->streaks[i], world);
	self->count = count;
}

static void *create(struct world *world, const struct option_value *options, struct random random)
{
	struct rain *self = xcalloc(1, sizeof *self);

	self->intensity = option_number_or(&options[INTENSITY], 0);
	self->speed = options[SPEED].number;
	self->wind = options[WIND].number;
	self->discrete = options[MODE].word == DISCRETE;
	self->splashes = options[SPLASH].on && !self->discrete;
	self->has_lightning = options[LIGHTNING].on;
	self->droplets.gravity = 0.22;
	self->random = random;
	/* Streams of their own, so that turning them on moves no streak. */
	self->splash_random = random_stream(random.state, "splash");
	lightning_init(&self->lightning, world, random_stream(random.state, "lightning"));
	set_count(self, world);
	return self;
}

static void destroy(void *state)
{
	struct rain *self = state;

	free(self->streaks);
	particles_free(&self->droplets);
	free(self);
}

static void resize(void *state, struct world *world, struct vec old)
{
	struct rain *self = state;

	for (size_t i = 0; i < self->count; i++) {
		self->streaks[i].top.x *= world->width / old.x;
		self->streaks[i].top.y *= world->height / old.y;
		self->streaks[i].landed_at *= world->height / old.y;
	}
	set_count(self, world);
}

static struct vec velocity_of(const struct rain *self, const struct streak *streak,
                              const struct world *world)
{
	return vec_add(streak->drift, (struct vec){self->wind + world->fields.wind,
	                                           self->speed * (1 + streak->nearness)});
}

/* From its top to its head. It leans the way it moves. */
static struct vec span_of(const struct rain *self, const struct streak *streak,
                          const struct world *world)
{
	struct vec velocity = velocity_of(self, streak, world);
	double bent = vec_length(streak->drift);

	return vec_scale(velocity, streak->length * world->height /
	                                   greater(greater(fabs(velocity.y), bent),
	                                           fabs(velocity.x) / 4 + 0.01));
}

static void splash(struct rain *self, struct vec at, double size)
{
	for (int side = -1; side <= 1; side += 2) {
		struct particle droplet = {.at = {at.x, at.y - 1}, .role = ROLE_ICE};

		droplet.velocity.x = self->wind / 5 +
		                     side * size * random_between(&self->splash_random, 0.4, 1.3);
		droplet.velocity.y = -size * random_between(&self->splash_random, 1.3, 2.5);
		droplet.life = (int16_t)(-2 * droplet.velocity.y / self->droplets.gravity);
		particles_add(&self->droplets, droplet);
	}
}

/* It wets what it passes. Far rain meets the floor higher up, which gives the floor depth. */
static void land(struct rain *self, struct streak *streak, struct world *world)
{
	struct vec head =
		fields_part(&world->fields, vec_add(streak->top, span_of(self, streak, world)));
	double ground = world->height * (1 - 0.12 * greater(TEXT_DEPTH - streak->nearness, 0));
	double top;

	fields_mark(&world->fields, MARK_WET, head);
	if (!self->splashes)
		return;
	if (streak->nearness >= TEXT_DEPTH && letters_stop(&world->letters, head, &top))
		ground = top;
	if (head.y < ground)
		return;
	streak->landed_at = ground;
	if (streak->nearness >= FAR_DEPTH)
		splash(self, (struct vec){head.x, ground}, 0.5 + 0.6 * streak->nearness);
}

static void fall(struct rain *self, struct streak *streak, const struct world *world)
{
	struct vec head = vec_add(streak->top, span_of(self, streak, world));
	struct vec drift =
		vec_add(vec_scale(streak->drift, 0.9), fields_force(&world->fields, head));

	streak->drift = vec_dot(drift, drift) > 0.01 ? drift : (struct vec){0, 0};
	streak->top = vec_add(streak->top, velocity_of(self, streak, world));
	streak->top.x = wrap(streak->top.x, world->width);
	if (streak->top.y >= world->height || circle_holds(&world->fields.well, head)) {
		/* Just above the screen, so that it slides in and does not pop up. */
		streak->top = (struct vec){world->width * random_unit(&self->random),
		                           -streak->length * world->height};
		streak->drift = (struct vec){0, 0};
		streak->landed_at = NOT_LANDED;
	}
}

static void step(void *state, struct world *world)
{
	struct rain *self = state;

	set_count(self, world);
	for (size_t i = 0; i < self->count; i++) {
		struct streak *streak = &self->streaks[i];

		if (self->discrete)
			scatter(self, streak, world);
		else
			fall(self, streak, world);
		if (streak->landed_at == NOT_LANDED)
			land(self, streak, world);
	}
	particles_step(&self->droplets, world);
	if (self->has_lightning)
		lightning_step(&self->lightning, world);
}

/* Bent round the umbrella. Where it leans over a side of the screen, it comes in at the other. */
static void draw_piece(struct canvas *canvas, const struct world *world, struct vec from,
                       struct vec to, paint ink)
{
	struct vec bent[] = {fields_part(&world->fields, from),
	                     fields_part(&world->fields, vec_between(from, to, 0.5)),
	                     fields_part(&world->fields, to)};

	if (bent[0].x != from.x || bent[2].x != to.x) {
		shape_line(canvas, bent[0], bent[1], ink);
		shape_line(canvas, bent[1], bent[2], ink);
		return;
	}
	shape_line(canvas, from, to, ink);
	if (to.x < 0 || to.x >= world->width) {
		struct vec around = {copysign(world->width, -to.x), 0};

		shape_line(canvas, vec_add(from, around), vec_add(to, around), ink);
	}
}

/* The tail takes inks[0], and the head the brighter inks[1]. */
static void draw_streak(const struct rain *self, const struct streak *streak,
                        const struct world *world, const paint *inks, struct canvas *canvas)
{
	struct vec span = span_of(self, streak, world);
	double shown = lesser((streak->landed_at - 1 - streak->top.y) / greater(span.y, 1), 1);
	struct vec middle = vec_add(streak->top, vec_scale(span, lesser(shown, 0.55)));

	if (shown < 0)
		return;
	draw_piece(canvas, world, streak->top, middle, inks[0]);
	if (shown > 0.55)
		draw_piece(canvas, world, middle, vec_add(streak->top, vec_scale(span, shown)),
		           inks[1]);
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct rain *self = state;
	rgb light = canvas_role(canvas, ROLE_LIGHT);
	rgb colour = rgb_blend(canvas_role(canvas, ROLE_MIST), light,
	                       (int)(120 * lightning_flash(&self->lightning)));
	/* Distance adds the colour of the air. */
	rgb far = rgb_blend(colour, canvas_role(canvas, ROLE_WATER), 110);
	struct ramp depths;

	ramp_init(&depths, (const struct stop[]){{0, far, 0.42},
	                                         {0.5, far, 0.79},
	                                         {0.75, colour, 1},
	                                         {1, rgb_blend(colour, light, 200), 1}});
	lightning_draw(&self->lightning, canvas);
	for (size_t i = 0; i < self->count; i++) {
		const struct streak *streak = &self->streaks[i];
		double level = streak->nearness * (1 - HEAD_START);
		paint inks[] = {paint_make(colour, 1), paint_make(colour, 1)};

		if (!self->discrete) {
			inks[0] = ramp_paint(&depths, level);
			inks[1] = ramp_paint(&depths, level + HEAD_START);
		}
		draw_streak(self, streak, world, inks, canvas);
	}
	particles_draw(&self->droplets, canvas);
}

const struct effect rain_effect = {
	.name = "rain",
	.summary = "rain that splashes, with wind and lightning if you like",
	.hint = "the pointer is an umbrella",
	.amount = "rain",
	.gestures = {[GESTURE_HOVER] = 5,
                     [GESTURE_DRAG] = 2,
                     [GESTURE_BURST] = 1,
                     [GESTURE_WHEEL] = 1,
                     [GESTURE_WATCH] = 2},
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.resize = resize,
	.step = step,
	.draw = draw,
};
