/*
 * The page hangs from its top edge and stirs in a breeze. It can be swung and torn, and it mends.
 */
#include <stdlib.h>

#include "base/alloc.h"
#include "base/noise.h"
#include "effects/cloth/weave.h"
#include "effects/list.h"
#include "gfx/field.h"
#include "sim/stages.h"

#define HAND_RADIUS 44.0
#define SWAY 0.022 /* the push of a full gust */

enum { BREEZE, STRENGTH, MEND, COLOUR };
enum { STITCHES = 6 };

static const struct option_spec specs[] = {
	[BREEZE] = {.name = "breeze",
                    .type = OPTION_NUMBER,
                    .initial = "1",
                    .min = 0,
                    .max = 10,
                    .help = "multiplies the breeze"},
	[STRENGTH] = {.name = "strength",
                      .type = OPTION_NUMBER,
                      .initial = "2.2",
                      .min = 1.5,
                      .max = 100,
                      .help = "a thread tears at this many times its length"},
	[MEND] = {.name = "mend",
                  .type = OPTION_TIME,
                  .initial = "3s",
                  .min = 0,
                  .max = 3600,
                  .help = "time before a tear mends"},
	[COLOUR] = COLOUR_OPTION(ROLE_MIST, "colour of the cloth"),
};

struct cloth {
	struct weave weave;
	double breeze;
	int mend_ticks, untouched;
	struct stages gusts;
	double gust;  /* now, from 0 to 1 */
	double folds; /* how far they have travelled */
	uint64_t seed;
	struct sheet shade; /* for draw to work in */
};

static void resize(void *state, struct world *world, struct vec old)
{
	struct cloth *self = state;

	(void)old;
	weave_fit(&self->weave, world);
	sheet_fit(&self->shade, &world->page, SPOT_SIZE);
}

static void *create(struct world *world, const struct option_value *options, struct random random)
{
	struct cloth *self = xcalloc(1, sizeof *self);

	self->breeze = options[BREEZE].number;
	self->weave.strength = options[STRENGTH].number;
	self->mend_ticks = world_ticks(world, options[MEND].number, 0.1);
	self->gusts = stages_make(world, &(struct stage_length){11, 1.4}, 1);
	self->seed = random_next(&random);
	resize(self, world, (struct vec){0, 0});
	return self;
}

static void destroy(void *state)
{
	struct cloth *self = state;

	free(self->weave.knots);
	sheet_free(&self->shade);
	free(self);
}

static void on_pointer(void *state, struct world *world, enum event_type type, struct vec from)
{
	struct weave *weave = &((struct cloth *)state)->weave;
	struct circle hand = {world->pointer.at, HAND_RADIUS};

	for (struct knot *knot = weave_knot(weave, 0, 1); knot < weave_knot(weave, 0, weave->down);
	     knot++) {
		if (type == EVENT_PRESS || type == EVENT_RELEASE)
			knot->held = type == EVENT_PRESS && circle_holds(&hand, knot->at);
		else if (knot->held)
			knot->at = vec_add(knot->at, vec_sub(hand.at, from));
	}
}

/* It takes back each letter as soon as that is home. One on a torn square goes with its corner. */
static void carry_letters(const struct weave *weave, struct world *world)
{
	struct letters *letters = &world->letters;
	struct vec per_unit = {1 / weave->mesh.x, 1 / weave->mesh.y};

	BITS_FOR_EACH (cell, letters->asleep, letters->area)
		letters_take(letters, cell, GRIP_LOOSE);
	FOR_EACH_HELD (cell, letters) {
		struct letter *letter = &letters->bodies[cell];
		struct vec place = {letter->home.x * per_unit.x, letter->home.y * per_unit.y};
		struct vec part = {place.x - (int)place.x, place.y - (int)place.y};
		const struct knot *corner = weave_knot(weave, (int)place.x, (int)place.y);

		letter->velocity = (struct vec){0, 0};
		letter->at = weave_is_whole(weave, corner)
		                     ? weave_between(weave, corner, part)
		                     : vec_add(corner->at, (struct vec){part.x * weave->mesh.x,
		                                                        part.y * weave->mesh.y});
	}
}

