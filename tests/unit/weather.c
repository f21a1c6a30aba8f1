/* Rain and snow, judged by the dots that they draw. */
#include "effects/rain/lightning.h"
#include "groups.h"

/* With no rings on a floor, every dot belongs to a streak or a splash. */
#define PLAIN_RAIN "rain --rain-style plain "

/* The box around the dots in some rows, in dots. */
struct spread {
	int count, left, right, top, bottom;
	paint ink;
};

static struct spread spread_in(struct fixture *fixture, int first_row, int last_row)
{
	struct spread spread = {.left = INT32_MAX, .top = INT32_MAX};

	engine_draw(&fixture->engine, &fixture->style);
	for (int y = first_row * DOTS_DOWN; y < (last_row + 1) * DOTS_DOWN; y++) {
		for (int x = 0; x < fixture->engine.scene->canvas.cols * DOTS_ACROSS; x++) {
			struct patch patch = fixture_patch(fixture, x / DOTS_ACROSS, y / DOTS_DOWN);

			if (patch.dots & dot_bit(x, y))
				spread = (struct spread){spread.count + 1,
				                         min_int(spread.left, x),
				                         max_int(spread.right, x),
				                         min_int(spread.top, y),
				                         y,
				                         patch.ink};
		}
	}
	return spread;
}

static struct spread spread_of(struct fixture *fixture)
{
	return spread_in(fixture, 0, fixture->engine.scene->canvas.rows - 1);
}

/* Runs until the one particle has gone off the bottom and is whole again near the top. */
static struct spread at_next_start(struct fixture *fixture)
{
	while (spread_of(fixture).count > 0)
		fixture_run(fixture, 1);
	while (spread_of(fixture).count == 0 || spread_of(fixture).top == 0)
		fixture_run(fixture, 1);
	return spread_of(fixture);
}

START_TEST(a_streak_has_the_stated_length_and_speed)
{
	double lengths = 0;
	double speeds = 0;

	for (int seed = 0; seed < 60; seed++) {
		struct fixture *fixture = fixture_open(
			NULL,
			PLAIN_RAIN "--rain-splash off --rain-intensity 1 --size 8x75 --seed %d",
			seed);

		while (spread_of(fixture).bottom < 290)
			fixture_run(fixture, 1);
		while (spread_of(fixture).top > 10 || spread_of(fixture).top == 0)
			fixture_run(fixture, 1);
		struct spread start = spread_of(fixture);

		fixture_run(fixture, 100);
		struct spread end = spread_of(fixture);
		double speed = (end.top - start.top) * DOT_SIZE / 100.0;

		/* H is 300 dots, and a streak may touch one more than its length. */
		ck_assert(start.count >= 15 && start.count <= 26);
		ck_assert(start.left == start.right && end.left == start.left);
		ck_assert(speed >= 4.95 && speed <= 10.05);
		lengths += start.count - 1;
		speeds += speed;
		fixture_close(fixture);
	}
	ck_assert_double_eq_tol(lengths / 60, 20, 1);
	ck_assert_double_eq_tol(speeds / 60, 7.5, 0.5);
}
END_TEST

START_TEST(a_streak_starts_again_at_a_new_place)
{
	struct fixture *fixture =
		fixture_open(NULL, PLAIN_RAIN "--rain-splash off --rain-intensity 1 --size 200x20");
	int first = spread_of(fixture).left;

	for (int top = 0; spread_of(fixture).top >= top; fixture_run(fixture, 1)) {
		top = spread_of(fixture).top;
		ck_assert_int_eq(spread_of(fixture).left, first);
	}
	ck_assert_int_eq(spread_of(fixture).top, 0);
	ck_assert_int_ne(spread_of(fixture).left, first);
	fixture_close(fixture);
}
END_TEST

START_TEST(there_are_two_streaks_for_each_column)
{
	struct fixture *automatic = fixture_open(NULL, "rain --size %dx24", _i ? 2 : 90);
	struct fixture *counted = fixture_open(NULL, "rain --size %dx24 --rain-intensity %d",
	                                       _i ? 2 : 90, _i ? 4 : 180);

	assert_same_grid(fixture_frame(automatic), fixture_frame(counted));
	fixture_close(automatic);
	fixture_close(counted);
}
END_TEST

START_TEST(discrete_rain_is_one_new_grey_streak_a_tick)
{
	struct fixture *fixture = fixture_open(NULL, "rain --rain-mode discrete --size 100x50");
	struct spread last = {0};

	for (int tick = 0; tick < 50; tick++) {
		struct spread now = spread_of(fixture);

		ck_assert(now.left == now.right && now.count == 21 && now.ink == 0xff999999);
		ck_assert(now.left != last.left || now.top != last.top);
		last = now;
		fixture_run(fixture, 1);
	}
	fixture_close(fixture);
}
END_TEST

START_TEST(wind_carries_and_leans_the_rain)
{
	struct fixture *fixture = fixture_open(
		NULL, PLAIN_RAIN "--rain-intensity 1 --rain-wind 4 --rain-speed 2 --size 400x50");
	struct spread before = spread_of(fixture);

	fixture_run(fixture, 10);
	ck_assert_int_eq(spread_of(fixture).left - before.left, 10);
	ck_assert_int_gt(before.right - before.left, before.bottom - before.top);
	fixture_close(fixture);
}
END_TEST

