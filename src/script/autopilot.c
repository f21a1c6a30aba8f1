#include "script/autopilot.h"

/* Times are in seconds. */
static const struct habit {
	int strokes; /* at most; and at least half of that */
	bool presses;
	double pace;    /* of a stroke */
	double hold;    /* after the last */
	double watches; /* before the next gesture */
} habits[GESTURE_COUNT] = {
	[GESTURE_HOVER] = {3, false, 1.3, 0.2, 0.8}, [GESTURE_DRAG] = {4, true, 1.3, 0.9, 2.4},
	[GESTURE_FLING] = {1, true, 0.45, 0, 1.4},   [GESTURE_TAP] = {0, true, 0, 0.1, 0.6},
	[GESTURE_BURST] = {0, false, 0, 0, 1.8},     [GESTURE_WHEEL] = {0, false, 0, 0, 0.5},
	[GESTURE_WATCH] = {0, false, 0, 0, 4.5},
};

static void begin(struct autopilot *pilot, double shortest, double longest)
{
	pilot->elapsed = 0;
	pilot->length = round_int(random_between(&pilot->random, shortest, longest) * pilot->haste *
	                          TICKS_PER_SECOND);
}

static struct vec as_fraction(const struct world *world, struct vec at)
{
	return (struct vec){at.x / world->width, at.y / world->height};
}

void autopilot_init(struct autopilot *pilot, struct random random, const struct world *world)
{
	double haste =
		world->span > 0 ? clamp((double)world->span / (5 * TICKS_PER_SECOND), 0.2, 1) : 1;

	*pilot = (struct autopilot){.random = random, .phase = PILOT_WATCH, .haste = haste};
	pilot->curve[2] = pilot->curve[3] = as_fraction(world, world->pointer.at);
	if (world->span == 0) {
		begin(pilot, 0.1, 0.3);
		return;
	}
	/* There is no time to get into place. */
	pilot->phase = PILOT_READY;
	pilot->curve[2] = pilot->curve[3] = (struct vec){0.12, 0.5};
}

enum { SPARSE_PAGE = 25 }; /* cells for each character */

/* A character if there is text, else anywhere; away from the edges, and a fair way off. */
static struct vec choose_target(struct autopilot *pilot, const struct world *world)
{
	struct vec best = pilot->curve[3];
	double best_miss = INFINITY;
	/* A lone prompt would keep it in one corner. */
	bool is_sparse = world->page.count < world->letters.area / SPARSE_PAGE && world->span == 0;
	bool aims_at_text =
		world->page.count > 0 && (!is_sparse || random_below(&pilot->random, 3) == 0);

	for (int attempt = 0; attempt < 4; attempt++) {
		size_t character = random_below(&pilot->random, world->page.count);
		struct vec target;

		target.x = random_between(&pilot->random, 0.1, 0.9);
		target.y = random_between(&pilot->random, 0.1, 0.8);
		if (aims_at_text)
			target = as_fraction(
				world, page_centre(&world->page, world->page.homes[character]));
		target = (struct vec){clamp(target.x, 0.12, 0.88), clamp(target.y, 0.18, 0.82)};
		/* A banner is crossed from side to side. */
		double miss = fabs(vec_length(vec_sub(target, pilot->curve[3])) -
		                   (world->span > 0 ? 0.7 : 0.35)) +
		              greater(fabs(target.x - 0.5), fabs(target.y - 0.45));

		if (miss < best_miss) {
			best_miss = miss;
			best = target;
		}
	}
	return best;
}

/* Each stroke leaves the way the last one arrived, and bows to one side. */
static void begin_stroke(struct autopilot *pilot, const struct world *world, double pace)
{
	struct vec from = pilot->curve[3];
	struct vec to = choose_target(pilot, world);
	struct vec span = vec_sub(to, from);
	struct vec bow = vec_from_angle(random_between(&pilot->random, -1.1, 1.1));

	pilot->curve[1] = vec_between(from, pilot->curve[2], -0.7);
	pilot->curve[0] = from;
	pilot->curve[2] = vec_add(to, vec_scale(vec_rotate(span, bow), -0.45));
	pilot->curve[3] = to;
	begin(pilot, pace * (0.6 + vec_length(span)), pace * (0.9 + vec_length(span)));
}

static struct event event_on_curve(const struct autopilot *pilot, const struct world *world,
                                   enum event_type type, double part)
{
	struct vec points[4] = {pilot->curve[0], pilot->curve[1], pilot->curve[2], pilot->curve[3]};

	for (int level = 3; level > 0; level--)
		for (int i = 0; i < level; i++)
			points[i] = vec_between(points[i], points[i + 1], part);
	return (struct event){.type = type,
	                      .col = points[0].x * world->page.grid.cols - 0.5,
	                      .row = points[0].y * world->page.grid.rows - 0.5};
}

