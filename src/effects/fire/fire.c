/* Flames along the floor. Lit text burns from letter to letter, rises as embers, and grows back. */
#include <stdlib.h>

#include "base/alloc.h"
#include "effects/fire/flames.h"
#include "effects/list.h"
#include "sim/particles.h"

#define FUEL_HEAT 0.8F
#define HOT 0.3F /* enough to light a letter, or melt ice */

enum { HEIGHT, SPREAD, REGROW, COLOUR };
enum {
	TICKS_TO_CATCH = 9000, /* in the flames, on average: so the text burns from a few places */
	PAUSE_TICKS = 5 * TICKS_PER_SECOND,
	BURN_TICKS = 45,
	RISE_TICKS = 40,
};

static const struct option_spec specs[] = {
	[HEIGHT] = {.name = "height",
                    .type = OPTION_NUMBER,
                    .initial = "0.3",
                    .min = 0,
                    .max = 1,
                    .help = "of the flames, as a part of the screen"},
	[SPREAD] = {.name = "spread",
                    .type = OPTION_NUMBER,
                    .initial = "1",
                    .min = 0,
                    .max = 10,
                    .help = "multiplies how fast the text catches"},
	[REGROW] = {.name = "regrow",
                    .type = OPTION_TIME,
                    .initial = "2.5s",
                    .min = 0,
                    .max = 3600,
                    .help = "time before a burnt letter grows back"},
	[COLOUR] = COLOUR_OPTION(ROLE_HEAT, "colour of the flames"),
};

struct fuel {
	enum { BURNING, RISING, ASH } phase;
};

LETTER_STATE(fuel)

struct fire {
	double height, spread;
	int regrow_ticks;
	struct random random;
	struct sheet heat;
	struct noise_tile turbulence;
	uint64_t *green; /* burnt in this round, so the floor cannot light them */
	int quiet;       /* ticks since any letter was alight or missing */
	struct particles sparks;
};

static void resize(void *state, struct world *world, struct vec old)
{
	struct fire *self = state;

	(void)old;
	sheet_fit(&self->heat, &world->page, SPOT_SIZE);
	free(self->green);
	self->green = xcalloc(bits_words(world->letters.area), sizeof *self->green);
}

static void *create(struct world *world, const struct option_value *options, struct random random)
{
	struct fire *self = xcalloc(1, sizeof *self);

	self->height = options[HEIGHT].number;
	self->spread = options[SPREAD].number * world->haste * world->haste;
	self->regrow_ticks = world_ticks(world, options[REGROW].number, 0.05);
	self->random = random;
	self->quiet = PAUSE_TICKS - world_ticks(world, 1, 0);
	self->sparks = (struct particles){.gravity = -0.06, .drag = 0.04, .hot = true};
	noise_tile_init(&self->turbulence, random_next(&self->random));
	resize(self, world, (struct vec){0, 0});
	return self;
}

static void destroy(void *state)
{
	struct fire *self = state;

	sheet_free(&self->heat);
	free(self->green);
	particles_free(&self->sparks);
	free(self);
}

/* The heat rises by one spot, leaning and cooling as it goes. */
static void rise(struct fire *self, const struct world *world)
{
	const struct sheet *heat = &self->heat;
	int turn = (int)(world->tick / 2 % 1000000);
	double height = self->height * world->amount;
	float loss = (float)(0.72 / greater((height > 0 ? height : 0.3) * heat->down, 3));

	for (int x = 0; x < heat->across; x++)
		sheet_row(heat, heat->down)[x] =
			height > 0 ? (float)(0.82 + 0.2 * noise_at(0, x / 9.0, turn / 20.0)) : 0;
	for (int y = 0; y < heat->down; y++) {
		float *row = sheet_row(heat, y);
		const float *below = row + heat->stride;
		/* The patches that cool fast rise with the heat. */
		const float *cooling = self->turbulence.texels[(y + turn) % NOISE_TILE_SIZE];
		double lean = clamp(0.7 * noise_at(1, (y + 0.5 * turn) / 7.0, turn / 25.0) - 0.35 +
		                            0.2 * world->fields.wind,
		                    -0.8, 0.8);
		float left = (float)(0.05 + greater(lean, 0));
		float right = (float)(0.05 + greater(-lean, 0));

		for (int x = 0; x < heat->across; x++) {
			float level = (1 - left - right) * below[x] + left * below[x - 1] +
			              right * below[x + 1] -
			              loss * (0.5F + cooling[(unsigned)x * 2 % NOISE_TILE_SIZE]);

			row[x] = level > 0 ? level : 0;
		}
		row[-1] = row[0];
		row[heat->across] = row[heat->across - 1];
	}
}

