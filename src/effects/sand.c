/* The text crumbles from below, falls and heaps up in dunes; later it flies home. */
#include <stdlib.h>

#include "base/alloc.h"
#include "base/noise.h"
#include "effects/list.h"
#include "sim/heap.h"
#include "sim/particles.h"
#include "sim/stages.h"

#define HEAP_SHARE 0.28 /* of the screen, that a page too full to stack is pressed into */
#define DUNE_LENGTH 330.0
#define HAND_RADIUS 40.0

enum { TIME, STAY, GRAVITY, COLOUR };
enum { CRUMBLING, STAYING, RETURNING, WHOLE };

static const struct option_spec specs[] = {
	[TIME] = {.name = "time",
                  .type = OPTION_TIME,
                  .initial = "6s",
                  .min = 0,
                  .max = 3600,
                  .help = "time to crumble"},
	[STAY] = {.name = "stay",
                  .type = OPTION_TIME,
                  .initial = "5s",
                  .min = 0,
                  .max = 3600,
                  .help = "time that it lies, if left alone"},
	[GRAVITY] = {.name = "gravity",
                     .type = OPTION_NUMBER,
                     .initial = "0.4",
                     .min = 0.05,
                     .max = 2,
                     .help = "downward gain a tick, at 80x24"},
	[COLOUR] = COLOUR_OPTION(ROLE_EARTH, "colour of the sand"),
};

struct grain {
	enum { FALLING, LYING, CARRIED } phase;
	struct vec grip; /* from the pointer, while it is carried */
};

LETTER_STATE(grain)

struct sand {
	struct stages stages;
	double gravity;
	struct random random;
	uint64_t seed;           /* of this round's dunes */
	int first_row, last_row; /* of the text */
	bool moving;
	struct heap heap; /* of the letters that lie */
	struct particles dust;
};

static void begin_round(struct sand *self, const struct world *world)
{
	const struct page *page = &world->page;
	double glyphs = 1;

	for (size_t i = 0; i < page->count; i++)
		glyphs += page_has_glyph(page, page->homes[i]);
	self->first_row = page->count > 0 ? (int)page->homes[0] / page->grid.cols : 0;
	self->last_row = page->count > 0 ? (int)page->homes[page->count - 1] / page->grid.cols : 0;
	self->heap.grain =
		lesser(CELL_HEIGHT, HEAP_SHARE * world->height * page->grid.cols / glyphs);
	self->heap.steepest = 0.55 * CELL_WIDTH;
	self->seed = random_next(&self->random);
}

static void *create(struct world *world, const struct option_value *options, struct random random)
{
	struct sand *self = xcalloc(1, sizeof *self);
	const struct stage_length story[] = {[CRUMBLING] = {options[TIME].number, 0.4},
	                                     [STAYING] = {options[STAY].number, 1},
	                                     [RETURNING] = {2, 1},
	                                     [WHOLE] = {4, 1}};

	self->stages = stages_make(world, story, COUNT_OF(story));
	stages_lead_in(&self->stages, world, 0.5);
	self->gravity = options[GRAVITY].number;
	self->random = random;
	self->dust = (struct particles){.gravity = 0.1, .drag = 0.04};
	heap_fit(&self->heap, world);
	begin_round(self, world);
	return self;
}

static void destroy(void *state)
{
	struct sand *self = state;

	heap_free(&self->heap);
	particles_free(&self->dust);
	free(self);
}

static void resize(void *state, struct world *world, struct vec old)
{
	struct sand *self = state;

	(void)old;
	heap_fit(&self->heap, world);
	begin_round(self, world);
	FOR_EACH_HELD (cell, &world->letters)
		grain_of(&world->letters.bodies[cell])->phase = FALLING;
}

