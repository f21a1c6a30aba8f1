#include "effects/cloth/weave.h"

#include "base/alloc.h"

#define MESH 32.0
#define GRAVITY 0.3
#define KEEPING 0.985 /* of its speed, a tick */
#define FASTEST 40.0

enum { PASSES = 4 };

void weave_fit(struct weave *weave, const struct world *world)
{
	weave->across = ceil_int(world->width / MESH) + 1;
	weave->down = ceil_int(world->height / MESH) + 1;
	weave->mesh =
		(struct vec){world->width / (weave->across - 1), world->height / (weave->down - 1)};
	weave->knots = xreallocarray(weave->knots, (size_t)weave->across * (size_t)weave->down,
	                             sizeof *weave->knots);
	weave->torn_count = 0;
	for (int y = 0; y < weave->down; y++)
		for (int x = 0; x < weave->across; x++)
			*weave_knot(weave, x, y) = (struct knot){.at = weave_home(weave, x, y),
			                                         .was = weave_home(weave, x, y),
			                                         .held = y == 0};
}

static void coast(const struct weave *weave, const struct world *world, double breeze)
{
	for (int y = 1; y < weave->down; y++) {
		/* A gust runs down the cloth as a wave. */
		double sway =
			breeze *
			(0.6 + vec_from_angle(0.3 * y - 0.045 * (double)(world->tick % 100000)).y);

		for (struct knot *knot = weave_knot(weave, 0, y);
		     knot < weave_knot(weave, 0, y + 1); knot++) {
			struct vec gain =
				vec_add(vec_scale(fields_force(&world->fields, knot->at), 0.8),
			                (struct vec){sway, GRAVITY});
			struct vec velocity =
				vec_add(vec_scale(vec_sub(knot->at, knot->was), KEEPING), gain);

			knot->was = knot->at;
			if (!knot->held)
				knot->at = vec_add(knot->at, vec_limit(velocity, FASTEST));
			knot->at.y = lesser(knot->at.y, 2 * world->height + MESH);
		}
	}
}

static inline void tighten(struct knot *a, struct knot *b, double length)
{
	struct vec span = vec_sub(b->at, a->at);
	double square = vec_dot(span, span);

	if (square <= length * length || (a->held && b->held))
		return;
	struct vec excess = vec_scale(span, (1 - length / sqrt(square)) / (!a->held + !b->held));

	if (!a->held)
		a->at = vec_add(a->at, excess);
	if (!b->held)
		b->at = vec_sub(b->at, excess);
}

/* A few passes leave long threads sagging, so each knot is also kept within reach of its hook. */
static void tether(const struct weave *weave, int x)
{
	struct vec hook = weave_knot(weave, x, 0)->at;

	for (int y = 1; y < weave->down && !weave_knot(weave, x, y - 1)->torn[THREAD_DOWN]; y++) {
		struct knot *knot = weave_knot(weave, x, y);

		if (!knot->held)
			knot->at = vec_add(hook,
			                   vec_limit(vec_sub(knot->at, hook), y * weave->mesh.y));
	}
}

static void pull_threads(struct weave *weave, bool tears)
{
	const double lengths[THREAD_WAYS] = {weave->mesh.x, weave->mesh.y};
	const int steps[THREAD_WAYS] = {1, weave->across};

	for (int y = 0; y < weave->down; y++) {
		for (int x = 0; x < weave->across; x++) {
			struct knot *knot = weave_knot(weave, x, y);
			const bool exists[THREAD_WAYS] = {x + 1 < weave->across,
			                                  y + 1 < weave->down};

			for (size_t way = 0; way < THREAD_WAYS; way++) {
				if (!exists[way] || knot->torn[way])
					continue;
				if (!tears) {
					tighten(knot, knot + steps[way], lengths[way]);
				} else if (!circle_holds(
						   &(struct circle){knot->at,
				                                    weave->strength * lengths[way]},
						   knot[steps[way]].at)) {
					knot->torn[way] = true;
					weave->torn_count++;
				}
			}
		}
	}
}

void weave_step(struct weave *weave, const struct world *world, double breeze)
{
	coast(weave, world, breeze);
	for (int pass = 0; pass < PASSES; pass++)
		pull_threads(weave, false);
	for (int x = 0; x < weave->across; x++)
		tether(weave, x);
	if (world->pointer.down)
		pull_threads(weave, true);
}

void weave_mend(struct weave *weave)
{
	for (int y = 0; y < weave->down; y++) {
		for (int x = 0; x < weave->across; x++) {
			struct knot *knot = weave_knot(weave, x, y);
			struct circle near = {weave_home(weave, x, y), 0.4 * MESH};

			knot->was = knot->at = vec_between(knot->at, near.at, 0.07);
			for (size_t way = 0; way < THREAD_WAYS; way++) {
				const struct knot *other =
					knot + (way == THREAD_RIGHT ? 1 : weave->across);

				if (knot->torn[way] && circle_holds(&near, knot->at) &&
				    circle_holds(&(struct circle){knot->at, 1.3 * MESH},
				                 other->at)) {
					knot->torn[way] = false;
					weave->torn_count--;
				}
			}
		}
	}
}
