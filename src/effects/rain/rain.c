/* Streaks of rain, the faster ones nearer and brighter, with wind, splashes and lightning. */
#include <stdlib.h>

#include "base/alloc.h"
#include "effects/list.h"
#include "effects/rain/lightning.h"
#include "effects/rain/street.h"
#include "gfx/ramp.h"
#include "gfx/shapes.h"
#include "sim/entrance.h"
#include "sim/particles.h"
#include "sim/shower.h"

#define HEAD_START 0.25     /* how much nearer the head of a streak looks than its tail */
#define CATCHING 3.2        /* how much of the page's glow a streak gives back */
#define DISCRETE_LENGTH 0.1 /* of the height */
#define STREAKS_A_COLUMN 2
#define TEXT_DEPTH 0.6 /* nearer rain than this lands on the text; the rest passes behind */

enum { INTENSITY, SPEED, MODE, COLOUR, WIND, SPLASH, LIGHTNING, STYLE };
enum { LIT, PLAIN };
enum { CONTINUOUS, DISCRETE };
#define FAR_DEPTH 0.25 /* what is further off than this makes no splash */

static const struct option_spec specs[] = {
	[INTENSITY] = {.name = "intensity",
                       .type = OPTION_INTEGER,
                       .words = WORDS("auto"),
                       .initial = "auto",
                       .min = 1,
                       .max = MAX_PARTICLES,
                       .help = "streaks; auto is two for each column"},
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
	[STYLE] = {.name = "style",
                   .type = OPTION_CHOICE,
                   .words = WORDS("lit", "plain"),
                   .initial = "lit",
                   .help = "plain is one colour, with no scenery"},
};

/* A streak is a drop, which is at its top. */
struct rain {
	double intensity; /* 0 for auto */
	double speed, wind;
	bool discrete, splashes, has_lightning, is_lit;
	struct shower shower;
	struct random splash_random;
	struct particles droplets;
	struct lightning lightning;
	struct glow *glow; /* kept for drawing */
};

static double length_of(const struct rain *self, const struct drop *streak,
                        const struct world *world)
{
	return world->full_height *
	       (self->discrete ? DISCRETE_LENGTH : 1 / 20.0 + streak->nearness / 30);
}

static void populate(struct rain *self, const struct world *world)
{
	/* Streaks that are long for the screen need to be fewer. */
	double automatic =
		STREAKS_A_COLUMN * world->page.grid.cols * sqrt(world->height / world->full_height);

	shower_populate(&self->shower, world,
	                self->discrete        ? 1
	                : self->intensity > 0 ? self->intensity
	                                      : automatic);
}

static void scatter(struct rain *self, struct drop *streak, const struct world *world)
{
	shower_scatter(&self->shower, streak, world);
	streak->at.y *= 1 - DISCRETE_LENGTH;
}

static void *create(struct world *world, const struct option_value *options, struct random random)
{
	struct rain *self = xcalloc(1, sizeof *self);

	self->intensity = option_number_or(&options[INTENSITY], 0);
	self->speed = options[SPEED].number;
	self->wind = options[WIND].number;
	self->discrete = options[MODE].word == DISCRETE;
	self->is_lit = options[STYLE].word == LIT && !self->discrete;
	self->splashes = options[SPLASH].on && !self->discrete;
	self->has_lightning = options[LIGHTNING].on;
	self->droplets.gravity = 0.22;
	self->shower.random = random;
	self->glow = xcalloc(1, sizeof *self->glow);
	/* Streams of their own, so that turning them on moves no streak. */
	self->splash_random = random_stream(random.state, "splash");
	lightning_init(&self->lightning, world, random_stream(random.state, "lightning"));
	populate(self, world);
	if (self->discrete)
		scatter(self, self->shower.drops, world);
	return self;
}

static void destroy(void *state)
{
	struct rain *self = state;

	shower_free(&self->shower);
	particles_free(&self->droplets);
	glow_free(self->glow);
	free(self->glow);
	free(self);
}

static void resize(void *state, struct world *world, struct vec old)
{
	struct rain *self = state;

	shower_resize(&self->shower, world, old);
	populate(self, world);
}

static struct vec velocity_of(const struct rain *self, const struct drop *streak,
                              const struct world *world)
{
	return vec_add(streak->drift, (struct vec){self->wind + world->fields.wind,
	                                           self->speed * (1 + streak->nearness)});
}

