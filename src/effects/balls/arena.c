#include "effects/balls/arena.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

/*
 * Up to MAX_NEIGHBOURS are looked at. Only balls heaped many deep have more, and there a limit
 * keeps the time in proportion to the count.
 */
enum { NO_BALL = -1, MAX_NEIGHBOURS = 48 };

struct vec arena_inside(const struct arena *arena, const struct ball *ball, struct vec at)
{
	return (struct vec){clamp(at.x, ball->radius, arena->size.x - ball->radius),
	                    clamp(at.y, ball->radius, arena->size.y - ball->radius)};
}

void arena_arrange(struct arena *arena)
{
	/* At least a ball's share of the floor, or tiny balls would need millions of buckets. */
	double side = sqrt(arena->size.x * arena->size.y / arena->count) / 2;

	for (int32_t i = 0; i < arena->count; i++) {
		struct ball *ball = &arena->balls[i];

		ball->at = arena_inside(arena, ball, ball->at);
		side = greater(side, 2 * ball->radius);
	}
	arena->buckets_per_unit = 1 / (side * (1 + 1e-9));
	/* With an empty bucket all round, so that every ball's has eight neighbours. */
	arena->across = (int)(arena->size.x / side) + 3;
	arena->down = (int)(arena->size.y / side) + 3;
	arena->buckets = xreallocarray(arena->buckets, (size_t)arena->across * (size_t)arena->down,
	                               sizeof *arena->buckets);
}

void arena_free(struct arena *arena)
{
	free(arena->balls);
	free(arena->buckets);
}

static void file_ball(struct arena *arena, int32_t index)
{
	struct ball *ball = &arena->balls[index];

	ball->bucket = ((int)(ball->at.y * arena->buckets_per_unit) + 1) * arena->across +
	               (int)(ball->at.x * arena->buckets_per_unit) + 1;
	ball->previous = NO_BALL;
	ball->next = arena->buckets[ball->bucket];
	if (ball->next != NO_BALL)
		arena->balls[ball->next].previous = index;
	arena->buckets[ball->bucket] = index;
}

static void unfile_ball(struct arena *arena, int32_t index)
{
	const struct ball *ball = &arena->balls[index];

	if (ball->previous != NO_BALL)
		arena->balls[ball->previous].next = ball->next;
	else
		arena->buckets[ball->bucket] = ball->next;
	if (ball->next != NO_BALL)
		arena->balls[ball->next].previous = ball->previous;
}

static void empty_buckets(struct arena *arena)
{
	memset(arena->buckets, NO_BALL,
	       (size_t)arena->across * (size_t)arena->down * sizeof *arena->buckets);
}

/* Lists the filed balls that touch this one, and returns how many. */
static int find_touching(const struct arena *arena, const struct ball *ball, int32_t *found)
{
	int looked = 0;
	int count = 0;

	for (int down = -1; down <= 1; down++) {
		const int32_t *row =
			arena->buckets + ball->bucket + (ptrdiff_t)down * arena->across;

		for (int across = -1; across <= 1; across++) {
			for (int32_t i = row[across]; i != NO_BALL && looked++ < MAX_NEIGHBOURS;
			     i = arena->balls[i].next) {
				const struct ball *other = &arena->balls[i];
				struct vec apart = vec_sub(ball->at, other->at);
				double reach = ball->radius + other->radius;

				found[count] = i;
				count += (vec_dot(apart, apart) <= reach * reach) & (other != ball);
			}
		}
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
	empty_buckets(arena);
	for (int32_t i = 0; i < arena->count; i++)
		file_ball(arena, i);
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
			unfile_ball(arena, i);
			file_ball(arena, i);
		}
		for (int n = find_touching(arena, ball, touching); n-- > 0;) {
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
	empty_buckets(arena);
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
		file_ball(arena, i);
		for (int n = find_touching(arena, ball, touching); n-- > 0;)
			collide(arena, ball, &arena->balls[touching[n]]);
	}
}