START_TEST(rain_splashes_on_the_text_and_the_floor)
{
	const char *text =
		"\n\n\n\n\n################################################################################";
	struct fixture *plain = fixture_open(text, "rain --rain-intensity 9 --rain-splash off");
	struct fixture *splashing = fixture_open(text, "rain --rain-intensity 9");
	int extra[3] = {0};

	for (int tick = 0; tick < 600; tick++) {
		fixture_run(plain, 1);
		fixture_run(splashing, 1);
		extra[0] += spread_in(splashing, 0, 2).count - spread_in(plain, 0, 2).count;
		extra[1] += spread_in(splashing, 4, 4).count - spread_in(plain, 4, 4).count;
		extra[2] += spread_in(splashing, 23, 23).count > spread_in(plain, 23, 23).count;
	}
	ck_assert_int_eq(extra[0], 0);
	ck_assert_int_gt(extra[1], 50);
	ck_assert_int_gt(extra[2], 20);
	fixture_close(plain);
	fixture_close(splashing);
}
END_TEST

START_TEST(lightning_forks_and_never_flashes_twice_in_a_second)
{
	const struct world world = {.width = 640, .height = 384};
	struct lightning lightning;
	int flashes = 0;

	lightning_init(&lightning, &world, (struct random){3});
	for (int tick = 0, last_flash = -1000; tick < 100000; tick++) {
		double before = lightning_flash(&lightning);

		lightning_step(&lightning, &world);
		if (lightning_flash(&lightning) <= before)
			continue;
		REQUIRE(tick - last_flash >= 60 * FASTEST_PACE, "two flashes by tick %d", tick);
		REQUIRE(lightning.strokes[lightning.count - 1].strength < 1, "no fork");
		last_flash = tick;
		flashes++;
	}
	ck_assert_int_gt(flashes, 200);
}
END_TEST

START_TEST(nearer_flakes_are_larger_brighter_and_faster)
{
	struct spread far = {0};
	struct spread near = {0};
	int slowest = INT32_MAX;
	int fastest = 0;

	for (int seed = 0; seed < 40; seed++) {
		struct fixture *fixture = fixture_open(
			NULL, "snow --snow-settle off --snow-count 1 --size 30x12 --seed %d", seed);
		struct spread start = at_next_start(fixture);

		fixture_run(fixture, 80);
		struct spread end = spread_of(fixture);
		int fallen = end.top - start.top;

		if (end.count > 0 && fallen < slowest) {
			slowest = fallen;
			far = end;
		}
		if (end.count > 0 && fallen > fastest) {
			fastest = fallen;
			near = end;
		}
		fixture_close(fixture);
	}
	ck_assert(slowest >= 7 && slowest <= 9 && fastest >= 24);
	ck_assert_int_gt(near.count, far.count);
	ck_assert_int_gt(paint_opacity(near.ink), paint_opacity(far.ink));
}
END_TEST

static int snowy_cells(struct fixture *fixture, int row)
{
	int count = 0;

	fixture_frame(fixture);
	for (int col = 0; col < 40; col++)
		count += fixture_patch(fixture, col, row).is_surface;
	return count;
}

START_TEST(snow_settles_on_the_text_and_the_floor_and_is_swept_off)
{
	struct fixture *fixture = fixture_open("\n\n\n\n\n########################################",
	                                       "snow --size 40x24");

	fixture_run(fixture, 30000);
	ck_assert_int_eq(snowy_cells(fixture, 4), 40);
	ck_assert_int_eq(snowy_cells(fixture, 22), 40);
	ck_assert_int_eq(snowy_cells(fixture, 3) + snowy_cells(fixture, 18), 0);
	for (int row = 4; row <= 23; row += 19) {
		fixture_send(fixture, EVENT_PRESS, 0, row);
		fixture_send(fixture, EVENT_MOVE, 39, row);
		ck_assert_int_eq(snowy_cells(fixture, row), 0);
	}
	fixture_close(fixture);
}
END_TEST

START_TEST(what_falls_flows_round_the_pointer)
{
	struct fixture *fixture = fixture_open(
		" ", "%s --size 100x24",
		WORDS("rain --rain-splash off", "snow --snow-count 2000", "matrix")[_i]);
	int under = 0;
	int beside = 0;

	for (int tick = 0; tick < 400; tick++) {
		fixture_send(fixture, EVENT_MOVE, 50, 8);
		fixture_run(fixture, 1);
		const struct cell *row = grid_row(fixture_frame(fixture), 9);

		for (int col = 49; tick > 60 && col <= 51; col++) {
			under += row[col].glyph != ' ';
			beside += row[col + 8].glyph != ' ';
		}
	}
	ck_assert_int_eq(under, 0);
	ck_assert_int_gt(beside, 30);
	fixture_close(fixture);
}
END_TEST

void add_weather_tests(TCase *group)
{
	tcase_add_loop_test(group, what_falls_flows_round_the_pointer, 0, 3);
	tcase_add_test(group, a_streak_has_the_stated_length_and_speed);
	tcase_add_test(group, a_streak_starts_again_at_a_new_place);
	tcase_add_loop_test(group, there_are_two_streaks_for_each_column, 0, 2);
	tcase_add_test(group, discrete_rain_is_one_new_grey_streak_a_tick);
	tcase_add_test(group, wind_carries_and_leans_the_rain);
	tcase_add_test(group, rain_splashes_on_the_text_and_the_floor);
	tcase_add_test(group, lightning_forks_and_never_flashes_twice_in_a_second);
	tcase_add_test(group, nearer_flakes_are_larger_brighter_and_faster);
	tcase_add_test(group, snow_settles_on_the_text_and_the_floor_and_is_swept_off);
}
