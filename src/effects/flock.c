/* Words take off as a flock, wheel about, and land where they belong. */
#include <stdlib.h>

#include "base/alloc.h"
#include "effects/list.h"
#include "gfx/shapes.h"
#include "sim/buckets.h"
#include "sim/stages.h"

#define SIGHT 36.0
#define HAWK_REACH 90.0
#define PAUSE 8.0 /* in seconds, from the last bird's turn for home to the next take-off */
#define LURE 3.0  /* times the pull of a wandering goal */

enum { TIME, SPEED, COLOUR };
enum { TAKING_OFF, AWAY };
enum { FOLD_TICKS = 30, LONGEST_WORD = 14, NEIGHBOURS = 7, GOALS = 3, CELLS_A_SPELT_WORD = 70 };

static const struct option_spec specs[] = {
	[TIME] = {.name = "time",
                  .type = OPTION_TIME,
                  .initial = "12s",
                  .min = 1,
                  .max = 3600,
                  .help = "time that a word flies"},
	[SPEED] = {.name = "speed",
                   .type = OPTION_NUMBER,
                   .initial = "4",
                   .min = 1,
                   .max = 12,
                   .help = "speed of flight"},
	[COLOUR] = COLOUR_OPTION(ROLE_LIGHT, "colour of the distant birds"),
};

/* A word is one bird. Its first letter flies, and the others keep their places behind. */
struct bird {
	struct vec flight;
	double folded; /* into a speck, from 0 to 1 */
	int place;     /* in its word; the other members count only at place 0 */
};

LETTER_STATE(bird)

struct flock {
	struct stages stages;
	int flight_ticks;
	double speed;
	size_t launched; /* of the page's characters */
	struct buckets buckets;
	struct letter **birds; /* the leaders, in this tick */
	int32_t count;
	uint64_t seed;
};

static void resize(void *state, struct world *world, struct vec old)
{
	struct flock *self = state;

	(void)old;
	buckets_arrange(&self->buckets, (struct vec){world->width, world->height}, SIGHT,
	                (int32_t)world->letters.area);
	self->birds = xreallocarray(self->birds, world->letters.area, sizeof(struct letter *));
}

static void *create(struct world *world, const struct option_value *options, struct random random)
{
	struct flock *self = xcalloc(1, sizeof *self);

	self->flight_ticks = world_ticks(world, options[TIME].number, 0.4);
	self->stages = stages_make(
		world,
		(struct stage_length[]){
			[TAKING_OFF] = {2.5, 0.2}, [AWAY] = {options[TIME].number + PAUSE, 1}},
		AWAY + 1);
	stages_lead_in(&self->stages, world, 0.7);
	self->speed = options[SPEED].number;
	self->seed = random_next(&random);
	resize(self, world, (struct vec){0, 0});
	return self;
}

static void destroy(void *state)
{
	struct flock *self = state;

	buckets_free(&self->buckets);
	free(self->birds);
	free(self);
}

static bool is_blank(const struct page *page, size_t cell)
{
	return page->grid.cells[cell].glyph == ' ' || page_is_matter(page, cell);
}

/* The word that has this cell. A long one is several birds, and so is matter: one for each cell. */
static void launch(const struct flock *self, struct world *world, size_t cell, int ticks)
{
	const struct page *page = &world->page;
	size_t line = cell - cell % (size_t)page->grid.cols;
	size_t first = cell;
	bool is_matter = page_is_matter(page, cell);

	while (!is_matter && first > line && !is_blank(page, first - 1))
		first--;
	first += (cell - first) / LONGEST_WORD * LONGEST_WORD;
	struct letter *leader = is_blank(page, cell) && !is_matter
	                                ? NULL
	                                : letters_take(&world->letters, first, GRIP_FIRM);

	if (leader == NULL)
		return;
	leader->timer = ticks;
	leader->crumbled = is_matter;
	bird_of(leader)->flight = vec_scale(
		vec_from_angle(-0.4 - (double)(hash_number(self->seed + first) % 230) / 100),
		self->speed / 2);
	for (size_t next = first + 1;
	     !is_matter && next < first + LONGEST_WORD && next < line + (size_t)page->grid.cols &&
	     !is_blank(page, next);
	     next++) {
		struct letter *letter = letters_take(&world->letters, next, GRIP_FIRM);

		if (letter != NULL)
			bird_of(letter)->place = (int)(next - first);
	}
}

