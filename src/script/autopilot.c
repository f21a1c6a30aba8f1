#include "script/autopilot.h"

static void begin(struct autopilot *pilot, double shortest, double longest)
{
	pilot->elapsed = 0;
	pilot->length =
		round_int(random_between(&pilot->random, shortest, longest) * TICKS_PER_SECOND);
}

static struct vec as_fraction(const struct world *world, struct vec at)
{
	return (struct vec){at.x / world->width, at.y / world->height};
}

void autopilot_init(struct autopilot *pilot, struct random random, const struct world *world)
{
	*pilot = (struct autopilot){.random = random, .phase = PILOT_WATCH};
	pilot->curve[2] = pilot->curve[3] = as_fraction(world, world->pointer.at);
	begin(pilot, 0.1, 0.3);
}

/* A character if there is text, else anywhere; away from the edges, and a fair way off. */
static struct vec choose_target(struct autopilot *pilot, const struct world *world)
{
	struct vec best = pilot->curve[3];
	double best_miss = INFINITY;

	for (int attempt = 0; attempt < 4; attempt++) {
		size_t character = random_below(&pilot->random, world->page.count);
		struct vec target;

		target.x = random_between(&pilot->random, 0.1, 0.9);
		target.y = random_between(&pilot->random, 0.1, 0.8);
		if (world->page.count > 0)
			target = as_fraction(world, page_home(&world->page, character));
		double miss = fabs(vec_length(vec_sub(target, pilot->curve[3])) - 0.35) +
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

/* Returns whether the change of phase is also a press or a release. */
static bool next_phase(struct autopilot *pilot, const struct world *world, struct event *event)
{
	switch (pilot->phase) {
	case PILOT_WATCH:
		pilot->phase = PILOT_APPROACH;
		begin_stroke(pilot, world, 0.6);
		return false;
	case PILOT_APPROACH:
		pilot->phase = PILOT_AIM;
		begin(pilot, 0.1, 0.3);
		return false;
	case PILOT_AIM:
		*event = event_on_curve(pilot, world, EVENT_PRESS, 1);
		pilot->phase = PILOT_DRAG;
		pilot->strokes_left = 2 + (int)random_below(&pilot->random, 3);
		begin_stroke(pilot, world, 1.3);
		return true;
	case PILOT_DRAG:
		if (--pilot->strokes_left > 0) {
			begin_stroke(pilot, world, 1.3);
		} else {
			pilot->phase = PILOT_HOLD;
			begin(pilot, 0.3, 1.1);
		}
		return false;
	case PILOT_HOLD:
		break;
	}
	*event = (struct event){.type = EVENT_RELEASE};
	pilot->phase = PILOT_WATCH;
	begin(pilot, 1.6, 3);
	return true;
}

bool autopilot_step(struct autopilot *pilot, const struct world *world, struct event *event)
{
	if (pilot->elapsed >= pilot->length && next_phase(pilot, world, event))
		return true;
	double part = (double)++pilot->elapsed / pilot->length;

	if (pilot->phase != PILOT_APPROACH && pilot->phase != PILOT_DRAG)
		return false;
	/* A hand starts and stops gently, but only slows between the strokes of a drag. */
	*event = event_on_curve(pilot, world, EVENT_MOVE,
	                        pilot->phase == PILOT_DRAG ? (part + smoothstep(part)) / 2
	                                                   : smoothstep(part));
	return true;
}