/* The first in a scene is its effect's favourite, as there may be no time for more. */
static void choose_gesture(struct autopilot *pilot, const struct scene *scene)
{
	pilot->layer = random_below(&pilot->random, scene->plan->count);
	const uint8_t *liking = scene->plan->layers[pilot->layer].effect->gestures;
	size_t total = 0;

	pilot->gesture = GESTURE_HOVER;
	for (enum gesture gesture = 0; gesture < GESTURE_COUNT; gesture++) {
		total += liking[gesture];
		if (scene->world.tick < TICKS_PER_SECOND
		            ? liking[gesture] > liking[pilot->gesture]
		            : random_below(&pilot->random, total) < liking[gesture])
			pilot->gesture = gesture;
	}
}

/* Returns whether the gesture starts with an event. */
static bool start_gesture(struct autopilot *pilot, const struct scene *scene, struct event *event)
{
	const struct habit *habit = &habits[pilot->gesture];

	pilot->strokes_left =
		habit->strokes - (int)random_below(&pilot->random, (size_t)habit->strokes / 2 + 1);
	*event =
		event_on_curve(pilot, &scene->world, habit->presses ? EVENT_PRESS : EVENT_BURST, 1);
	/* Up a little, and next time back, so that it never strays far from what the user set. */
	if (pilot->gesture == GESTURE_WHEEL)
		*event = (struct event){.type = EVENT_WHEEL, .steps = scene->wheel > 0 ? -2 : 2};
	return habit->presses || pilot->gesture == GESTURE_BURST || pilot->gesture == GESTURE_WHEEL;
}

static void stroke_or_hold(struct autopilot *pilot, const struct world *world)
{
	const struct habit *habit = &habits[pilot->gesture];

	pilot->phase = pilot->strokes_left-- > 0 ? PILOT_STROKE : PILOT_HOLD;
	if (pilot->phase == PILOT_STROKE)
		begin_stroke(pilot, world, habit->pace);
	else
		begin(pilot, 0.5 * habit->hold, 1.2 * habit->hold);
}

/* Returns whether the change of phase is also an event. */
static bool next_phase(struct autopilot *pilot, const struct scene *scene, struct event *event)
{
	const struct world *world = &scene->world;
	bool acts = false;

	if (pilot->phase == PILOT_READY) {
		choose_gesture(pilot, scene);
		pilot->phase = PILOT_AIM;
	}
	if (pilot->phase == PILOT_WATCH) {
		choose_gesture(pilot, scene);
		pilot->phase = pilot->gesture == GESTURE_WATCH ? PILOT_HOLD : PILOT_APPROACH;
		if (pilot->phase == PILOT_APPROACH)
			begin_stroke(pilot, world, 0.6);
	} else if (pilot->phase == PILOT_APPROACH) {
		pilot->phase = PILOT_AIM;
		begin(pilot, 0.1, 0.3);
	} else if (pilot->phase != PILOT_HOLD) {
		acts = pilot->phase == PILOT_AIM && start_gesture(pilot, scene, event);
		stroke_or_hold(pilot, world);
	} else {
		*event = (struct event){.type = EVENT_RELEASE};
		acts = world->pointer.down;
		pilot->phase = PILOT_WATCH;
		begin(pilot, 0.7 * habits[pilot->gesture].watches,
		      1.3 * habits[pilot->gesture].watches);
	}
	return acts;
}

/* Keeps the end of the stroke on what it means to press, which may be moving. */
static bool take_aim(struct autopilot *pilot, const struct scene *scene)
{
	const struct world *world = &scene->world;
	size_t layer = pilot->layer % scene->plan->count; /* the scene may have changed */
	const struct effect *effect = scene->plan->layers[layer].effect;
	struct vec *end = &pilot->curve[3];

	if (effect->aim == NULL || !habits[pilot->gesture].presses)
		return false;
	struct vec aim = effect->aim(scene->states[layer], world,
	                             (struct vec){end->x * world->width, end->y * world->height});

	*end = vec_between(*end, as_fraction(world, aim), 0.35);
	return true;
}

bool autopilot_step(struct autopilot *pilot, const struct scene *scene, struct event *event)
{
	if (pilot->elapsed >= pilot->length && next_phase(pilot, scene, event))
		return true;
	double part = (double)++pilot->elapsed / max_int(pilot->length, 1);
	bool follows = (pilot->phase == PILOT_APPROACH || pilot->phase == PILOT_AIM) &&
	               take_aim(pilot, scene);

	/*
	 * A hand starts and stops gently, but only slows between strokes, and a fling ends at
	 * speed.
	 */
	if (pilot->phase == PILOT_STROKE)
		part = pilot->gesture == GESTURE_FLING ? part * part
		                                       : (part + smoothstep(part)) / 2;
	else if (pilot->phase == PILOT_APPROACH)
		part = smoothstep(part);
	else if (follows)
		part = 1;
	else
		return false;
	*event = event_on_curve(pilot, &scene->world, EVENT_MOVE, part);
	return true;
}