/* A ragged front rises through the text, and each column lets go as it passes. */
static void crumble(struct sand *self, struct world *world)
{
	double rows = self->last_row + 1 - self->first_row;

	for (int col = 0; col < world->page.grid.cols; col++) {
		double lag = 0.3 * noise_at(self->seed, col / 14.0, 0) +
		             0.08 * noise_white(self->seed, col, 1);
		double risen = rows * (1.4 * stages_progress(&self->stages) - lag);

		for (int up = max_int(floor_int(risen - 1.4 * rows / self->stages.ticks[CRUMBLING]),
		                      0);
		     up < lesser(risen, rows); up++) {
			size_t cell = grid_index(&world->page.grid, col, self->last_row - up);

			if (!page_is_paper(&world->page, cell) &&
			    letters_take(&world->letters, cell, GRIP_FIRM) != NULL &&
			    random_below(&self->random, 4) == 0)
				particles_spray(
					&self->dust, &self->random,
					(struct particle){.at = page_centre(&world->page, cell),
				                          .life = 70,
				                          .role = ROLE_EARTH},
					1, 0.8);
		}
	}
}

static void on_pointer(void *state, struct world *world, enum event_type type, struct vec from)
{
	struct sand *self = state;
	struct letters *letters = &world->letters;
	struct circle hand = {world->pointer.at, HAND_RADIUS * world->scale * world->amount};

	(void)from;
	if (type != EVENT_PRESS)
		return;
	letters_take_near(letters, hand.at, hand.radius, GRIP_FIRM);
	FOR_EACH_HELD (cell, letters) {
		struct letter *letter = &letters->bodies[cell];

		if (!circle_holds(&hand, letter->at))
			continue;
		grain_of(letter)->phase = CARRIED;
		grain_of(letter)->grip = vec_scale(vec_sub(letter->at, hand.at),
		                                   random_between(&self->random, 0.7, 1));
	}
}

static void fall(struct sand *self, struct letter *letter, const struct world *world)
{
	struct heap *heap = &self->heap;
	/* Draughts gather the falling sand into dunes. */
	double draught = 0.1 * vec_from_angle(letter->at.x * (2 * PI / DUNE_LENGTH / world->scale) +
	                                      (double)(self->seed % 7))
	                               .y;

	letter->velocity =
		vec_add(letter->velocity, (struct vec){draught + 0.05 * world->fields.wind,
	                                               self->gravity * world->scale});
	letter->at.x = clamp(letter->at.x, 0, world->width - 1);
	letter->tint = (float)lesser(letter->tint + 0.04, 1);
	letter->fade = 0;
	int col = heap_column(heap, letter->at.x);

	if (letter->velocity.y <= 0 ||
	    letter->at.y + letter->velocity.y < heap_top(heap, col) - heap->grain / 2)
		return;
	grain_of(letter)->phase = LYING;
	letter->at = (struct vec){cell_centre(col, 0).x, heap_top(heap, col) - heap->grain / 2};
	letter->velocity = (struct vec){0, 0};
	heap->counts[col]++;
}

/* One at the top rolls down a slope that is too steep, and one with nothing under it sinks. */
static bool lie(struct sand *self, struct letter *letter, const struct circle *plough)
{
	struct heap *heap = &self->heap;
	int col = heap_column(heap, letter->at.x);
	double depth = letter->at.y - (heap_top(heap, col) + heap->grain / 2);
	int side = depth < heap->grain ? heap_downhill(heap, col) : 0;

	/* Where they are pressed together, those at the top give way to the line of the dune. */
	letter->fade = heap->grain < CELL_HEIGHT ? 0.55F : 0;
	if (heap->grain < CELL_HEIGHT &&
	    floor(letter->at.y / CELL_HEIGHT) * CELL_HEIGHT < heap_top(heap, col) + DOT_SIZE)
		letter->fade = 1;
	if (letter->crumbled > 0)
		letter->fade = 1;
	if (circle_holds(plough, letter->at))
		letter->velocity = vec_add(vec_scale(vec_sub(letter->at, plough->at), 0.2),
		                           (struct vec){0, -9});
	if (vec_dot(letter->velocity, letter->velocity) > 0) {
		grain_of(letter)->phase = FALLING;
		heap->counts[col]--;
	} else if (side != 0) {
		heap->counts[col]--;
		heap->counts[col + side]++;
		letter->at = (struct vec){cell_centre(col + side, 0).x,
		                          heap_top(heap, col + side) + heap->grain / 2};
	} else if (depth < -1e-6) {
		letter->at.y += lesser(-depth, DOT_SIZE);
	}
	return grain_of(letter)->phase == FALLING || side != 0 || depth < -1e-6;
}

