/* The glass frosts over from the top, and a drag wipes it clear. */
#include <stdlib.h>

#include "base/alloc.h"
#include "effects/frost/bokeh.h"
#include "effects/frost/pane.h"
#include "effects/list.h"
#include "sim/entrance.h"
#include "sim/particles.h"

#define DISC_OPACITY 0.35
#define BRUSH_SOFTNESS 0.45 /* the outer part of the brush, which does not wipe quite clear */
#define MELT_RADIUS 22.0
#define FREEZING 0.26 /* of an entrance, before the hand comes */
#define WIPING 0.62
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
	MELT_REFREEZE = 3 * TICKS_PER_SECOND,
	MOST_STROKES = 4,  /* of an entrance */
	REFREEZE_RATE = 2, /* of 255 a tick */
};

enum { TIME, BRUSH, REFREEZE, COLOUR, STYLE };
enum { GLASS, PLAIN };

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
	[COLOUR] = COLOUR_OPTION(ROLE_ICE, "colour of the frost"),
	[STYLE] = {.name = "style",
                   .type = OPTION_CHOICE,
                   .words = WORDS("glass", "plain"),
                   .initial = "glass",
                   .help = "plain is one colour, with no ferns or scenery"},
};

/* Half a cell of the glass. */
struct spot {
	float frost;
	uint8_t wiped; /* 255 is quite clear */
	bool melted;   /* and not wiped, so it freezes again in any case */
	int64_t wiped_at;
};

struct frost {
	struct pane *pane;
	int64_t cover_ticks;
	int64_t refreeze_ticks[2]; /* without and with the autopilot */
	int64_t head_start;        /* that an entrance has given the frost */
	double brush;
	bool is_plain;
	uint64_t seed;

	struct random discs, random;
	int64_t discs_laid;
	double evenness; /* 0 to 1 */
	size_t count;
	struct spot *spots; /* the two of each cell are together */
	uint64_t *wiped_spots;
	int64_t oldest_wipe[2]; /* and oldest melt, at the latest; TICK_NEVER if there is none */
	struct particles shards;
};

static void update_opacity(struct frost *self, size_t index)
{
	const struct spot *spot = &self->spots[index];
	double frost = between(spot->frost, EVEN_OPACITY, self->evenness);

	pane_set(self->pane, index / 2, (int)(index % 2),
	         (int)(frost * (OPAQUE - spot->wiped) + 0.5), spot->wiped);
}

static size_t spot_index(const struct world *world, int x, int y)
{
	return 2 * grid_index(&world->page.grid, x, y / 2) + (size_t)y % 2;
}

static void lay_disc(struct frost *self, const struct world *world, int band)
{
	struct vec centre =
		random_place(&self->discs, world->width, FIRST_BAND_HEIGHT + BAND_PITCH * band);
	double radius = random_between(&self->discs, 20, 25);

	centre.y = (BAND_PITCH * band + centre.y) * world->height / BANDS_HEIGHT;
	struct cell_box box = cells_near(&world->page, centre, centre, radius);

	for (int y = 2 * box.first_row; y <= 2 * box.last_row + 1; y++) {
		for (int x = box.first_col; x <= box.last_col; x++) {
			struct spot *spot = &self->spots[spot_index(world, x, y)];
			struct vec offset = vec_sub(spot_centre(x, y), centre);
			double inside = 1 - vec_dot(offset, offset) / (radius * radius);

			spot->frost +=
				(float)((1 - spot->frost) * DISC_OPACITY * clamp(2 * inside, 0, 1));
			update_opacity(self, spot_index(world, x, y));
		}
	}
}