/* Keeps pace with its neighbours, and keeps off them. */
static struct vec mingle(const struct flock *self, int32_t index, double room)
{
	struct letter *bird = self->birds[index];
	int32_t near[NEIGHBOURS];
	int count = buckets_near(&self->buckets, index, near, NEIGHBOURS);
	struct vec steer = {0, 0};

	for (int i = 0; i < count; i++) {
		struct letter *other = self->birds[near[i]];
		struct vec away = vec_sub(bird->at, other->at);

		steer = vec_add(steer,
		                vec_scale(vec_sub(bird_of(other)->flight, bird_of(bird)->flight),
		                          0.07 / count));
		steer = vec_add(steer, vec_scale(away, room / (vec_dot(away, away) + 30)));
	}
	return steer;
}

/* Each bird follows one of a few goals that wander over the sky, so the flock parts and joins. */
static struct vec goal_of(const struct flock *self, const struct world *world, int which)
{
	double time = (double)(world->tick % 1000000) / 110 + (double)(self->seed % 100);
	struct vec place = {0.5 + 0.36 * vec_from_angle(time * (0.7 + 0.17 * which) + which).x,
	                    0.47 + 0.3 * vec_from_angle(time * (1.25 - 0.2 * which) + 2 * which).y};

	return world->pointer.down ? world->pointer.at
	                           : (struct vec){place.x * world->width, place.y * world->height};
}

static void fly(const struct flock *self, const struct world *world, int32_t index, struct vec goal)
{
	struct letter *bird = self->birds[index];
	struct vec *flight = &bird_of(bird)->flight;
	double speed = self->speed * world->scale;
	struct vec hawk = vec_sub(bird->at, world->pointer.at);
	struct vec steer = vec_add(
		mingle(self, index, 1.6 * world->amount),
		vec_scale(vec_limit(vec_scale(vec_sub(goal, bird->at), 0.0008), 0.028 * speed),
	                  world->pointer.down ? LURE : 1));
	struct vec inside = {clamp(bird->at.x, 0.08 * world->width, 0.92 * world->width),
	                     clamp(bird->at.y, 0.14 * world->height, 0.86 * world->height)};

	steer = vec_add(steer, vec_limit(vec_scale(vec_sub(inside, bird->at), 0.01), 0.12 * speed));
	if (world_is_pointed_at(world) && !world->pointer.down &&
	    vec_length(hawk) < HAWK_REACH * world->scale)
		steer = vec_add(steer, vec_scale(hawk, 1.3 / greater(vec_length(hawk), 1)));
	*flight = vec_add(vec_add(*flight, steer), fields_kick(&world->fields, bird->at));
	*flight = vec_scale(*flight, between(1, speed / greater(vec_length(*flight), 0.1), 0.06));
}

/* Returns whether it has arrived. */
static bool land(const struct flock *self, const struct world *world, struct letter *bird)
{
	struct vec toward = vec_sub(bird->home, bird->at);

	bird_of(bird)->flight = vec_between(
		bird_of(bird)->flight,
		vec_limit(vec_scale(toward, 0.06), 1.5 * self->speed * world->scale), 0.1);
	return vec_length(toward) < DOT_SIZE;
}

/* In a crowded sky most words fold up into distant birds, and only a few are still spelt out. */
static void fold(struct letter *bird, size_t spelt_one_in)
{
	double *folded = &bird_of(bird)->folded;
	bool lands =
		bird->timer <= 0 && vec_length(vec_sub(bird->home, bird->at)) < 5 * CELL_HEIGHT;

	*folded = clamp(
		*folded + (lands || hash_number(bird->cell) % spelt_one_in == 0 ? -2.0 : 1.0) /
				  FOLD_TICKS,
		0, 1);
	bird->fade = (float)*folded;
}

