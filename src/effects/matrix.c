/* Columns of glyphs fall, and decode into the text; later they wash it away again. */
#include <stdlib.h>

#include "base/alloc.h"
#include "effects/list.h"
#include "gfx/ramp.h"
#include "sim/entrance.h"
#include "sim/stages.h"

enum { SPEED, DENSITY, GLYPHS, COLOUR };
enum { SYMBOLS, KATAKANA, BINARY };
enum { DECODING, SHOWING, ERASING };
enum { TICKS_A_GLYPH = 90 };

static const struct option_spec specs[] = {
	[SPEED] = {.name = "speed",
                   .type = OPTION_NUMBER,
                   .initial = "4",
                   .min = 0.5,
                   .max = 20,
                   .help = "speed of a middling stream"},
	[DENSITY] = {.name = "density",
                     .type = OPTION_NUMBER,
                     .initial = "0.55",
                     .min = 0.05,
                     .max = 1,
                     .help = "the part of the columns that have a stream"},
	[GLYPHS] = {.name = "glyphs",
                    .type = OPTION_CHOICE,
                    .words = WORDS("symbols", "katakana", "binary"),
                    .initial = "symbols",
                    .help = "katakana needs a font that has it"},
	[COLOUR] = COLOUR_OPTION(ROLE_GREEN, "colour of the streams"),
};

static const struct stage_length story[] = {
	[DECODING] = {9, 0.75}, [SHOWING] = {6, 1}, [ERASING] = {6, 1}};

struct stream {
	double y, pace; /* of its head */
	int length;     /* in rows; 0 for one that is only passing the time */
};

struct matrix {
	double speed, density;
	int glyphs;
	struct random random;
	struct stream *streams; /* one for each column */
	struct stages stages;
};

static void start_stream(struct matrix *self, const struct world *world, struct stream *stream)
{
	double density = self->density * world->amount * (self->stages.now == SHOWING ? 0.25 : 1);

	stream->pace = random_between(&self->random, 0.55, 1.5);
	stream->length =
		3 + (int)(world->page.grid.rows * random_between(&self->random, 0.25, 0.75));
	stream->y = -0.4 * world->height * random_unit(&self->random);
	if (random_unit(&self->random) >= density)
		stream->length = 0;
}

static void resize(void *state, struct world *world, struct vec old)
{
	struct matrix *self = state;

	(void)old;
	self->streams =
		xreallocarray(self->streams, (size_t)world->page.grid.cols, sizeof *self->streams);
	for (int col = 0; col < world->page.grid.cols; col++) {
		start_stream(self, world, &self->streams[col]);
		self->streams[col].y += world->height * random_between(&self->random, -0.4, 0.6);
	}
}

static void hide(struct world *world, size_t cell)
{
	struct letter *letter = page_is_paper(&world->page, cell)
	                                ? NULL
	                                : letters_take(&world->letters, cell, GRIP_LOOSE);

	if (letter != NULL)
		letter->fade = 1;
}

/* It flashes in the streams' colour, which wears off. */
static void reveal(struct world *world, size_t cell)
{
	struct letter *letter = letters_mine(&world->letters, cell);

	if (letter == NULL)
		return;
	letter->fade = 0;
	letter->tint = 1;
	letter->role = ROLE_GREEN;
	letters_drop(&world->letters, letter);
}

static void *create(struct world *world, const struct option_value *options, struct random random)
{
	struct matrix *self = xcalloc(1, sizeof *self);

	self->speed = options[SPEED].number;
	self->density = options[DENSITY].number;
	self->glyphs = options[GLYPHS].word;
	self->random = random;
	self->stages = stages_make(world, story, COUNT_OF(story));
	resize(self, world, (struct vec){0, 0});
	for (size_t i = 0; i < world->page.count; i++)
		hide(world, world->page.homes[i]);
	return self;
}

/* Its story starts with the page hidden in any case, so its entrance takes no time. */
static void enter(void *state, struct world *world, double progress)
{
	(void)state, (void)progress;
	FOR_EACH_ABSENT (cell, world) {
		letters_admit(&world->letters, cell);
		hide(world, cell);
	}
}

static void destroy(void *state)
{
	struct matrix *self = state;

	free(self->streams);
	free(self);
}

