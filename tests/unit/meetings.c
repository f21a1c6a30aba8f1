/* Stacked effects share one world. */
#include "effects/balls/arena.h"
#include "effects/frost/pane.h"
#include "groups.h"

#define BANNER                                                                                     \
	"\n\n\n\n\n\n\n\n          ############################################################"

static int count_in(struct fixture *fixture, int first_row, int last_row, bool surfaces)
{
	int count = 0;

	fixture_frame(fixture);
	for (int cell = first_row * 80; cell < (last_row + 1) * 80; cell++) {
		struct patch patch = fixture_patch(fixture, cell % 80, cell / 80);

		count += surfaces ? patch.is_surface : bits_count(patch.dots);
	}
	return count;
}

static const char *const falling[] = {"rain --rain-splash off",
                                      "snow --snow-settle off --snow-speed 3",
                                      "fireworks --fireworks-rate 10"};

START_TEST(the_hole_swallows_streaks_flakes_and_sparks)
{
	int dots[2] = {0};

	for (int open = 0; open <= 1; open++) {
		struct fixture *fixture =
			fixture_open(" ", "blackhole+%s --blackhole-radius 300", falling[_i]);

		if (open)
			fixture_send(fixture, EVENT_PRESS, 40, 8);
		fixture_run(fixture, 200);
		for (int tick = 0; tick < 100; tick++) {
			fixture_run(fixture, 1);
			dots[open] += count_in(fixture, 10, 15, false);
		}
		fixture_close(fixture);
	}
	REQUIRE(2 * dots[true] < dots[false], "%s: %d dots with the hole, and %d without",
	        falling[_i], dots[true], dots[false]);
}
END_TEST

START_TEST(the_hole_swallows_balls_and_gives_them_back)
{
	struct fixture *fixture =
		fixture_open(" ", "balls+blackhole --balls-style flat --blackhole-radius 200");
	const struct arena *arena = fixture->engine.scene->states[0];

	fixture_send(fixture, EVENT_PRESS, 40, 12);
	fixture_run(fixture, 400);
	for (int32_t i = 0; i < arena->count; i++)
		ck_assert_double_eq(arena->balls[i].swallowed, 1);
	fixture_send(fixture, EVENT_RELEASE, 0, 0);
	fixture_run(fixture, 60);
	ck_assert_int_gt(count_in(fixture, 0, 23, true), 300);
	fixture_close(fixture);
}
END_TEST

START_TEST(the_hole_takes_letters_from_any_other_effect)
{
	struct fixture *fixture = fixture_open(BANNER, "%s+blackhole --blackhole-radius 700",
	                                       WORDS("cloth", "sand", "flock", "matrix")[_i]);

	fixture_run(fixture, 200);
	ck_assert_uint_gt(fixture_held(fixture, 0), 0);
	fixture_send(fixture, EVENT_PRESS, 40, 12);
	fixture_run(fixture, 5);
	ck_assert(fixture_held(fixture, 0) == 0 && fixture_held(fixture, 1) == 70);
	fixture_close(fixture);
}
END_TEST

START_TEST(snow_falls_when_its_letters_leave_and_lies_on_them_where_they_are)
{
	struct fixture *fixture = fixture_open(BANNER, "snow+fox --fox-size 0.1");
	struct letters *letters = &fixture_world(fixture)->letters;

	fixture_run(fixture, 6000);
	ck_assert_int_gt(count_in(fixture, 7, 7, true), 50);
	letters->holder = 1;
	for (size_t cell = 8 * 80; cell < 8 * 80 + 70; cell++)
		letters_take(letters, cell, GRIP_FIRM)->at.y -= 4 * CELL_HEIGHT;
	fixture_run(fixture, 2);
	ck_assert_int_eq(count_in(fixture, 7, 7, true), 0);
	ck_assert_int_gt(count_in(fixture, 7, 7, false), 50);
	fixture_run(fixture, 6000);
	ck_assert(count_in(fixture, 3, 3, true) > 50 && count_in(fixture, 7, 7, true) == 0);
	fixture_close(fixture);
}
END_TEST