static void follow(struct world *world, struct letter *letter)
{
	struct letter *leader =
		letters_mine(&world->letters, letter->cell - (uint32_t)bird_of(letter)->place);

	if (leader == NULL || bird_of(leader)->place != 0) {
		letters_drop(&world->letters, letter);
		return;
	}
	letter->at = vec_add(leader->at, (struct vec){bird_of(letter)->place * CELL_WIDTH *
	                                                      (1 - bird_of(leader)->folded),
	                                              0});
	letter->velocity = leader->velocity;
	letter->fade = leader->fade;
}

static void take_off(struct flock *self, struct world *world)
{
	const struct page *page = &world->page;

	if (stages_step(&self->stages, world))
		self->launched = 0;
	size_t due = self->stages.now == TAKING_OFF
	                     ? (size_t)((double)page->count * stages_progress(&self->stages))
	                     : 0;
	size_t cell;

	for (; self->launched < due; self->launched++)
		launch(self, world, page->homes[self->launched], self->flight_ticks);
	/* The hawk puts up what it passes over. */
	if (world->pointer.idle == 0 && page_find(page, world->pointer.at, &cell))
		launch(self, world, cell, self->flight_ticks / 4);
}

static void step(void *state, struct world *world)
{
	struct flock *self = state;
	struct letters *letters = &world->letters;
	const struct vec goals[GOALS] = {goal_of(self, world, 0), goal_of(self, world, 1),
	                                 goal_of(self, world, 2)};
	/* A word and its space take about six cells. */
	size_t spelt_one_in =
		1 + world->page.count / 6 * CELLS_A_SPELT_WORD / (letters->area + 500);

	take_off(self, world);
	buckets_empty(&self->buckets);
	self->count = 0;
	FOR_EACH_HELD (cell, letters) {
		if (bird_of(&letters->bodies[cell])->place == 0) {
			buckets_file(&self->buckets, self->count, letters->bodies[cell].at);
			self->birds[self->count++] = &letters->bodies[cell];
		}
	}
	for (int32_t i = 0; i < self->count; i++) {
		struct letter *bird = self->birds[i];

		if (bird->timer > 0)
			fly(self, world, i, goals[(size_t)(bird->home.x * GOALS / world->width)]);
		else if (land(self, world, bird))
			letters_drop(letters, bird);
		bird->timer--;
		bird->velocity = bird_of(bird)->flight;
		if (bird->crumbled == 0)
			fold(bird, spelt_one_in);
	}
	FOR_EACH_HELD (cell, letters)
		if (bird_of(&letters->bodies[cell])->place != 0)
			follow(world, &letters->bodies[cell]);
}

static int64_t rest(const void *state, const struct world *world)
{
	const struct flock *self = state;

	if (self->count > 0 || world->pointer.idle == 0 || self->stages.now == TAKING_OFF)
		return 0;
	return stages_left(&self->stages);
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	static const struct sprite wings[] = {
		{3, {0x5, 0x2}}, {3, {0x0, 0x7}}, {3, {0x0, 0x2, 0x5}}, {3, {0x0, 0x7}}};
	rgb light = canvas_role(canvas, ROLE_LIGHT);
	rgb far = rgb_blend(light, canvas_role(canvas, ROLE_WATER), 130);
	const paint inks[] = {paint_make(light, 1), paint_make(far, 1), paint_make(far, 0.65)};

	(void)state;
	FOR_EACH_HELD (cell, &world->letters) {
		struct letter *bird = &world->letters.bodies[cell];
		uint64_t own = hash_number(cell) >> 32;

		if (bird_of(bird)->place != 0 || bird->fade < 0.5)
			continue;
		if (own % 4 == 0)
			shape_sprite(canvas, bird->at,
			             &wings[((uint64_t)world->tick + own) / 6 % COUNT_OF(wings)],
			             inks[0]);
		else
			shape_dot(canvas, bird->at, inks[1 + own % 2]);
	}
}

const struct effect flock_effect = {
	.name = "flock",
	.summary = "words take off as a flock, and land again",
	.hint = "the pointer is a hawk; pressed, a lure",
	.amount = "spacing",
	.gestures =
		{[GESTURE_HOVER] = 4, [GESTURE_DRAG] = 3, [GESTURE_BURST] = 1, [GESTURE_WATCH] = 5},
	.needs = NEEDS_WORDMARK,
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.resize = resize,
	.step = step,
	.rest = rest,
	.draw = draw,
};