/* Each letter has its turn in a stage, and the next head to pass after that changes it. */
static void pass_over(const struct matrix *self, struct world *world, size_t cell)
{
	bool is_due = (double)(hash_number(cell) % 100) < 260 * stages_progress(&self->stages) - 50;

	if (self->stages.now == SHOWING || (self->stages.now == DECODING && is_due))
		reveal(world, cell);
	else if (self->stages.now == ERASING)
		hide(world, cell);
}

static void flow(struct matrix *self, struct world *world, int col)
{
	struct stream *stream = &self->streams[col];
	int row = floor_int(stream->y / CELL_HEIGHT);
	struct vec head = {cell_centre(col, 0).x, stream->y};

	stream->y += stream->pace * self->speed * world->scale;
	while (++row * CELL_HEIGHT <= stream->y && row < world->page.grid.rows)
		if (row >= 0)
			pass_over(self, world, grid_index(&world->page.grid, col, row));
	if (stream->y > world->height + stream->length * CELL_HEIGHT ||
	    circle_holds(&world->fields.well, head) || circle_holds(&world->fields.blast, head))
		start_stream(self, world, stream);
}

static void step(void *state, struct world *world)
{
	struct matrix *self = state;

	stages_step(&self->stages, world);
	double late = 6 * stages_progress(&self->stages) - 5;

	for (int col = 0; col < world->page.grid.cols; col++)
		flow(self, world, col);
	/* What no stream reached comes out by itself at the end, and so does what is thrown. */
	FOR_EACH_HELD (cell, &world->letters)
		if (world->letters.bodies[cell].velocity.y != 0 ||
		    (self->stages.now == DECODING &&
		     (double)(hash_number(cell) % 100) < 101 * late))
			reveal(world, cell);
}

/* Each cell changes its glyph now and then, at a time of its own. */
static uint32_t glyph_at(const struct matrix *self, size_t cell, int64_t tick)
{
	static const char symbols[] = "0123456789Z:=*+-<>|$#%&@?ABCDEFHKMRTXY";
	uint64_t pick = hash_number(
		cell * 7919 + ((uint64_t)tick + hash_number(cell) % TICKS_A_GLYPH) / TICKS_A_GLYPH);

	if (self->glyphs == KATAKANA)
		return 0xff66 + (uint32_t)(pick % 56);
	return (uint32_t)symbols[pick % (self->glyphs == BINARY ? 2 : sizeof symbols - 1)];
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct matrix *self = state;
	rgb colour = canvas_role(canvas, ROLE_GREEN);
	struct ramp trail;
	paint bright = paint_with(rgb_blend(colour, canvas_role(canvas, ROLE_LIGHT), 215), OPAQUE);

	ramp_init(&trail, (const struct stop[]){{0, rgb_deepen(colour, 2), 0.24},
	                                        {0.75, colour, 0.85},
	                                        {1, colour, 1}});
	for (int col = 0; col < canvas->cols; col++) {
		const struct stream *stream = &self->streams[col];
		int head = floor_int(stream->y / CELL_HEIGHT);

		for (int row = max_int(head - stream->length + 1, 0);
		     row <= min_int(head, canvas->rows - 1); row++) {
			/* Slow streams are further off, and dimmer. */
			double level = (1 - (double)(head - row) / stream->length) *
			               lesser(stream->pace, 1);
			size_t cell;

			if (!page_find(&world->page,
			               fields_part(&world->fields, cell_centre(col, row)), &cell))
				continue;
			bool is_decoded = (world->page.grid.cells[cell].glyph != ' ' ||
			                   page_is_matter(&world->page, cell)) &&
			                  letters_mine(&world->letters, cell) == NULL;

			if (is_decoded && level > 0.5)
				canvas_write(canvas, cell, 0,
				             row == head ? bright : paint_with(colour, OPAQUE));
			else if (!is_decoded)
				canvas_write(canvas, cell, glyph_at(self, cell, world->tick),
				             row == head && stream->pace > 0.75
				                     ? bright
				                     : ramp_paint(&trail, level));
		}
	}
}

const struct effect matrix_effect = {
	.name = "matrix",
	.summary = "falling glyphs that decode into the text",
	.hint = "the pointer parts the streams",
	.amount = "streams",
	.gestures =
		{[GESTURE_HOVER] = 4, [GESTURE_DRAG] = 2, [GESTURE_BURST] = 1, [GESTURE_WATCH] = 4},
	.needs = NEEDS_WORDMARK,
	.finish = FINISH_SILVER,
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.resize = resize,
	.enter = enter,
	.step = step,
	.draw = draw,
};
