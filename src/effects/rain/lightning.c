#include "effects/rain/lightning.h"

#include "gfx/shapes.h"

#define BOLT_LIGHT 7.0

enum {
	FADE_TICKS = 30,
	SHORTEST_WAIT = FASTEST_SECOND,
	LONGEST_WAIT = 9 * TICKS_PER_SECOND,
	TRUNK_STROKES = 22,
};

void lightning_init(struct lightning *lightning, const struct world *world, struct random random)
{
	*lightning = (struct lightning){.random = random, .wait = world_ticks(world, 2, 0.2)};
}

/* Adds a jagged path of up to `count` strokes that leans by `lean` strokes' heights a stroke. */
static void add_path(struct lightning *lightning, struct vec at, double height, double lean,
                     int count, double strength)
{
	for (; count > 0 && lightning->count < BOLT_MAX_STROKES; count--) {
		struct vec to = {
			at.x + height * (lean + random_between(&lightning->random, -0.9, 0.9)),
			at.y + height};

		lightning->strokes[lightning->count++] = (struct stroke){at, to, strength};
		at = to;
	}
}

static void strike(struct lightning *lightning, const struct world *world)
{
	struct random *random = &lightning->random;
	struct vec top = {world->width * random_between(random, 0.15, 0.85), 0};
	double height = world->height / TRUNK_STROKES;
	double side = 1;

	lightning->count = 0;
	add_path(lightning, top, height, random_between(random, -0.25, 0.25), TRUNK_STROKES, 1);
	for (int at = 2; at < TRUNK_STROKES - 5; at += 2 + (int)random_below(random, 4)) {
		int first = lightning->count;
		int length = 4 + (int)random_below(random, 7);

		side = -side;
		add_path(lightning, lightning->strokes[at].to, height * 0.8, side, length, 0.7);
		add_path(lightning, lightning->strokes[first + 2].to, height * 0.6, side * -0.2,
		         length / 2, 0.45);
	}
	lightning->fade = FADE_TICKS;
	lightning->wait = SHORTEST_WAIT + (int)random_below(random, LONGEST_WAIT - SHORTEST_WAIT);
}

void lightning_step(struct lightning *lightning, const struct world *world)
{
	if (lightning->fade > 0)
		lightning->fade--;
	if (--lightning->wait == 0)
		strike(lightning, world);
}

double lightning_flash(const struct lightning *lightning)
{
	/* In a few steps, so that the bolt is not sent again on every tick. */
	return ceil_int(5.0 * lightning->fade / FADE_TICKS) / 5.0;
}

/* The bolt is far brighter than any colour, and only its bloom can show that. */
static void add_light(const struct stroke *stroke, rgb colour, double flash, struct canvas *canvas)
{
	int steps =
		max_int(ceil_int(vec_length(vec_sub(stroke->to, stroke->from)) / CELL_HEIGHT), 1);
	double length = vec_length(vec_sub(stroke->to, stroke->from)) / (steps * CELL_HEIGHT);
	rgba light = rgba_of_light(colour, BOLT_LIGHT * length * stroke->strength * flash * flash);

	for (int step = 0; step < steps; step++)
		bloom_add(&canvas->bloom,
		          vec_between(stroke->from, stroke->to, (step + 0.5) / steps), light);
}

void lightning_draw(const struct lightning *lightning, struct canvas *canvas)
{
	const struct vec beside = {DOT_SIZE, 0};
	double flash = lightning_flash(lightning);

	if (flash == 0)
		return;
	rgb sky = rgb_deepen(canvas_role(canvas, ROLE_ICE), 4);

	for (int i = lightning->count; i-- > 0;) {
		const struct stroke *stroke = &lightning->strokes[i];
		paint ink =
			paint_make(canvas_role(canvas, ROLE_LIGHT), 0.2 + stroke->strength * flash);

		add_light(stroke, sky, flash, canvas);
		shape_line(canvas, stroke->from, stroke->to, ink);
		if (i >= TRUNK_STROKES)
			continue;
		shape_line(canvas, vec_add(stroke->from, beside), vec_add(stroke->to, beside), ink);
		if (flash > 0.5)
			shape_line(canvas, vec_sub(stroke->from, beside),
			           vec_sub(stroke->to, beside), ink);
	}
}