static void step(void *state, struct world *world)
{
	struct cloth *self = state;

	stages_step(&self->gusts, world);
	double part = stages_progress(&self->gusts);
	double way = noise_white(self->seed, self->gusts.round, 0) < 0.5 ? -1 : 1;

	/* Between gusts it hangs still, and can be read. */
	self->gust = smoothstep(6 * part) * smoothstep(5 * (0.6 - part));
	double wind = way * self->gust * self->breeze * world->amount;

	self->folds += 0.035 * clamp(wind, -1, 1); /* any faster, and they would flicker */
	self->untouched = world->pointer.down ? 0 : min_int(self->untouched + 1, self->mend_ticks);
	world->fields.wind = 2 * wind;
	if (self->weave.torn_count > 0 && self->untouched == self->mend_ticks)
		weave_mend(&self->weave);
	else
		weave_step(&self->weave, world, SWAY * world->haste * sqrt(world->haste) * wind);
	carry_letters(&self->weave, world);
}

/* Folds run down it, deeper towards the hem, in a gust, and wherever it is gathered. */
static float shade_at(const struct cloth *self, int x, int y)
{
	const struct weave *weave = &self->weave;
	const struct knot *knot = weave_knot(weave, min_int(x, weave->across - 2), y);
	double hem = (double)y / weave->down;
	double gathered =
		clamp(1 - vec_length(vec_sub(knot[1].at, knot->at)) / weave->mesh.x, 0, 0.4);
	double phase =
		0.95 * x + 4 * noise_at(self->seed, x / 5.0, y / 11.0) - self->folds * (1 + hem);

	return (float)greater(0.5 + (0.1 + hem * (0.1 + 0.16 * self->gust) + gathered) *
	                                      vec_from_angle(phase).y,
	                      0.05);
}

/* Sets the spots under a lattice of points, which is fine enough to miss none. */
static void shade_square(const struct cloth *self, const struct knot *corner, const float *upper,
                         const float *lower)
{
	const struct sheet *shade = &self->shade;

	for (int j = 0; j < STITCHES; j++) {
		double down = (j + 0.5) / STITCHES;
		struct vec at = vec_scale(
			weave_between(&self->weave, corner, (struct vec){0.5 / STITCHES, down}),
			1.0 / SPOT_SIZE);
		struct vec step =
			vec_sub(vec_scale(weave_between(&self->weave, corner,
		                                        (struct vec){1.5 / STITCHES, down}),
		                          1.0 / SPOT_SIZE),
		                at);
		double level = between(upper[0], lower[0], down);
		double gain = (between(upper[1], lower[1], down) - level) / STITCHES;

		for (int i = 0; i < STITCHES; i++, at = vec_add(at, step))
			if (at.x >= 0 && at.y >= 0 && at.x < shade->across && at.y < shade->down)
				sheet_row(shade, (int)at.y)[(int)at.x] = (float)(level + i * gain);
	}
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct cloth *self = state;
	const struct weave *weave = &self->weave;
	rgb colour = canvas_role(canvas, ROLE_MIST);
	struct ramp ramp;
	float shades[2][MAX_COLS / 4 + 2];

	ramp_init(&ramp, (const struct stop[]){{0, colour, 0},
	                                       {0.05, rgb_deepen(colour, 1), 0.1},
	                                       {0.6, rgb_deepen(colour, 1), 0.33},
	                                       {1, colour, 0.66}});
	sheet_clear(&self->shade);
	for (int y = 0; y < weave->down; y++) {
		for (int x = 0; x < weave->across; x++)
			shades[y % 2][x] = shade_at(self, x, y);
		for (int x = 0; y > 0 && x + 1 < weave->across; x++)
			if (weave_is_whole(weave, weave_knot(weave, x, y - 1)))
				shade_square(self, weave_knot(weave, x, y - 1),
				             &shades[(y - 1) % 2][x], &shades[y % 2][x]);
	}
	sheet_extend(&self->shade);
	field_draw_spots(canvas, &self->shade, page_box(&world->page), &ramp);
}

const struct effect cloth_effect = {
	.name = "cloth",
	.summary = "the page as a curtain, to swing and tear",
	.hint = "drag to swing it; pull down to tear",
	.amount = "breeze",
	.gestures =
		{[GESTURE_FLING] = 4, [GESTURE_DRAG] = 2, [GESTURE_BURST] = 1, [GESTURE_WATCH] = 4},
	.needs = NEEDS_WORDMARK,
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.resize = resize,
	.on_pointer = on_pointer,
	.step = step,
	.draw = draw,
};