/* Brings the frost to where it should be at this tick, from any earlier state. */
static void grow(struct frost *self, const struct world *world)
{
	int64_t per_band = max_int(round_int(world->width * world->height * DISCS_PER_AREA), 1);
	int64_t age = world->tick + self->head_start;
	int64_t after_cover = age - self->cover_ticks;
	int64_t due =
		after_cover >= 0 ? BANDS * per_band : BANDS * per_band * age / self->cover_ticks;
	double evenness = smoothstep((double)after_cover / EVENING_TICKS);

	pane_set_growth(self->pane, (double)age / (double)(self->cover_ticks + EVENING_TICKS),
	                world->presence);
	for (; self->discs_laid < due && evenness < 1; self->discs_laid++)
		lay_disc(self, world, (int)(self->discs_laid / per_band));
	if (evenness == self->evenness)
		return;
	self->evenness = evenness;
	for (size_t spot = 0; spot < self->count; spot++)
		update_opacity(self, spot);
}

static void new_glass(struct frost *self, const struct world *world)
{
	self->discs = (struct random){self->seed};
	self->discs_laid = 0;
	self->evenness = 0;
	self->count = 2 * grid_area(&world->page.grid);
	self->spots = xcalloc(self->count, sizeof *self->spots);
	self->wiped_spots = xcalloc(bits_words(self->count), sizeof *self->wiped_spots);
	self->pane = pane_create(&world->page, self->seed, self->is_plain);
	grow(self, world);
}

static void free_glass(struct frost *self)
{
	free(self->spots);
	free(self->wiped_spots);
	pane_destroy(self->pane);
}

static void *create(struct world *world, const struct option_value *options, struct random random)
{
	struct frost *self = xcalloc(1, sizeof *self);
	const struct option_value *refreeze = &options[REFREEZE];

	self->cover_ticks =
		options[TIME].number > 0 ? world_ticks(world, options[TIME].number, 0.3) : 0;
	self->refreeze_ticks[false] = refreeze->word == OPTION_NO_WORD
	                                      ? round_int(refreeze->number * TICKS_PER_SECOND)
	                                      : TICK_NEVER;
	self->refreeze_ticks[true] =
		refreeze->word == WORD_AUTO ? AUTOPILOT_REFREEZE : self->refreeze_ticks[false];
	self->is_plain = options[STYLE].word == PLAIN;
	self->brush = options[BRUSH].number;
	self->seed = random_next(&random);
	self->random = random;
	self->oldest_wipe[false] = self->oldest_wipe[true] = TICK_NEVER;
	self->shards = (struct particles){.gravity = 0.25, .drag = 0.02, .tail = 1};
	new_glass(self, world);
	return self;
}

static void destroy(void *state)
{
	struct frost *self = state;

	free_glass(self);
	particles_free(&self->shards);
	free(self);
}

static void set_wiped(struct frost *self, size_t index, const struct spot *wipe)
{
	struct spot *spot = &self->spots[index];

	if (wipe->wiped == 0 || wipe->wiped < spot->wiped ||
	    (wipe->melted && spot->wiped == OPAQUE && !spot->melted))
		return;
	*spot = (struct spot){spot->frost, wipe->wiped, wipe->melted, wipe->wiped_at};
	bits_add(self->wiped_spots, index);
	if (spot->wiped_at < self->oldest_wipe[spot->melted])
		self->oldest_wipe[spot->melted] = spot->wiped_at;
	update_opacity(self, index);
}

/* The frost is grown again for the new size. Wipes stay in their cells, as the text does. */
static void resize(void *state, struct world *world, struct vec old)
{
	struct frost *self = state;
	struct frost before = *self;
	int old_cols = (int)(old.x / CELL_WIDTH);

	new_glass(self, world);
	BITS_FOR_EACH (spot, before.wiped_spots, before.count) {
		div_t place = div((int)(spot / 2), old_cols);

		if (place.rem < world->page.grid.cols && place.quot < world->page.grid.rows)
			set_wiped(self,
			          spot_index(world, place.rem, 2 * place.quot + (int)(spot % 2)),
			          &before.spots[spot]);
	}
	free_glass(&before);
}

