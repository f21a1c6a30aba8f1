/* Letters rise as rockets, burst in fading sparks, and drift home. */
#include <stdlib.h>

#include "base/alloc.h"
#include "effects/list.h"
#include "gfx/field.h"
#include "sim/particles.h"
#include "sim/stages.h"

#define BITE_RADIUS 18.0

enum { RATE, SIZE, COLOURS };
enum { SHOW, INTERVAL };
enum {
	MOST_ROCKETS = 24,
	LETTERS_A_ROCKET = 18,
	NIGHT = 160, /* how far the text fades, of 255, so that the sparks stand out */
	REPEAT_SPARKS = 24,
	HANG_TICKS = 85,
	GLOW_TICKS = 36,
	/* The matter that a burst throws and that comes back can make one more. */
	TICKS_BETWEEN_FLASHES = 2 * FASTEST_SECOND / 3,
};

static const struct option_spec specs[] = {
	[RATE] = {.name = "rate",
                  .type = OPTION_NUMBER,
                  .initial = "1.8",
                  .min = 0,
                  .max = 10,
                  .help = "rockets a second that go up by themselves"},
	[SIZE] = {.name = "size",
                  .type = OPTION_NUMBER,
                  .initial = "1",
                  .min = 0.2,
                  .max = 3,
                  .help = "multiplies the size of a burst"},
	[COLOURS] = {.name = "colors",
                     .type = OPTION_COLOURS,
                     .words = WORDS("auto"),
                     .initial = "auto",
                     .role = ROLE_ACCENT,
                     .help = "colours to take in turn"},
};

struct rocket {
	struct vec at, from, to;
	int age, fuse; /* the fuse is 0 if it is not in use */
	uint8_t role;
	bool is_aimed;
};

struct rider {
	int rocket, place; /* its place in the string behind that */
	bool has_burst;
};

LETTER_STATE(rider)

static const struct stage_length evening[] = {[SHOW] = {20, 1}, [INTERVAL] = {7, 1}};

struct fireworks {
	struct stages stages;
	double rate, size, due;
	struct random random;
	unsigned launches;
	int night;
	struct rocket rockets[MOST_ROCKETS];
	struct rocket flash; /* the last to burst with one, with its age since */
	struct rocket aimed; /* the last of the user's to burst in full, likewise */
	struct particles sparks, trails;
};

static void *create(struct world *world, const struct option_value *options, struct random random)
{
	struct fireworks *self = xcalloc(1, sizeof *self);

	self->rate = options[RATE].number * world->haste / TICKS_PER_SECOND;
	self->size = options[SIZE].number;
	self->stages = stages_make(world, evening, COUNT_OF(evening));
	self->due = self->rate > 0;
	self->random = random;
	self->flash.age = self->aimed.age = TICKS_BETWEEN_FLASHES;
	self->sparks = (struct particles){.gravity = 0.035, .drag = 0.045, .tail = 7, .hot = true};
	self->trails = (struct particles){.gravity = 0.03, .drag = 0.1, .hot = true};
	return self;
}

static void destroy(void *state)
{
	struct fireworks *self = state;

	particles_free(&self->sparks);
	particles_free(&self->trails);
	free(self);
}

static void load(struct world *world, const struct rocket *rocket, int number, size_t cell,
                 int place)
{
	struct letter *letter = page_has_glyph(&world->page, cell)
	                                ? letters_take(&world->letters, cell, GRIP_FIRM)
	                                : NULL;

	if (letter == NULL)
		return;
	*rider_of(letter) = (struct rider){.rocket = number, .place = place};
	letter->role = rocket->role;
	letter->tint = 1;
	letter->crumbled = page_is_matter(&world->page, cell);
}

static void load_matter(struct world *world, const struct rocket *rocket, int number, struct vec at)
{
	struct circle bite = {at, BITE_RADIUS};
	struct cell_box box = cells_near(&world->page, at, at, bite.radius);
	int count = 0;

	for (int row = box.first_row; row <= box.last_row; row++)
		for (int col = box.first_col; col <= box.last_col; col++)
			if (circle_holds(&bite, cell_centre(col, row)))
				load(world, rocket, number, grid_index(&world->page.grid, col, row),
				     count++ % LETTERS_A_ROCKET);
}

/* It carries a run of letters, or a bite of matter, from somewhere on the page. */
static void launch(struct fireworks *self, struct world *world, struct vec to, bool is_aimed)
{
	const struct page *page = &world->page;
	int number = (int)(self->launches % MOST_ROCKETS);
	struct rocket *rocket = &self->rockets[number];
	struct vec from = {between(to.x, world->width * random_unit(&self->random), 0.3),
	                   world->height};
	size_t first = random_below(&self->random, page->count);

	if (rocket->fuse > 0)
		return;
	*rocket =
		(struct rocket){from,
	                        from,
	                        to,
	                        0,
	                        world_ticks(world, 0.45 + 0.55 * (1 - to.y / world->height), 0.15),
	                        (uint8_t)(ROLE_ACCENT + self->launches++ % 48),
	                        is_aimed};
	if (first < page->count && page_is_matter(page, page->homes[first])) {
		load_matter(world, rocket, number, page_centre(page, page->homes[first]));
		return;
	}
	for (size_t i = first; i < page->count && i < first + LETTERS_A_ROCKET; i++)
		load(world, rocket, number, page->homes[i], (int)(i - first));
}

static void on_pointer(void *state, struct world *world, enum event_type type, struct vec from)
{
	(void)from;
	if (type == EVENT_PRESS || type == EVENT_BURST)
		launch(state, world, world->pointer.at, true);
}

