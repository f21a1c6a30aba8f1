/* The glass frosts over from the top, and a drag wipes it clear. */
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "effects/frost/ferns.h"
#include "effects/list.h"
#include "gfx/shapes.h"

#define EVEN_OPACITY 0.8
#define DISC_OPACITY 0.35
#define BRUSH_HARDNESS 1.55 /* the inner third of the brush wipes quite clear */
#define DISCS_PER_AREA (130 / 650000.0)

enum {
	BANDS = 22,
	FIRST_BAND_HEIGHT = 20,
	BAND_PITCH = 15, /* each starts this much lower, and is this much higher */
	BANDS_HEIGHT =
		FIRST_BAND_HEIGHT +
		2 * BAND_PITCH * (BANDS - 1), /* where the last band ends before stretching */
	EVENING_TICKS = TICKS_PER_SECOND,
	AUTOPILOT_REFREEZE = 8 * TICKS_PER_SECOND,
	REFREEZE_RATE = 2, /* of 255 a tick */
};

enum { TIME, BRUSH, REFREEZE, COLOUR };

static const struct option_spec specs[] = {
	[TIME] = {.name = "time",
                  .type = OPTION_TIME,
                  .initial = "6s",
                  .min = 0,
                  .max = 3600,
                  .help = "time to cover the glass"},
	[BRUSH] = {.name = "brush",
                   .type = OPTION_NUMBER,
                   .initial = "30",
                   .min = 4,
                   .max = 500,
                   .help = "radius of the wipe"},
	[REFREEZE] = {.name = "refreeze",
                      .type = OPTION_TIME,
                      .words = WORDS("auto", "never"),
                      .initial = "auto",
                      .min = 0,
                      .max = 3600,
                      .help = "how long a wipe lasts; auto is 8s on autopilot, else never"},
	[COLOUR] = {.name = "color",
                    .type = OPTION_COLOUR,
                    .initial = "#c6e2ff",
                    .help = "colour of the frost"},
};

/* One cell of the glass. */
struct spot {
	double frost;
	int64_t wiped_at;
	uint8_t wiped; /* 255 is quite clear */
};

struct frost {
	int64_t cover_ticks;
	int64_t refreeze_ticks[2]; /* without and with the autopilot */
	double brush;
	rgb colour;
	uint64_t seed;

	struct random random;
	int64_t discs_laid;
	double evenness; /* 0 to 1 */
	size_t area;
	struct spot *spots;
	uint64_t *wiped_cells;
	int64_t oldest_wipe; /* at the latest; TICK_NEVER if there is none */
	uint8_t *opacity;
	uint8_t *ferns;
};

static void update_opacity(struct frost *self, size_t cell)
{
	const struct spot *spot = &self->spots[cell];
	double frost = spot->frost * (1 - self->evenness) + EVEN_OPACITY * self->evenness;

	self->opacity[cell] = (uint8_t)(frost * (OPAQUE - spot->wiped) + 0.5);
}

static void lay_disc(struct frost *self, const struct world *world, int band)
{
	struct vec centre;

	centre.x = world->width * random_unit(&self->random);
	centre.y = (BAND_PITCH * band +
	            (FIRST_BAND_HEIGHT + BAND_PITCH * band) * random_unit(&self->random)) *
	           world->height / BANDS_HEIGHT;
	double radius = random_between(&self->random, 20, 25);
	struct cell_box box = cells_near(&world->page, centre, centre, radius);

	for (int row = box.first_row; row <= box.last_row; row++) {
		for (int col = box.first_col; col <= box.last_col; col++) {
			size_t cell = grid_index(&world->page.grid, col, row);
			struct vec offset = vec_sub(cell_centre(col, row), centre);
			double inside = 1 - vec_dot(offset, offset) / (radius * radius);

			if (inside <= 0)
				continue;
			self->spots[cell].frost += (1 - self->spots[cell].frost) * DISC_OPACITY *
			                           lesser(2 * inside, 1);
			update_opacity(self, cell);
		}
	}
}

/* Brings the frost to where it should be at this tick, from any earlier state. */
static void grow(struct frost *self, const struct world *world)
{
	int64_t per_band = max_int(round_int(world->width * world->height * DISCS_PER_AREA), 1);
	int64_t after_cover = world->tick - self->cover_ticks;
	int64_t due = after_cover >= 0 ? BANDS * per_band
	                               : BANDS * per_band * world->tick / self->cover_ticks;
	double evenness = smoothstep((double)after_cover / EVENING_TICKS);

	/* Not before they can show, so that the first frame does not wait for them. */
	if (due > 0 && self->ferns == NULL)
		self->ferns = frost_ferns(world->page.grid.cols, world->page.grid.rows, self->seed);
	for (; self->discs_laid < due && evenness < 1; self->discs_laid++)
		lay_disc(self, world, (int)(self->discs_laid / per_band));
	if (evenness == self->evenness)
		return;
	self->evenness = evenness;
	for (size_t cell = 0; cell < self->area; cell++)
		update_opacity(self, cell);
}

static void new_glass(struct frost *self, const struct world *world)
{
	self->random = (struct random){self->seed};
	self->discs_laid = 0;
	self->evenness = 0;
	self->area = grid_area(&world->page.grid);
	self->spots = xcalloc(self->area, sizeof *self->spots);
	self->wiped_cells = xcalloc(bits_words(self->area), sizeof *self->wiped_cells);
	self->opacity = xcalloc(self->area, 1);
	self->ferns = NULL;
	grow(self, world);
}