/* A spot keeps the most that any stroke has cleared, so holding still wipes no further. */
static void wipe(struct frost *self, const struct world *world, struct vec from, struct circle to,
                 bool melts)
{
	/* From a spot's nearest side, so that even the finest brush leaves no gaps. */
	double reach = to.radius + SPOT_SIZE / 2.0;
	struct cell_box box = cells_near(&world->page, from, to.at, reach);

	for (int y = 2 * box.first_row; y <= 2 * box.last_row + 1; y++) {
		for (int x = box.first_col; x <= box.last_col; x++) {
			double inside =
				reach - vec_length(vec_to_segment(spot_centre(x, y), from, to.at));
			double wiped =
				clamp(inside / (BRUSH_SOFTNESS * lesser(to.radius, 60)), 0, 1);

			set_wiped(self, spot_index(world, x, y),
			          &(struct spot){0, (uint8_t)(OPAQUE * wiped), melts, world->tick});
		}
	}
}

/* A ragged hole, with cracks running out of it. */
static void shatter(struct frost *self, const struct world *world)
{
	enum { CRACKS = 9 };
	struct circle blast = world->fields.blast;
	size_t cell;

	if (page_find(&world->page, blast.at, &cell) && pane_opacity(self->pane, cell, 0) > 0)
		particles_spray(&self->shards, &self->random,
		                (struct particle){.at = blast.at, .life = 70, .role = ROLE_ICE},
		                (int)blast.radius, blast.radius / 16);
	wipe(self, world, blast.at, (struct circle){blast.at, 0.6 * blast.radius}, false);
	for (int i = 0; i < CRACKS; i++) {
		struct vec way = vec_from_angle(2 * PI * (i + random_unit(&self->random)) / CRACKS);
		struct vec tip = vec_add(
			blast.at,
			vec_scale(way, blast.radius * random_between(&self->random, 0.7, 1.4)));

		wipe(self, world, blast.at, (struct circle){tip, 4}, false);
	}
}

static void on_pointer(void *state, struct world *world, enum event_type type, struct vec from)
{
	struct frost *self = state;

	if (type == EVENT_BURST)
		shatter(self, world);
	else if (world->pointer.down)
		wipe(self, world, type == EVENT_PRESS ? world->pointer.at : from,
		     (struct circle){world->pointer.at, self->brush * world->amount}, false);
}

/* Where a hand is, a part of the way through wiping the page: to and fro, and a little arched. */
static struct circle hand_at(const struct frost *self, const struct world *world, double part)
{
	struct cell_box box = world->page.box;
	struct vec first = cell_centre(box.first_col, box.first_row - 0.5);
	struct vec last = cell_centre(box.last_col, box.last_row + 0.5);
	int strokes =
		clamp_int(ceil_int((last.y - first.y) / (1.6 * self->brush)), 1, MOST_STROKES);
	double pitch = (last.y - first.y) / strokes;
	double across = (1 - vec_from_angle(PI * strokes * part).x) / 2;
	double stroke = floor(lesser(strokes * part + 0.5, strokes)) - 0.5;
	double down =
		clamp(stroke + smoothstep(3 * (strokes * part - stroke) - 1), 0.5, strokes - 0.5);

	return (struct circle){{between(first.x, last.x, across),
	                        first.y + pitch * (down - across * (1 - across) + 0.12)},
	                       greater(self->brush, 1.25 * pitch)};
}

/* The glass frosts over at once, and a hand wipes it open. */
static void enter(void *state, struct world *world, double progress)
{
	struct frost *self = state;
	double part = (progress - FREEZING) / WIPING;
	double before = greater(part - 1 / (WIPING * world->entrance_ticks), 0);

	self->head_start = (int64_t)((double)(self->cover_ticks + EVENING_TICKS) *
	                             lesser(progress / FREEZING, 1));
	if (part < 0 || before >= 1 || cell_box_is_empty(world->page.box))
		return;
	struct circle hand = hand_at(self, world, lesser(part, 1));

	wipe(self, world, hand_at(self, world, before).at, hand, false);
	hand.radius += vec_length(vec_sub(hand.at, hand_at(self, world, before).at));
	entrance_reveal_within(world, hand, ROLE_ICE);
}