static void light(struct fire *self, struct world *world, size_t cell)
{
	if (!bits_has(self->green, cell) && letters_take(&world->letters, cell, GRIP_FIRM) != NULL)
		bits_add(self->green, cell);
}

/*
 * Flames light the letters that they reach, are felt by other effects, and are damped by the wet.
 */
static void touch_world(struct fire *self, struct world *world)
{
	size_t home;

	for (int row = 0; row < world->page.grid.rows; row++) {
		float *upper = sheet_row(&self->heat, 2 * row);

		for (int col = 0; col < world->page.grid.cols; col++) {
			size_t cell = grid_index(&world->page.grid, col, row);

			if (upper[col] < HOT)
				continue;
			if (bits_has(world->fields.felt[MARK_WET], cell))
				upper[col] = upper[col + self->heat.stride] = 0;
			bits_add(world->fields.left[MARK_HEAT], cell);
			if (upper[col] > FUEL_HEAT &&
			    random_below(&self->random, TICKS_TO_CATCH) == 0 &&
			    letters_find(&world->letters, col, row, &home))
				light(self, world, home);
		}
	}
}

/* Rain a cell or two to either side is near enough. */
static bool is_wet(const struct world *world, struct vec at)
{
	for (int side = -2; side <= 2; side++)
		if (fields_feel(&world->fields, MARK_WET,
		                (struct vec){at.x + side * CELL_WIDTH, at.y}))
			return true;
	return false;
}

static void burn(struct fire *self, struct world *world, struct letter *letter)
{
	/* Rows are twice as far apart as columns, and flames go up more readily than down. */
	static const int8_t ways[][2] = {{-1, 0}, {1, 0},  {-1, 0},  {1, 0},  {-1, 0}, {1, 0},
	                                 {0, -1}, {0, -1}, {-1, -1}, {1, -1}, {0, 1}};
	const int8_t *way = ways[random_below(&self->random, COUNT_OF(ways))];
	int width = way[0] > 0 && (world->page.grid.cells[letter->cell].glyph & GLYPH_WIDE) ? 2 : 1;
	/* Big letters stand several cells apart, so from matter a flame sometimes leaps. */
	int leap = page_is_matter(&world->page, letter->cell) && letter->timer % 4 == 0
	                   ? letter->timer / 8
	                   : 0;
	struct vec next = vec_add(letter->home, (struct vec){way[0] * (width + leap) * CELL_WIDTH,
	                                                     way[1] * CELL_HEIGHT});
	size_t cell;

	if (letter->timer > 2 && random_unit(&self->random) < 0.1 * self->spread &&
	    page_find(&world->page, next, &cell)) {
		light(self, world, cell - ((world->page.grid.cells[cell].glyph & GLYPH_TAIL) != 0));
	}
	if (page_find(&world->page, letter->at, &cell) &&
	    page_has_glyph(&world->page, letter->cell)) {
		float *spot =
			&sheet_row(&self->heat, (int)(letter->at.y /
		                                      SPOT_SIZE))[(int)(letter->at.x / SPOT_SIZE)];

		*spot = (float)greater(
			*spot, FUEL_HEAT * lesser(1, 1.6 - 1.3 * letter->timer / BURN_TICKS));
	}
}