static void free_glass(struct frost *self)
{
	free(self->spots);
	free(self->wiped_cells);
	free(self->opacity);
	free(self->ferns);
}

static void *create(const struct world *world, const struct option_value *options,
                    struct random random)
{
	struct frost *self = xcalloc(1, sizeof *self);
	const struct option_value *refreeze = &options[REFREEZE];

	self->cover_ticks = round_int(options[TIME].number * TICKS_PER_SECOND);
	self->refreeze_ticks[false] = refreeze->word == OPTION_NO_WORD
	                                      ? round_int(refreeze->number * TICKS_PER_SECOND)
	                                      : TICK_NEVER;
	self->refreeze_ticks[true] =
		refreeze->word == WORD_AUTO ? AUTOPILOT_REFREEZE : self->refreeze_ticks[false];
	self->brush = options[BRUSH].number;
	self->colour = options[COLOUR].colours[0];
	self->seed = random_next(&random);
	self->oldest_wipe = TICK_NEVER;
	new_glass(self, world);
	return self;
}

static void destroy(void *state)
{
	free_glass(state);
	free(state);
}

static void set_wiped(struct frost *self, size_t cell, uint8_t wiped, int64_t tick)
{
	self->spots[cell].wiped = wiped;
	self->spots[cell].wiped_at = tick;
	bits_add(self->wiped_cells, cell);
	if (tick < self->oldest_wipe)
		self->oldest_wipe = tick;
	update_opacity(self, cell);
}

/* The frost is grown again for the new size. Wipes stay in their cells, as the text does. */
static void resize(void *state, const struct world *world, const struct world *old)
{
	struct frost *self = state;
	struct frost before = *self;

	new_glass(self, world);
	for (int row = 0; row < min_int(world->page.grid.rows, old->page.grid.rows); row++) {
		for (int col = 0; col < min_int(world->page.grid.cols, old->page.grid.cols);
		     col++) {
			const struct spot *spot =
				&before.spots[grid_index(&old->page.grid, col, row)];

			if (spot->wiped > 0)
				set_wiped(self, grid_index(&world->page.grid, col, row),
				          spot->wiped, spot->wiped_at);
		}
	}
	free_glass(&before);
}

/* A cell keeps the most that any stroke has cleared, so holding still wipes no further. */
static void wipe(struct frost *self, const struct world *world, struct vec from, struct vec to)
{
	struct cell_box box = cells_near(&world->page, from, to, self->brush);

	for (int row = box.first_row; row <= box.last_row; row++) {
		for (int col = box.first_col; col <= box.last_col; col++) {
			size_t cell = grid_index(&world->page.grid, col, row);
			struct vec gap = vec_to_segment(cell_centre(col, row), from, to);

			/* From the cell's nearest dot, so that even the finest brush leaves no
			 * gaps. */
			gap.x = greater(fabs(gap.x) - (CELL_WIDTH - DOT_SIZE) / 2.0, 0);
			gap.y = greater(fabs(gap.y) - (CELL_HEIGHT - DOT_SIZE) / 2.0, 0);
			uint8_t wiped =
				(uint8_t)(OPAQUE * clamp(BRUSH_HARDNESS * (1 - vec_length(gap) /
			                                                               self->brush),
			                                 0, 1));

			if (wiped > 0 && wiped >= self->spots[cell].wiped)
				set_wiped(self, cell, wiped, world->tick);
		}
	}
}

static void on_pointer(void *state, const struct world *world, enum event_type type,
                       struct vec from)
{
	if (world->pointer.down)
		wipe(state, world, type == EVENT_PRESS ? world->pointer.at : from,
		     world->pointer.at);
}

static int64_t ticks_to_refreeze(const struct frost *self, const struct world *world)
{
	int64_t lasts = self->refreeze_ticks[world->autopilot];

	if (lasts == TICK_NEVER || self->oldest_wipe == TICK_NEVER)
		return TICK_NEVER;
	int64_t left = self->oldest_wipe + lasts - world->tick;

	return left > 0 ? left : 0;
}

static void refreeze(struct frost *self, const struct world *world)
{
	int64_t due = world->tick - self->refreeze_ticks[world->autopilot];

	self->oldest_wipe = TICK_NEVER;
	BITS_FOR_EACH (cell, self->wiped_cells, self->area) {
		struct spot *spot = &self->spots[cell];

		if (spot->wiped_at < due) {
			spot->wiped = (uint8_t)max_int(spot->wiped - REFREEZE_RATE, 0);
			update_opacity(self, cell);
		}
		if (spot->wiped == 0)
			bits_remove(self->wiped_cells, cell);
		else if (spot->wiped_at < self->oldest_wipe)
			self->oldest_wipe = spot->wiped_at;
	}
}

static void step(void *state, const struct world *world)
{
	grow(state, world);
	if (ticks_to_refreeze(state, world) == 0)
		refreeze(state, world);
}

static int64_t rest(const void *state, const struct world *world)
{
	const struct frost *self = state;

	return self->evenness < 1 ? 0 : ticks_to_refreeze(self, world);
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct frost *self = state;

	(void)world;
	if (self->ferns != NULL)
		canvas_veil(canvas, self->colour, self->opacity, self->ferns);
}

const struct effect frost_effect = {
	.name = "frost",
	.summary = "frost that creeps over the glass, to be wiped off",
	.hint = "drag to wipe the frost",
	.needs_text = true,
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.resize = resize,
	.on_pointer = on_pointer,
	.step = step,
	.rest = rest,
	.draw = draw,
};
