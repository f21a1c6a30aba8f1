/* Text falls into a golden hole under the pointer, and springs home when it closes. */
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "effects/blackhole/hole.h"
#include "effects/list.h"
#include "gfx/shapes.h"

enum { HALO_PALENESS = 103 }; /* two fifths of the way to white: (255, 217, 102) for gold */
enum { RADIUS, PULL, COLOUR };

static const struct option_spec specs[] = {
	[RADIUS] = {.name = "radius",
                    .type = OPTION_NUMBER,
                    .initial = "60",
                    .min = 4,
                    .max = 1000,
                    .help = "radius when it opens"},
	[PULL] = {.name = "pull",
                  .type = OPTION_NUMBER,
                  .initial = "1.5",
                  .min = 0,
                  .max = 20,
                  .help = "strength of the pull"},
	[COLOUR] = {.name = "color",
                    .type = OPTION_COLOUR,
                    .initial = "#ffbf00",
                    .help = "colour of the core"},
};

/*
 * A particle for each character, filed under its home cell. Only those in `awake` are kept up to
 * date; the others are at home, and cost nothing.
 */
struct blackhole {
	struct hole hole;
	double first_radius;
	rgb colour;
	struct random random;
	uint64_t orbit_seed;
	struct particle *particles;
	uint64_t *asleep, *awake;
	size_t area;
	size_t awake_count;
};

static void file_characters(struct blackhole *self, const struct page *page)
{
	self->area = grid_area(&page->grid);
	self->particles = xcalloc(self->area, sizeof *self->particles);
	self->asleep = xcalloc(bits_words(self->area), sizeof *self->asleep);
	self->awake = xcalloc(bits_words(self->area), sizeof *self->awake);
	self->awake_count = 0;
	for (size_t i = 0; i < page->count; i++)
		bits_add(self->asleep, page->homes[i]);
}

static void free_characters(struct blackhole *self)
{
	free(self->particles);
	free(self->asleep);
	free(self->awake);
}

static struct particle *wake(struct blackhole *self, size_t cell)
{
	bits_remove(self->asleep, cell);
	bits_add(self->awake, cell);
	self->awake_count++;
	return &self->particles[cell];
}

/* Most characters never meet the hole, so each gets its orbit when it first does. */
static void first_wake(const struct blackhole *self, struct particle *particle, size_t cell,
                       struct vec home)
{
	struct random random = {hash_number(self->orbit_seed + cell)};

	particle->has_orbit = true;
	particle->home = particle->at = home;
	particle->orbit = vec_from_angle(2 * PI * random_unit(&random));
	particle->spin = vec_from_angle(random_between(&random, -0.05, 0.05));
}

static void wake_near_hole(struct blackhole *self, const struct page *page)
{
	double reach = 2 * self->hole.radius;
	struct cell_box box = cells_near(page, self->hole.at, self->hole.at, reach);

	for (int row = box.first_row; row <= box.last_row; row++) {
		double rise = cell_centre(0, row).y - self->hole.at.y;
		double half = sqrt(greater(reach * reach - rise * rise, 0));
		struct cell_box span = cells_near(page, self->hole.at, self->hole.at, half);
		size_t start = (size_t)row * (size_t)page->grid.cols;
		size_t end = start + (size_t)span.last_col + 1;

		for (size_t cell = bits_next(self->asleep, start + (size_t)span.first_col, end);
		     cell < end; cell = bits_next(self->asleep, cell + 1, end)) {
			struct particle *particle = wake(self, cell);

			if (!particle->has_orbit)
				first_wake(self, particle, cell,
				           cell_centre((double)(cell - start), row));
		}
	}
}

static void *create(const struct world *world, const struct option_value *options,
                    struct random random)
{
	struct blackhole *self = xcalloc(1, sizeof *self);

	self->first_radius = self->hole.radius = options[RADIUS].number;
	self->hole.pull = options[PULL].number;
	self->colour = options[COLOUR].colours[0];
	self->orbit_seed = random_next(&random);
	self->random = random;
	file_characters(self, &world->page);
	return self;
}

