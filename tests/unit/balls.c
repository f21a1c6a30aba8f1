#include <string.h>

#include "effects/balls/arena.h"
#include "groups.h"

/* The effect's state begins with its arena. */
static struct arena *arena_of(const struct fixture *fixture)
{
	return fixture->engine.scene->states[0];
}

static const struct {
	const char *words;
	double diameter;
} sizes[] = {{"", 76.8},
             {"--balls-size 0.5", 38.4},
             {"--balls-count 100", 32.296},
             {"--balls-count 100000", 4}};

START_TEST(size_and_speed_follow_the_rules)
{
	struct fixture *fixture = fixture_open(NULL, "balls %s", sizes[_i].words);
	const struct arena *arena = arena_of(fixture);

	ck_assert_int_ge(arena->count, 11);
	for (const struct ball *ball = arena->balls; ball < arena->balls + arena->count; ball++) {
		double speed = fabs(ball->velocity.x);

		REQUIRE(fabs(2 * ball->radius - sizes[_i].diameter) < 0.001, "diameter %f",
		        2 * ball->radius);
		REQUIRE(speed >= 2 && speed <= 6 && speed == floor(speed) &&
		                speed == fabs(ball->velocity.y),
		        "speed %f", speed);
	}
	fixture_close(fixture);
}
END_TEST

static void move_plainly(double *at, double *velocity, double radius, double size)
{
	*at += *velocity;
	if (*velocity > 0 && *at + *velocity + radius >= size) {
		*at = size - radius;
		*velocity = -*velocity;
	} else if (*velocity < 0 && *at + *velocity - radius <= 0) {
		*at = radius;
		*velocity = -*velocity;
	}
}

static void part_plainly(double gap, double *own, double *other)
{
	if (gap != 0) {
		*own = gap > 0 ? fabs(*own) : -fabs(*own);
		*other = gap > 0 ? -fabs(*other) : fabs(*other);
	}
}

/* The classic rules word for word, each ball against every other. */
static int step_plainly(struct ball *balls, int count, struct vec size)
{
	int meetings = 0;

	for (struct ball *ball = balls; ball < balls + count; ball++) {
		move_plainly(&ball->at.x, &ball->velocity.x, ball->radius, size.x);
		move_plainly(&ball->at.y, &ball->velocity.y, ball->radius, size.y);
		for (struct ball *other = balls; other < balls + count; other++) {
			struct vec gap = vec_sub(ball->at, other->at);

			if (other == ball || vec_length(gap) > 2 * ball->radius)
				continue;
			part_plainly(gap.x, &ball->velocity.x, &other->velocity.x);
			part_plainly(gap.y, &ball->velocity.y, &other->velocity.y);
			meetings++;
		}
	}
	return meetings;
}

START_TEST(classic_collisions_follow_the_plain_rules)
{
	enum { COUNT = 60 };
	struct fixture *fixture = fixture_open(NULL, "balls --balls-count %d", COUNT);
	const struct arena *arena = arena_of(fixture);
	struct ball plain[COUNT];
	int meetings = 0;

	memcpy(plain, arena->balls, sizeof plain);
	for (int tick = 0; tick < 2000; tick++) {
		fixture_run(fixture, 1);
		meetings += step_plainly(plain, COUNT, arena->size);
		for (int i = 0; i < COUNT; i++)
			REQUIRE(plain[i].at.x == arena->balls[i].at.x &&
			                plain[i].at.y == arena->balls[i].at.y,
			        "ball %d at tick %d", i, tick);
	}
	ck_assert_int_gt(meetings, 1000);
	fixture_close(fixture);
}
END_TEST

struct totals {
	struct vec momentum;
	double energy;
};

static struct totals totals_of(const struct arena *arena)
{
	struct totals totals = {0};