/* From its top to its head. It leans the way it moves. */
static struct vec span_of(const struct rain *self, const struct drop *streak,
                          const struct world *world)
{
	struct vec velocity = velocity_of(self, streak, world);
	double bent = vec_length(streak->drift);

	return vec_scale(velocity,
	                 length_of(self, streak, world) / greater(greater(fabs(velocity.y), bent),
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
static void land(struct rain *self, struct drop *streak, struct world *world)
{
	struct vec head =
		fields_part(&world->fields, vec_add(streak->at, span_of(self, streak, world)));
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

static void fall(struct rain *self, struct drop *streak, const struct world *world)
{
	struct vec head = vec_add(streak->at, span_of(self, streak, world));

	drop_push(streak, fields_force(&world->fields, head), 0.9);
	streak->at = vec_add(streak->at, velocity_of(self, streak, world));
	streak->at.x = wrap(streak->at.x, world->width);
	/* Just above the screen, so that it slides in and does not pop up. */
	if (streak->at.y >= world->height || circle_holds(&world->fields.well, head))
		shower_restart(&self->shower, streak, world, -length_of(self, streak, world));
}

static void step(void *state, struct world *world)
{
	struct rain *self = state;

	populate(self, world);
	FOR_EACH_DROP (streak, &self->shower) {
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

/* The page runs down from above in rivulets, and fills up from its foot. */
static void enter(void *state, struct world *world, double progress)
{
	const struct rain *self = state;

	FOR_EACH_ABSENT (cell, world) {
		struct vec place = entrance_place(world, cell);
		struct vec home = page_centre(&world->page, cell);
		struct vec from = {home.x - self->wind / self->speed * home.y, -2 * CELL_HEIGHT};
		double rivulet = entrance_lot(cell % (size_t)world->page.grid.cols, 1);

		if (0.04 + 0.36 * (1 - place.y) + 0.16 * place.x + 0.16 * rivulet < progress)
			entrance_launch(
				world, cell,
				(struct flight){from, vec_between(from, home, 0.2), 0.2, ROLE_ICE});
	}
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

/* The tail takes inks[0], and the head the brighter inks[1]. None of it shows below `ground`. */
static void draw_streak(const struct rain *self, const struct drop *streak,
                        const struct world *world, const paint *inks, double ground,
                        struct canvas *canvas)
{
	struct vec span = span_of(self, streak, world);
	double shown = lesser(
		(lesser(streak->landed_at, ground) - 1 - streak->at.y) / greater(span.y, 1), 1);
	struct vec middle = vec_add(streak->at, vec_scale(span, lesser(shown, 0.55)));

	if (shown < 0)
		return;
	draw_piece(canvas, world, streak->at, middle, inks[0]);
	if (shown > 0.55)
		draw_piece(canvas, world, middle, vec_add(streak->at, vec_scale(span, shown)),
		           inks[1]);
}

/*
 * Its own colour at that depth, with the light of the page that it catches. With no scenery there
 * may be text to read, so it is never so opaque as to hide a letter.
 */
static paint lit_ink(const struct canvas *canvas, const struct ramp *depths, double level,
                     rgba caught)
{
	rgba own = ramp_colour(depths, level);
	paint ink = paint_of_rgba(
		own + caught +
		ALPHA_LANE * (float)lesser(floats_greatest(caught), (1 - own[ALPHA]) / 2));

	return canvas->has_scenery
	               ? ink
	               : paint_with(ink, min_int(paint_opacity(ink), HIDING_OPACITY - 1));
}

static void paint_scenery(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct rain *self = state;

	glow_update(self->glow, canvas);
	if (self->is_lit)
		street_paint(world, self->glow, canvas);
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct rain *self = state;
	rgb light = canvas_role(canvas, ROLE_LIGHT);
	rgb colour = rgb_blend(canvas_role(canvas, ROLE_MIST), light,
	                       (int)(120 * lightning_flash(&self->lightning)));
	/* Distance adds the colour of the air. */
	rgb far = rgb_blend(colour, canvas_role(canvas, ROLE_WATER), 130);
	bool has_floor = canvas->has_scenery && self->is_lit;
	double horizon = has_floor ? street_horizon(world) : INFINITY;
	struct ramp depths;

	ramp_init(&depths, (const struct stop[]){{0, far, 0.38},
	                                         {0.5, far, 0.75},
	                                         {0.72, rgb_blend(far, light, 110), 1},
	                                         {1, rgb_blend(far, light, 230), 1}});
	glow_update(self->glow, canvas);
	lightning_draw(&self->lightning, canvas);
	if (has_floor)
		street_draw(world, self->glow, canvas);
	FOR_EACH_DROP (streak, &self->shower) {
		double level = streak->nearness * (1 - HEAD_START);
		paint inks[] = {paint_make(colour, 1), paint_make(colour, 1)};

		if (self->is_lit) {
			rgba caught =
				glow_at(self->glow,
			                vec_add(streak->at,
			                        (struct vec){0,
			                                     length_of(self, streak, world) / 2})) *
				(float)(CATCHING * world->presence);

			inks[0] = lit_ink(canvas, &depths, level, caught / 2);
			inks[1] = lit_ink(canvas, &depths, level + HEAD_START, caught);
		}
		draw_streak(self, streak, world, inks,
		            has_floor ? between(horizon, world->height,
		                                streak->nearness * streak->nearness)
		                      : INFINITY,
		            canvas);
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
	.entrance_seconds = 3.2,
	.enter = enter,
	.paint_scenery = paint_scenery,
	.resize = resize,
	.step = step,
	.draw = draw,
};
