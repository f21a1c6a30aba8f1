/* Streaks of rain, the faster ones nearer and brighter, with wind, splashes and lightning. */
#include <stdlib.h>

#include "base/alloc.h"
#include "effects/list.h"
#include "effects/rain/lightning.h"
#include "effects/rain_splash.h"
#include "gfx/shapes.h"

#define NOT_LANDED INFINITY

enum { INTENSITY, SPEED, MODE, COLOUR, WIND, SPLASH, LIGHTNING };
enum { CONTINUOUS, DISCRETE };
enum { DEPTHS = 3 };

static const struct option_spec specs[] = {
	[INTENSITY] = {.name = "intensity",
                       .type = OPTION_INTEGER,
                       .words = WORDS("auto"),
                       .initial = "auto",
                       .min = 1,
                       .max = MAX_PARTICLES,
                       .help = "streaks; auto is one per 3 columns"},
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
	[COLOUR] = {.name = "color",
                    .type = OPTION_COLOUR,
                    .initial = "#999999",
                    .help = "colour of the streaks"},
	[WIND] = {.name = "wind",
                  .type = OPTION_NUMBER,
                  .initial = "0",
                  .min = -20,
                  .max = 20,
                  .help = "speed to the right"},
	[SPLASH] = {.name = "splash",
                    .type = OPTION_SWITCH,
                    .initial = "off",
                    .help = "splash on the floor and the text"},
	[LIGHTNING] = {.name = "lightning",
                       .type = OPTION_SWITCH,
                       .initial = "off",
                       .help = "a forked bolt every few seconds"},
};

struct streak {
	struct vec top;
	double length;    /* as a part of the screen's height */
	double nearness;  /* 0 to 1 */
	double landed_at; /* the height below which it is hidden */
};

struct rain {
	double intensity; /* 0 for auto */
	double speed, wind;
	bool discrete, has_lightning;
	rgb colour;
	struct random random;
	struct streak *streaks;
	size_t count;
	struct splashes *splashes; /* NULL when off */
	struct lightning lightning;
};

static void scatter(struct rain *self, struct streak *streak, const struct world *world)
{
	streak->top.x = world->width * random_unit(&self->random);
	streak->top.y = world->height * random_unit(&self->random);
	streak->nearness = random_unit(&self->random);
	streak->length = 1 / 20.0 + streak->nearness / 30;
	streak->landed_at = NOT_LANDED;
	if (self->discrete) {
		streak->length = 0.1;
		streak->top.y *= 1 - streak->length;
	}
}

static void set_count(struct rain *self, const struct world *world)
{
	size_t count = self->intensity > 0 ? (size_t)self->intensity
	                                   : (size_t)max_int(world->page.grid.cols / 3, 1);

	if (self->discrete)
		count = 1;
	self->streaks = xreallocarray(self->streaks, count, sizeof *self->streaks);
	for (size_t i = self->count; i < count; i++)
		scatter(self, &self->streaks[i], world);
	self->count = count;
}

static void *create(const struct world *world, const struct option_value *options,
                    struct random random)
{
	struct rain *self = xcalloc(1, sizeof *self);

	self->intensity = option_number_or(&options[INTENSITY], 0);
	self->speed = options[SPEED].number;
	self->wind = options[WIND].number;
	self->discrete = options[MODE].word == DISCRETE;
	self->has_lightning = options[LIGHTNING].on;
	self->colour = options[COLOUR].colours[0];
	self->random = random;
	/* Streams of their own, so that turning them on moves no streak. */
	lightning_init(&self->lightning, random_stream(random.state, "lightning"));
	if (options[SPLASH].on) {
		self->splashes = xcalloc(1, sizeof *self->splashes);
		self->splashes->random = random_stream(random.state, "splash");
	}
	set_count(self, world);
	return self;
}

static void destroy(void *state)
{
	struct rain *self = state;

	free(self->streaks);
	free(self->splashes);
	free(self);
}

static void resize(void *state, const struct world *world, const struct world *old)
{
	struct rain *self = state;

	for (size_t i = 0; i < self->count; i++) {
		self->streaks[i].top.x *= world->width / old->width;
		self->streaks[i].top.y *= world->height / old->height;
		self->streaks[i].landed_at *= world->height / old->height;
	}
	set_count(self, world);
}