	for (const struct ball *ball = arena->balls; ball < arena->balls + arena->count; ball++) {
		double mass = ball->radius * ball->radius / 1000;

		totals.momentum = vec_add(totals.momentum, vec_scale(ball->velocity, mass));
		totals.energy += mass * (vec_dot(ball->velocity, ball->velocity) / 2 +
		                         arena->gravity * (arena->size.y - ball->at.y));
	}
	return totals;
}

START_TEST(an_elastic_collision_conserves_momentum_and_energy)
{
	struct random random = {7};

	for (int trial = 0; trial < 200; trial++) {
		struct ball balls[] = {{.at = {900, 1000}, .velocity = {4, 0}},
		                       {.at = {1100, 1000}, .velocity = {-3, 0}}};
		struct arena arena = {.size = {2000, 2000}, .balls = balls, .count = 2};

		balls[0].radius = random_between(&random, 15, 50);
		balls[1].radius = random_between(&random, 15, 50);
		balls[1].at.y += random_between(&random, -25, 25);
		arena_arrange(&arena);
		struct totals before = totals_of(&arena);

		for (int tick = 0; tick < 60; tick++)
			arena_step_elastic(&arena);
		struct totals after = totals_of(&arena);

		ck_assert_double_lt(balls[0].velocity.x, 4);
		ck_assert_double_eq_tol(after.energy, before.energy, 1e-9);
		ck_assert_double_lt(vec_length(vec_sub(after.momentum, before.momentum)), 1e-9);
		buckets_free(&arena.buckets);
	}
}
END_TEST

static void require_inside(const struct arena *arena)
{
	for (const struct ball *ball = arena->balls; ball < arena->balls + arena->count; ball++)
		REQUIRE(ball->at.x >= ball->radius && ball->at.x <= arena->size.x - ball->radius &&
		                ball->at.y >= ball->radius &&
		                ball->at.y <= arena->size.y - ball->radius,
		        "a ball is at %f, %f", ball->at.x, ball->at.y);
}

static const char *const kinds[] = {"", "--balls-physics elastic", "--balls-gravity 0.3"};

START_TEST(no_ball_escapes_or_sticks_in_100000_ticks)
{
	enum { COUNT = 11 };
	struct fixture *fixture = fixture_open(NULL, "balls %s", kinds[_i]);
	const struct arena *arena = arena_of(fixture);
	double energy = totals_of(arena).energy;
	int overlapped[COUNT][COUNT] = {{0}};
	int stayed[COUNT] = {0};
	struct vec stays_at[COUNT] = {{0}};

	for (int tick = 0; tick < 100000; tick++) {
		fixture_run(fixture, 1);
		require_inside(arena);
		for (int a = 0; a < COUNT; a++) {
			const struct ball *ball = &arena->balls[a];

			if (vec_length(vec_sub(ball->at, stays_at[a])) > ball->radius) {
				stays_at[a] = ball->at;
				stayed[a] = 0;
			}
			REQUIRE(++stayed[a] < 2000, "ball %d is stuck at tick %d", a, tick);
			for (int b = 0; b < a; b++) {
				bool touch = vec_length(vec_sub(ball->at, arena->balls[b].at)) <
				             ball->radius + arena->balls[b].radius;

				overlapped[a][b] = touch ? overlapped[a][b] + 1 : 0;
				REQUIRE(overlapped[a][b] < 1000, "balls %d and %d stick at tick %d",
				        a, b, tick);
			}
		}
	}
	ck_assert_double_eq_tol(totals_of(arena).energy / energy, 1, 0.01);
	fixture_close(fixture);
}
END_TEST

START_TEST(balls_stay_on_screen_through_resizes)
{
	struct fixture *fixture = fixture_open(NULL, "balls %s", kinds[_i]);

	for (int size = 1; size < 200; size += 17) {
		fixture_send(fixture, EVENT_RESIZE, 200 - size, size);
		require_inside(arena_of(fixture));
		fixture_run(fixture, 20);
		require_inside(arena_of(fixture));
	}
	fixture_close(fixture);
}
END_TEST