static void destroy(void *state)
{
	free_characters(state);
	free(state);
}

/* Characters at home move with the text; those in flight keep flying, to their new homes. */
static void resize(void *state, const struct world *world, const struct world *old)
{
	struct blackhole *self = state;
	struct blackhole before = *self;

	file_characters(self, &world->page);
	for (size_t i = 0; i < world->page.count && i < old->page.count; i++) {
		if (!bits_has(before.awake, old->page.homes[i]))
			continue;
		struct particle *particle = wake(self, world->page.homes[i]);

		*particle = before.particles[old->page.homes[i]];
		particle->home = page_home(&world->page, i);
	}
	free_characters(&before);
}

static void on_pointer(void *state, const struct world *world, enum event_type type,
                       struct vec from)
{
	struct blackhole *self = state;

	(void)world;
	(void)from;
	if (type == EVENT_PRESS)
		self->hole.radius = self->first_radius;
}

static void step_open(struct blackhole *self, const struct world *world)
{
	size_t captured = 0;

	self->hole.at = world->pointer.at;
	wake_near_hole(self, &world->page);
	BITS_FOR_EACH (cell, self->awake, self->area) {
		particle_step_open(&self->particles[cell], &self->hole);
		captured += self->particles[cell].captured;
	}
	self->hole.radius = hole_next_radius(self->hole.radius, self->first_radius, captured);
}

static void step_closed(struct blackhole *self)
{
	BITS_FOR_EACH (cell, self->awake, self->area) {
		if (particle_step_closed(&self->particles[cell], &self->random))
			continue;
		bits_remove(self->awake, cell);
		bits_add(self->asleep, cell);
		self->awake_count--;
	}
}

static void step(void *state, const struct world *world)
{
	if (world->pointer.down)
		step_open(state, world);
	else
		step_closed(state);
}

static int64_t rest(const void *state, const struct world *world)
{
	const struct blackhole *self = state;

	return world->pointer.down || self->awake_count > 0 ? 0 : TICK_NEVER;
}

static void place_characters(const struct blackhole *self, struct canvas *canvas, bool captured)
{
	BITS_FOR_EACH (cell, self->awake, self->area)
		if (self->particles[cell].captured == captured)
			canvas_place(canvas, (uint32_t)cell, self->particles[cell].at);
}

static void move_text(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct blackhole *self = state;

	(void)world;
	BITS_FOR_EACH (cell, self->awake, self->area)
		canvas_lift(canvas, (uint32_t)cell);
	place_characters(self, canvas, false);
}

static void draw_glow(const struct blackhole *self, struct vec centre, struct canvas *canvas)
{
	double radius = self->hole.radius;
	rgb halo_colour = rgb_blend(self->colour, RGB_WHITE, HALO_PALENESS);
	struct cell_box box = cells_near(canvas->page, centre, centre, 1.5 * radius);

	for (int row = box.first_row; row <= box.last_row; row++) {
		for (int col = box.first_col; col <= box.last_col; col++) {
			double part = vec_length(vec_sub(cell_centre(col, row), centre)) / radius;

			if (part >= 1.5)
				continue;
			double core = greater(1 - part, 0);
			double opacity = core + (1 - core) * 0.8 * (1 - part / 1.5);

			canvas_glow(canvas, col, row,
			            paint_make(rgb_blend(halo_colour, self->colour,
			                                 (int)(core / opacity * OPAQUE)),
			                       opacity));
		}
	}
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	if (world->pointer.down)
		draw_glow(state, world->pointer.at, canvas);
	/* Last, so that they stay legible whatever lies below the hole. */
	place_characters(state, canvas, true);
}

const struct effect blackhole_effect = {
	.name = "blackhole",
	.summary = "a black hole that swallows the text and gives it back",
	.hint = "hold the button to swallow the text",
	.needs_text = true,
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.resize = resize,
	.on_pointer = on_pointer,
	.step = step,
	.rest = rest,
	.move_text = move_text,
	.draw = draw,
};