static double burst_speed(const struct fireworks *self, const struct world *world)
{
	return 6.6 * self->size * world->scale * sqrt(world->amount);
}

/* Full bursts that the user aims at one spot would flash as fast as the clicks. */
static bool is_repeat(const struct fireworks *self, const struct world *world,
                      const struct rocket *rocket)
{
	return rocket->is_aimed && self->aimed.age < TICKS_BETWEEN_FLASHES &&
	       vec_length(vec_sub(rocket->to, self->aimed.to)) < 10 * burst_speed(self, world);
}

static void climb(struct fireworks *self, const struct world *world, struct rocket *rocket)
{
	double left = 1 - (double)++rocket->age / rocket->fuse;
	double speed = burst_speed(self, world) * random_between(&self->random, 0.8, 1.15);
	struct particle spark = {.at = rocket->at, .life = 120, .role = rocket->role};

	rocket->at = vec_between(rocket->to, rocket->from, left * left);
	particles_spray(&self->trails, &self->random,
	                (struct particle){.at = rocket->at, .life = 26, .role = ROLE_HEAT}, 2, 0.5);
	if (left > 0)
		return;
	bool repeats = is_repeat(self, world, rocket);

	particles_spray(&self->sparks, &self->random, spark,
	                repeats ? REPEAT_SPARKS : round_int(17 * speed), speed);
	spark.role += 2;
	particles_spray(&self->sparks, &self->random, spark, repeats ? 0 : round_int(6 * speed),
	                0.45 * speed);
	rocket->fuse = rocket->age = 0;
	if (self->flash.age >= TICKS_BETWEEN_FLASHES)
		self->flash = *rocket;
	if (rocket->is_aimed && !repeats)
		self->aimed = *rocket;
}

/* The letters string out behind their rocket, and hang in the air for a moment after it. */
static void ride(struct fireworks *self, struct world *world, struct letter *letter)
{
	struct rider *rider = rider_of(letter);

	if (rider->has_burst) {
		letter->velocity.y += 0.04;
		if (++letter->timer == HANG_TICKS)
			letters_drop(&world->letters, letter);
		return;
	}
	const struct rocket *rocket = &self->rockets[rider->rocket];

	letter->velocity = vec_scale(vec_sub(rocket->at, letter->at), 0.3 - 0.012 * rider->place);
	if (rocket->fuse > 0)
		return;
	rider->has_burst = true;
	letter->velocity =
		vec_scale(random_direction(&self->random), 0.8 * burst_speed(self, world));
}

static void step(void *state, struct world *world)
{
	struct fireworks *self = state;

	self->flash.age = min_int(self->flash.age + 1, TICKS_BETWEEN_FLASHES);
	self->aimed.age = min_int(self->aimed.age + 1, TICKS_BETWEEN_FLASHES);
	if (world->pointer.down && world->tick % 15 == 0)
		launch(self, world, world->pointer.at, true);
	stages_step(&self->stages, world);
	if (self->stages.now == SHOW)
		self->due += self->rate;
	while (self->due >= 1) {
		struct vec to =
			random_place(&self->random, 0.76 * world->width, 0.4 * world->height);

		launch(self, world,
		       vec_add(to, (struct vec){0.12 * world->width, 0.17 * world->height}), false);
		self->due -= random_between(&self->random, 0.4, 1.6);
	}
	for (struct rocket *rocket = self->rockets; rocket < self->rockets + MOST_ROCKETS; rocket++)
		if (rocket->fuse > 0)
			climb(self, world, rocket);
	FOR_EACH_HELD (cell, &world->letters)
		ride(self, world, &world->letters.bodies[cell]);
	particles_step(&self->sparks, world);
	particles_step(&self->trails, world);
	self->night = clamp_int(
		self->night + (self->sparks.count + self->trails.count > 0 ? 5 : -2), 0, NIGHT);
}

static void draw_flash(const struct fireworks *self, const struct world *world,
                       struct canvas *canvas)
{
	rgb colour = rgb_deepen(canvas_role(canvas, self->flash.role), 1);
	struct ramp ramp;

	ramp_init(&ramp,
	          (const struct stop[]){{0, colour, 0}, {0.5, colour, 0.16}, {1, colour, 0.55}});
	ramp.glow = rgba_of_light(colour, 1);
	field_draw_round(canvas, self->flash.to, 20 * burst_speed(self, world), &ramp,
	                 1 - (double)self->flash.age / GLOW_TICKS);
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct fireworks *self = state;

	for (size_t i = 0; i < world->page.count; i++)
		if (page_has_glyph(&world->page, world->page.homes[i]))
			canvas_veil(canvas, world->page.homes[i], self->night);
	if (self->flash.age < GLOW_TICKS)
		draw_flash(self, world, canvas);
	particles_draw(&self->trails, canvas);
	particles_draw(&self->sparks, canvas);
}

const struct effect fireworks_effect = {
	.name = "fireworks",
	.summary = "letters rise as rockets, and burst in sparks",
	.hint = "click to aim a rocket",
	.amount = "bursts",
	.gestures =
		{[GESTURE_TAP] = 6, [GESTURE_DRAG] = 1, [GESTURE_WHEEL] = 1, [GESTURE_WATCH] = 2},
	.needs = NEEDS_WORDMARK,
	.finish = FINISH_SILVER,
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.on_pointer = on_pointer,
	.step = step,
	.draw = draw,
};