static void age(struct fire *self, struct world *world, struct letter *letter)
{
	letter->role = ROLE_HEAT;
	letter->tint = 1;
	letter->timer++;
	if (page_is_matter(&world->page, letter->cell)) {
		letter->tint = (float)smoothstep(2.0 * letter->timer / BURN_TICKS);
		letter->crumbled = (float)smoothstep(1.2 * letter->timer / BURN_TICKS);
	}
	if (fuel_of(letter)->phase == BURNING && is_wet(world, letter->at)) {
		letter->role = ROLE_MIST;
		letters_drop(&world->letters, letter);
	} else if (fuel_of(letter)->phase == BURNING && letter->timer < BURN_TICKS) {
		burn(self, world, letter);
	} else if (letter->timer < BURN_TICKS + RISE_TICKS) {
		fuel_of(letter)->phase = RISING;
		letter->velocity =
			vec_add(letter->velocity,
		                (struct vec){random_between(&self->random, -0.3, 0.3), -0.16});
		letter->fade = letter->cell % 3 != 0
		                       ? 1
		                       : (float)(letter->timer - BURN_TICKS) / RISE_TICKS;
	} else {
		fuel_of(letter)->phase = ASH;
		letter->at = letter->home;
		letter->velocity = (struct vec){0, 0};
		letter->fade = 1;
		letter->role = ROLE_GREEN;
		if (letter->timer >= BURN_TICKS + RISE_TICKS + self->regrow_ticks)
			letters_drop(&world->letters, letter);
	}
}

static void strike(struct fire *self, struct world *world, struct circle flame)
{
	sheet_add_hill(&self->heat, flame.at, flame.radius, 0.7);
	letters_take_near(&world->letters, flame.at, 0.7 * flame.radius, GRIP_FIRM);
	particles_spray(&self->sparks, &self->random,
	                (struct particle){.at = flame.at, .life = 50, .role = ROLE_HEAT},
	                round_int(flame.radius * flame.radius / 300), flame.radius / 12);
}

static void step(void *state, struct world *world)
{
	struct fire *self = state;
	const struct page *page = &world->page;

	if (world->tick % 2 == 0)
		rise(self, world);
	if (world->pointer.down && world->tick % 2 == 0)
		strike(self, world, (struct circle){world->pointer.at, 16 * sqrt(world->amount)});
	if (world->fields.blast.radius > 0)
		strike(self, world,
		       (struct circle){world->fields.blast.at, 0.7 * world->fields.blast.radius});
	/* Left alone, the text has a rest, and then a stray spark finds it. */
	self->quiet += !world->is_entering;
	if (self->quiet >= PAUSE_TICKS && page->count > 0) {
		bits_clear(self->green, world->letters.area);
		light(self, world,
		      page->homes[page->count - 1 -
		                  random_below(&self->random, (page->count + 3) / 4)]);
	}
	touch_world(self, world);
	FOR_EACH_HELD (cell, &world->letters) {
		age(self, world, &world->letters.bodies[cell]);
		self->quiet = 0;
	}
	double x = 3000 * random_unit(&self->random);

	if (self->height > 0 && x < world->width)
		particles_spray(&self->sparks, &self->random,
		                (struct particle){.at = {x, world->height},
		                                  .velocity = {0, -world->height / 90},
		                                  .life = 130,
		                                  .role = ROLE_HEAT},
		                1, 1.5);
	particles_step(&self->sparks, world);
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct fire *self = state;

	particles_draw(&self->sparks, canvas);
	flames_draw(canvas, world, &self->heat, &self->turbulence);
}

const struct effect fire_effect = {
	.name = "fire",
	.summary = "flames that burn the text, which grows back",
	.hint = "the pointer is a match",
	.amount = "flames",
	.gestures = {[GESTURE_TAP] = 3,
                     [GESTURE_DRAG] = 2,
                     [GESTURE_BURST] = 1,
                     [GESTURE_WHEEL] = 1,
                     [GESTURE_WATCH] = 4},
	.needs = NEEDS_WORDMARK,
	.finish = FINISH_SILVER,
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.resize = resize,
	.step = step,
	.draw = draw,
};