START_TEST(a_ball_can_be_grabbed_and_thrown)
{
	struct fixture *fixture =
		fixture_open(NULL, "balls --balls-count 1 --size 200x50 %s", kinds[_i]);
	struct ball *ball = arena_of(fixture)->balls;

	ball->at = cell_centre(100, 25);
	fixture_send(fixture, EVENT_PRESS, 100, 25);
	fixture_run(fixture, 30);
	ck_assert_double_eq(ball->at.y, cell_centre(100, 25).y);
	for (int step = 1; step <= 30; step++) {
		fixture_send(fixture, EVENT_MOVE, 100 - step, 25 - step / 4.0);
		fixture_run(fixture, 1);
	}
	ck_assert_double_eq(ball->at.x, cell_centre(70, 0).x);
	fixture_send(fixture, EVENT_RELEASE, 0, 0);
	ck_assert_double_eq_tol(ball->velocity.x, _i == 0 ? -6 : -8, 0.1);
	ck_assert_double_eq_tol(ball->velocity.y, _i == 0 ? -6 : -4, 0.1);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_flat_ball_is_a_half_opaque_disc)
{
	struct fixture *fixture = fixture_open(
		NULL, "balls --balls-style flat --balls-count 1 --balls-colors red --size 200x50");
	int samples = 0;

	arena_of(fixture)->balls[0].at = cell_centre(100, 25);
	fixture_frame(fixture);
	for (int y = 1; y < 50 * CELL_HEIGHT; y += SAMPLE_SIZE)
		for (int x = 1; x < 200 * CELL_WIDTH; x += SAMPLE_SIZE)
			samples += !rgba_is_none(
				canvas_read(&fixture->engine.scene->canvas, (struct vec){x, y})
					.colour);
	ck_assert_double_eq_tol(samples, PI * 40 * 40, 25);
	ck_assert_uint_eq(fixture_paint(fixture, 103, 26), 0x80ff0000);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_held_ball_stays_in_the_hand_while_the_wheel_turns)
{
	struct fixture *fixture = fixture_open(NULL, "balls --balls-count 2 --seed %d", _i);
	const struct arena *arena = fixture->engine.scene->states[0];
	struct vec at = arena->balls[_i % 2].at;

	fixture_send(fixture, EVENT_PRESS, at.x / CELL_WIDTH, at.y / CELL_HEIGHT);
	engine_apply(&fixture->engine,
	             &(struct event){.type = EVENT_WHEEL, .steps = _i < 2 ? -4 : 4});
	fixture_run(fixture, 5);
	ck_assert(arena->count != 2 && arena->held != NULL);
	ck_assert_double_lt(vec_length(vec_sub(arena->held->at, at)), CELL_HEIGHT);
	fixture_send(fixture, EVENT_RELEASE, 0, 0);
	fixture_run(fixture, 5);
	for (int32_t i = 0; i < arena->count; i++)
		ck_assert_double_gt(vec_length(arena->balls[i].velocity), 1);
	fixture_close(fixture);
}
END_TEST

void add_balls_tests(TCase *group)
{
	tcase_add_loop_test(group, a_held_ball_stays_in_the_hand_while_the_wheel_turns, 0, 4);
	ADD_FOR_EACH(group, size_and_speed_follow_the_rules, sizes);
	tcase_add_test(group, classic_collisions_follow_the_plain_rules);
	tcase_add_test(group, an_elastic_collision_conserves_momentum_and_energy);
	ADD_FOR_EACH(group, no_ball_escapes_or_sticks_in_100000_ticks, kinds);
	ADD_FOR_EACH(group, balls_stay_on_screen_through_resizes, kinds);
	ADD_FOR_EACH(group, a_ball_can_be_grabbed_and_thrown, kinds);
	tcase_add_test(group, a_flat_ball_is_a_half_opaque_disc);
}