static double fall_of(const struct rain *self, const struct streak *streak)
{
	return self->speed * (1 + streak->nearness);
}

/* The point of a streak that is `drop` below its top. It leans the way it moves. */
static struct vec along(const struct rain *self, const struct streak *streak, double drop)
{
	double lean = clamp(self->wind / fall_of(self, streak), -4, 4);

	return (struct vec){streak->top.x + lean * drop, streak->top.y + drop};
}

/* Only the nearer half of the rain falls on the text; the rest passes behind. */
static void land(struct rain *self, struct streak *streak, const struct world *world)
{
	struct vec head = along(self, streak, streak->length * world->height);
	double ground = lesser(head.y, world->height);

	if (streak->nearness >= 0.5)
		ground = splash_ledge(&world->page, head.x, head.y - fall_of(self, streak), ground);
	if (ground == head.y)
		return;
	streak->landed_at = ground;
	splashes_add(self->splashes, along(self, streak, ground - streak->top.y), self->wind);
}

static void fall(struct rain *self, struct streak *streak, const struct world *world)
{
	streak->top.x = wrap(streak->top.x + self->wind, world->width);
	streak->top.y += fall_of(self, streak);
	if (streak->top.y >= world->height) {
		/* Just above the screen, so that it slides in and does not pop up. */
		streak->top = (struct vec){world->width * random_unit(&self->random),
		                           -streak->length * world->height};
		streak->landed_at = NOT_LANDED;
	}
}

static void step(void *state, const struct world *world)
{
	struct rain *self = state;

	for (size_t i = 0; i < self->count; i++) {
		struct streak *streak = &self->streaks[i];

		if (self->discrete)
			scatter(self, streak, world);
		else
			fall(self, streak, world);
		if (self->splashes != NULL && streak->landed_at == NOT_LANDED)
			land(self, streak, world);
	}
	if (self->splashes != NULL)
		splashes_step(self->splashes);
	if (self->has_lightning)
		lightning_step(&self->lightning, world);
}

/* A streak that leans over a side of the screen comes in at the other. */
static void draw_wrapped(struct canvas *canvas, double width, struct vec from, struct vec to,
                         paint ink)
{
	shape_line(canvas, from, to, ink);
	if (to.x < 0 || to.x >= width) {
		struct vec around = {copysign(width, -to.x), 0};

		shape_line(canvas, vec_add(from, around), vec_add(to, around), ink);
	}
}

/* The tail takes inks[0], and the head the brighter inks[1]. */
static void draw_streak(const struct rain *self, const struct streak *streak,
                        const struct world *world, const paint *inks, struct canvas *canvas)
{
	double length = streak->length * world->height;
	double drop = lesser(length, streak->landed_at - 1 - streak->top.y);
	struct vec middle = along(self, streak, lesser(drop, 0.55 * length));

	if (drop < 0)
		return;
	draw_wrapped(canvas, world->width, streak->top, middle, inks[0]);
	draw_wrapped(canvas, world->width, middle, along(self, streak, drop), inks[1]);
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct rain *self = state;
	rgb colour =
		rgb_blend(self->colour, RGB_WHITE, (int)(120 * lightning_flash(&self->lightning)));
	const paint inks[DEPTHS + 1] = {paint_make(colour, 0.45), paint_make(colour, 0.7),
	                                paint_make(colour, 1),
	                                paint_make(rgb_blend(colour, RGB_WHITE, 170), 1)};

	lightning_draw(&self->lightning, canvas);
	for (size_t i = 0; i < self->count; i++) {
		const struct streak *streak = &self->streaks[i];

		draw_streak(self, streak, world,
		            &inks[self->discrete ? 1 : (int)(streak->nearness * DEPTHS)], canvas);
	}
	if (self->splashes != NULL)
		splashes_draw(self->splashes, inks[DEPTHS], canvas);
}

const struct effect rain_effect = {
	.name = "rain",
	.summary = "rain, with wind, splashes and lightning if you like",
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.resize = resize,
	.step = step,
	.draw = draw,
};