START_TEST(rain_and_balls_ring_the_water)
{
	struct fixture *fixture = fixture_open(fixture_prose(), "water+%s --water-drops 0",
	                                       WORDS("fox --fox-size 0.1", "rain", "balls")[_i]);
	size_t bent = 0;

	for (int tick = 0; tick < 300; tick++) {
		fixture_run(fixture, 1);
		bent += fixture_held(fixture, 0);
	}
	ck_assert_int_eq(bent > 0, _i > 0);
	fixture_close(fixture);
}
END_TEST

START_TEST(rain_stops_a_fire)
{
	struct fixture *fixture = fixture_open(
		fixture_prose(), "fire%s --fire-height 0 --fire-regrow 1h", _i ? "+rain" : "");

	fixture_send(fixture, EVENT_BURST, 40, 12);
	fixture_run(fixture, 1200);
	if (_i)
		ck_assert_uint_lt(fixture_held(fixture, 0), 200);
	else
		ck_assert_uint_gt(fixture_held(fixture, 0), 1200);
	fixture_close(fixture);
}
END_TEST

START_TEST(fire_melts_frost_and_snow)
{
	struct fixture *frosty = fixture_open(" ", "frost+fire --frost-time 0");
	struct fixture *snowy = fixture_open(" ", "snow+fire");
	const struct pane *pane = *(struct pane **)frosty->engine.scene->states[0];

	fixture_run(frosty, 200);
	ck_assert_int_eq(pane_opacity(pane, 23 * 80 + 40, 0), 0);
	ck_assert_int_gt(pane_opacity(pane, 40, 0), 150);
	fixture_run(snowy, 3000);
	ck_assert_int_eq(count_in(snowy, 23, 23, true), 0);
	fixture_close(frosty);
	fixture_close(snowy);
}
END_TEST

START_TEST(balls_knock_letters_loose_only_if_asked)
{
	struct fixture *fixture = fixture_open(BANNER, "balls --balls-hit %s", _i ? "on" : "off");

	fixture_run(fixture, 60);
	ck_assert_int_eq(fixture_world(fixture)->letters.awake_count > 10, _i);
	fixture_close(fixture);
}
END_TEST

START_TEST(the_cloths_breeze_leans_the_rain)
{
	struct fixture *fixture = fixture_open(
		" ",
		"cloth+rain --rain-intensity 1 --rain-splash off --rain-speed 0.5 --size 80x60");
	int columns[2] = {0};

	for (size_t i = 0; i < COUNT_OF(columns); i++, fixture_run(fixture, 150)) {
		fixture_frame(fixture);
		for (int col = 0; col < 80; col++)
			for (int row = 0, seen = 0; row < 60 && !seen; row++)
				columns[i] += seen = fixture_patch(fixture, col, row).dots != 0;
	}
	ck_assert(columns[0] == 1 && columns[1] > 3);
	fixture_close(fixture);
}
END_TEST

void add_meetings_tests(TCase *group)
{
	ADD_FOR_EACH(group, the_hole_swallows_streaks_flakes_and_sparks, falling);
	tcase_add_test(group, the_hole_swallows_balls_and_gives_them_back);
	tcase_add_loop_test(group, the_hole_takes_letters_from_any_other_effect, 0, 4);
	tcase_add_test(group, snow_falls_when_its_letters_leave_and_lies_on_them_where_they_are);
	tcase_add_loop_test(group, rain_and_balls_ring_the_water, 0, 3);
	tcase_add_loop_test(group, rain_stops_a_fire, 0, 2);
	tcase_add_test(group, fire_melts_frost_and_snow);
	tcase_add_loop_test(group, balls_knock_letters_loose_only_if_asked, 0, 2);
	tcase_add_test(group, the_cloths_breeze_leans_the_rain);
}