/* A third of the hot cells in each tick, and only those that would make a difference. */
static void melt(struct frost *self, const struct world *world)
{
	BITS_FOR_EACH (cell, world->fields.felt[MARK_HEAT], self->count / 2) {
		const struct spot *spot = &self->spots[2 * cell];

		if ((cell + (size_t)world->tick) % 3 == 0 &&
		    (spot->wiped < OPAQUE ||
		     (spot->melted && world->tick - spot->wiped_at > TICKS_PER_SECOND))) {
			struct vec at = page_centre(&world->page, cell);

			wipe(self, world, at, (struct circle){at, MELT_RADIUS}, true);
		}
	}
}

static int64_t wipe_lasts(const struct frost *self, const struct world *world, bool melted)
{
	return melted ? MELT_REFREEZE : self->refreeze_ticks[world->autopilot];
}

static int64_t ticks_to_refreeze(const struct frost *self, const struct world *world)
{
	int64_t soonest = TICK_NEVER;

	for (int melted = 0; melted <= 1; melted++) {
		int64_t lasts = wipe_lasts(self, world, melted);

		if (lasts != TICK_NEVER && self->oldest_wipe[melted] != TICK_NEVER &&
		    self->oldest_wipe[melted] + lasts - world->tick < soonest)
			soonest = self->oldest_wipe[melted] + lasts - world->tick;
	}
	return soonest > 0 ? soonest : 0;
}

static void refreeze(struct frost *self, const struct world *world)
{
	self->oldest_wipe[false] = self->oldest_wipe[true] = TICK_NEVER;
	BITS_FOR_EACH (index, self->wiped_spots, self->count) {
		struct spot *spot = &self->spots[index];

		if (world->tick - spot->wiped_at > wipe_lasts(self, world, spot->melted)) {
			spot->wiped = (uint8_t)max_int(spot->wiped - REFREEZE_RATE, 0);
			update_opacity(self, index);
		}
		if (spot->wiped == 0)
			bits_remove(self->wiped_spots, index);
		else if (spot->wiped_at < self->oldest_wipe[spot->melted])
			self->oldest_wipe[spot->melted] = spot->wiped_at;
	}
}

static void step(void *state, struct world *world)
{
	struct frost *self = state;

	grow(self, world);
	melt(self, world);
	if (ticks_to_refreeze(self, world) == 0)
		refreeze(self, world);
	particles_step(&self->shards, world);
}

static int64_t rest(const void *state, const struct world *world)
{
	const struct frost *self = state;

	return self->evenness < 1 || self->shards.count > 0 ? 0 : ticks_to_refreeze(self, world);
}

static void paint_scenery(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct frost *self = state;

	if (!self->is_plain)
		bokeh_paint(world, self->seed, canvas);
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct frost *self = state;

	(void)world;
	pane_draw(self->pane, canvas);
	particles_draw(&self->shards, canvas);
}

const struct effect frost_effect = {
	.name = "frost",
	.summary = "frost that creeps over the glass, to be wiped off",
	.hint = "drag to wipe the frost",
	.amount = "brush",
	.gestures = {[GESTURE_DRAG] = 8, [GESTURE_BURST] = 1, [GESTURE_WHEEL] = 1},
	.needs = NEEDS_LETTERS,
	.finish = FINISH_AMBER,
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.entrance_seconds = 4,
	.enter = enter,
	.paint_scenery = paint_scenery,
	.resize = resize,
	.on_pointer = on_pointer,
	.step = step,
	.rest = rest,
	.draw = draw,
};
