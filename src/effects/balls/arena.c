#include "effects/balls/arena.h"

#include <stdlib.h>

enum { NO_BALL = -1, MAX_NEIGHBOURS = 48 };

struct vec arena_inside(const struct arena *arena, const struct ball *ball, struct vec at)
{
	return (struct vec){clamp(at.x, ball->radius, arena->size.x - ball->radius),
	                    clamp(at.y, ball->radius, arena->size.y - ball->radius)};
}

void arena_arrange(struct arena *arena)
{
	double reach = 0;

	for (int32_t i = 0; i < arena->count; i++) {
		struct ball *ball = &arena->balls[i];

		ball->at = arena_inside(arena, ball, ball->at);
		reach = greater(reach, 2 * ball->radius);
	}
	buckets_arrange(&arena->buckets, arena->size, reach, arena->count);
}

void arena_free(struct arena *arena)
{
	free(arena->balls);
	buckets_free(&arena->buckets);
}

/* Lists the filed balls that touch this one, and returns how many. */
static int find_touching(const struct arena *arena, int32_t index, int32_t *found)
{
	const struct ball *ball = &arena->balls[index];
	int near = buckets_near(&arena->buckets, index, found, MAX_NEIGHBOURS);
	int count = 0;

	for (int i = 0; i < near; i++) {
		const struct ball *other = &arena->balls[found[i]];
		struct vec apart = vec_sub(ball->at, other->at);
		double reach = ball->radius + other->radius;

		found[count] = found[i];
		count += vec_dot(apart, apart) <= reach * reach;
	}
	return count;
}

static void classic_axis(double *at, double *velocity, double low, double high)
{
	*at += *velocity;
	if (*velocity < 0 ? *at + *velocity <= low : *at + *velocity >= high) {
		*at = *velocity < 0 ? low : high;
		*velocity = -*velocity;
	}
}

/* When several touch, the one with the highest index decides. */
static void head_apart(double gap, double *own, double *other, int32_t index, int32_t *decider)
{
	if (gap == 0)
		return;
	*other = copysign(*other, -gap);
	if (index > *decider) {
		*own = copysign(*own, gap);
		*decider = index;
	}
}

void arena_step_classic(struct arena *arena)
{
	buckets_empty(&arena->buckets);
	for (int32_t i = 0; i < arena->count; i++)
		buckets_file(&arena->buckets, i, arena->balls[i].at);
	for (int32_t i = 0; i < arena->count; i++) {
		struct ball *ball = &arena->balls[i];
		int32_t touching[MAX_NEIGHBOURS];
		int32_t x_decider = NO_BALL;
		int32_t y_decider = NO_BALL;

		if (ball != arena->held) {
			classic_axis(&ball->at.x, &ball->velocity.x, ball->radius,
			             arena->size.x - ball->radius);
			classic_axis(&ball->at.y, &ball->velocity.y, ball->radius,
			             arena->size.y - ball->radius);
			buckets_unfile(&arena->buckets, i);
			buckets_file(&arena->buckets, i, arena->balls[i].at);
		}
		for (int n = find_touching(arena, i, touching); n-- > 0;) {
			struct ball *other = &arena->balls[touching[n]];
			struct vec gap = vec_sub(ball->at, other->at);

			head_apart(gap.x, &ball->velocity.x, &other->velocity.x, touching[n],
			           &x_decider);
			head_apart(gap.y, &ball->velocity.y, &other->velocity.y, touching[n],
			           &y_decider);
		}
	}
}

/* A ball past a wall is put against it, with the speed that it had when it got there. */
static void elastic_axis(double *at, double *velocity, double gravity, double low, double high)
{
	*at += *velocity + gravity / 2;
	*velocity += gravity;
	if (*at >= low && *at <= high)
		return;
	double wall = *at < low ? low : high;
	double speed = sqrt(greater(*velocity * *velocity - 2 * gravity * (*at - wall), 0));

	*velocity = *at < low ? speed : -speed;
	*at = wall;
}

/*
 * Only balls that are closing in bounce, so overlapping ones drift apart and cannot stick. They
 * are never pushed apart, which would make energy. A held ball has infinite mass.
 */
static void collide(const struct arena *arena, struct ball *a, struct ball *b)
{
	struct vec apart = vec_sub(a->at, b->at);
	double closing = -vec_dot(vec_sub(a->velocity, b->velocity), apart);
	double a_yield = a == arena->held ? 0 : 1 / (a->radius * a->radius);
	double b_yield = b == arena->held ? 0 : 1 / (b->radius * b->radius);

	if (closing <= 0)
		return;
	double impulse = 2 * closing / (vec_dot(apart, apart) * (a_yield + b_yield));

	a->velocity = vec_add(a->velocity, vec_scale(apart, impulse * a_yield));
	b->velocity = vec_add(b->velocity, vec_scale(apart, -impulse * b_yield));
}

void arena_step_elastic(struct arena *arena)
{
	buckets_empty(&arena->buckets);
	for (int32_t i = 0; i < arena->count; i++) {
		struct ball *ball = &arena->balls[i];
		int32_t touching[MAX_NEIGHBOURS];

		if (ball != arena->held) {
			elastic_axis(&ball->at.x, &ball->velocity.x, 0, ball->radius,
			             arena->size.x - ball->radius);
			elastic_axis(&ball->at.y, &ball->velocity.y, arena->gravity, ball->radius,
			             arena->size.y - ball->radius);
		}
		/* Only those before it are filed yet, so each pair meets once. */
		buckets_file(&arena->buckets, i, arena->balls[i].at);
		for (int n = find_touching(arena, i, touching); n-- > 0;)
			collide(arena, ball, &arena->balls[touching[n]]);
	}
}