/* Counted afresh, since another effect may have taken some. */
static void count_heap(struct sand *self, const struct letters *letters)
{
	memset(self->heap.counts, 0, (size_t)self->heap.cols * sizeof *self->heap.counts);
	FOR_EACH_HELD (cell, letters)
		if (grain_of(&letters->bodies[cell])->phase == LYING)
			self->heap.counts[heap_column(&self->heap, letters->bodies[cell].at.x)]++;
}

/* The top rows go first. */
static bool is_called_home(const struct sand *self, const struct letter *letter)
{
	const struct stages *stages = &self->stages;

	return stages->now == RETURNING &&
	       (stages_left(stages) == 0 ||
	        letter->home.y <= stages_progress(stages) * (self->last_row + 1) * CELL_HEIGHT);
}

static void step(void *state, struct world *world)
{
	struct sand *self = state;
	const struct pointer *pointer = &world->pointer;
	struct circle plough = {pointer->at,
	                        pointer->down * 0.6 * HAND_RADIUS * world->scale * world->amount};
	struct stages *stages = &self->stages;
	/* It does not leave while a hand is in it. */
	bool waits = stages->now == STAYING && stages_left(stages) == 0 && pointer->down;

	if (!waits && stages_step(stages, world) && stages->now == CRUMBLING)
		begin_round(self, world);
	if (stages->now == CRUMBLING)
		crumble(self, world);
	count_heap(self, &world->letters);
	self->moving = false;
	FOR_EACH_HELD (cell, &world->letters) {
		struct letter *letter = &world->letters.bodies[cell];

		letter->role = ROLE_EARTH;
		letter->crumbled = page_is_matter(&world->page, cell);
		self->moving = self->moving || grain_of(letter)->phase != LYING;
		if (grain_of(letter)->phase == CARRIED && pointer->down)
			letter->velocity = vec_scale(
				vec_sub(vec_add(pointer->at, grain_of(letter)->grip), letter->at),
				0.25 + 0.02 * (double)(cell % 11));
		else if (is_called_home(self, letter))
			letters_drop(&world->letters, letter);
		else if (grain_of(letter)->phase == LYING)
			self->moving = lie(self, letter, &plough) || self->moving;
		else
			fall(self, letter, world);
	}
	particles_step(&self->dust, world);
}

static int64_t rest(const void *state, const struct world *world)
{
	const struct sand *self = state;

	bool is_busy = self->moving || self->dust.count > 0 || world->pointer.down ||
	               self->stages.now == CRUMBLING || self->stages.now == RETURNING;

	return is_busy ? 0 : stages_left(&self->stages);
}

static struct vec aim(const void *state, const struct world *world, struct vec near)
{
	const struct heap *heap = &((const struct sand *)state)->heap;
	int col = heap_column(heap, near.x);

	return heap->counts[col] > 0
	               ? (struct vec){near.x,
	                              lesser(heap_top(heap, col) + CELL_HEIGHT, world->height)}
	               : near;
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct sand *self = state;
	rgb colour = canvas_role(canvas, ROLE_EARTH);

	(void)world;
	particles_draw(&self->dust, canvas);
	heap_draw(&self->heap, canvas, colour, rgb_scale(colour, 150));
}

const struct effect sand_effect = {
	.name = "sand",
	.summary = "the text crumbles into dunes, and flies home",
	.hint = "drag to dig, and throw",
	.amount = "hand",
	.gestures =
		{[GESTURE_FLING] = 4, [GESTURE_DRAG] = 2, [GESTURE_BURST] = 1, [GESTURE_WATCH] = 5},
	.needs = NEEDS_WORDMARK,
	.finish = FINISH_AMBER,
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.resize = resize,
	.on_pointer = on_pointer,
	.step = step,
	.rest = rest,
	.aim = aim,
	.draw = draw,
};
