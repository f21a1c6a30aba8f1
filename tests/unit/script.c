#include <string.h>

#include "groups.h"

static struct fixture *open_script(const char *script)
{
	return fixture_open(fixture_prose(), "--script %s", scratch_file("script", script));
}

static void assert_pointer(struct fixture *fixture, int64_t tick, double col, double row, bool down)
{
	fixture_run(fixture, tick - fixture->engine.tick);
	const struct pointer *pointer = &fixture->engine.scene->world.pointer;

	ck_assert_double_eq_tol(pointer->at.x, cell_centre(col, row).x, 1e-9);
	ck_assert_double_eq_tol(pointer->at.y, cell_centre(col, row).y, 1e-9);
	ck_assert_int_eq(pointer->down, down);
}

START_TEST(the_manuals_script_plays_tick_for_tick)
{
	struct fixture *fixture =
		open_script("size 100x30  # header\nseed 7\n10 press 20 5\n10-70 move 80 20\n"
	                    "90 release\n120 resize 60x20\n150 key Tab\n200 quit\n");

	ck_assert_uint_eq(fixture->engine.seed, 7);
	assert_pointer(fixture, 9, 50, 15, false);
	assert_pointer(fixture, 10, 20, 5, true);
	assert_pointer(fixture, 11, 21, 5.25, true);
	assert_pointer(fixture, 70, 80, 20, true);
	ck_assert_int_eq(engine_rest(&fixture->engine), 0);
	assert_pointer(fixture, 90, 80, 20, false);
	assert_pointer(fixture, 120, 59, 19, false);
	fixture_run(fixture, 79);
	ck_assert_str_eq(fixture->engine.scene->plan->layers[0].effect->name, "balls");
	ck_assert(!fixture->engine.finished);
	fixture_run(fixture, 1);
	ck_assert(fixture->engine.finished);
	fixture_close(fixture);
}
END_TEST

START_TEST(events_may_fall_inside_a_glide)
{
	struct fixture *fixture =
		open_script("0-40 MOVE 0 12\n10 Press\n20 release\n25 press 30 12\n"
	                    "50-90 move 40 12\n60 move 5 5\n95 release 7 7\n");

	assert_pointer(fixture, 10, 30, 12, true);
	assert_pointer(fixture, 20, 20, 12, false);
	assert_pointer(fixture, 30, 20, 12, true);
	assert_pointer(fixture, 40, 0, 12, true);
	assert_pointer(fixture, 90, 5, 5, true);
	assert_pointer(fixture, 95, 7, 7, false);
	fixture_close(fixture);
}
END_TEST

START_TEST(keys_move_the_pointer_and_viewing_keys_do_nothing)
{
	struct fixture *fixture = open_script(
		"0 key Left\n1 key j\n2 key Space\n3 key p\n3 key g\n3 key F5\n3 key M-é\n4 key space\n");

	assert_pointer(fixture, 0, 38, 12, false);
	assert_pointer(fixture, 3, 38, 13, true);
	ck_assert_uint_eq(grid_row(fixture_frame(fixture), 13)[38].glyph, 'X');
	assert_pointer(fixture, 4, 38, 13, false);
	fixture_close(fixture);
}
END_TEST

START_TEST(the_wheel_and_bursts_come_from_verbs_and_keys)
{
	struct fixture *fixture = open_script(
		"1 wheel 3\n2 key ]\n3 wheel -9\n3 key [\n4 burst 5 6\n5 Burst\n5 key Enter\n");

	fixture_run(fixture, 2);
	ck_assert_double_eq_tol(fixture_world(fixture)->amount, 2, 1e-9);
	assert_pointer(fixture, 5, 5, 6, false);
	ck_assert_int_eq(fixture->engine.scene->wheel, -6);
	ck_assert_uint_gt(fixture_world(fixture)->letters.awake_count, 50);
	fixture_close(fixture);
}
END_TEST

static const struct {
	const char *script, *message;
} mistakes[] = {
	{"\n10 pres 1 1", ":2: unknown event 'pres'; did you mean 'press'?"},
	{"10 wheel", "expected 'TICK wheel STEPS'"},
	{"10 wheel 0.5", "not a whole number"},
	{"10 move 1", ":1: expected 'TICK move COL ROW'"},
	{"10 move -1 3", "column: '-1' is out of range"},
	{"10 move 1 nan", "row: 'nan' is not a number"},
	{"10 quit\n11 release", ":2: this event comes after quit"},
	{"10 release\n9 release", ":2: tick 9 comes after tick 10"},
	{"9-3 move 1 1", "rising range"},
	{"3-9 press 1 1", "only move takes a range"},
	{"99999999999 quit", "over the limit"},
	{"1 resize 2000x1", "1x1 to 1000x500"},
	{"1 key Tabb", "did you mean 'Tab'?"},
	{"press 1 1", "the tick is missing"},
	{"1 release\nseed 2", "the header must come before"},
	{"7", "expected a tick and an event"},
	{"\xff\xfe"
         "1",
         "UTF-16"},
};

static bool accept_header(void *context, const char *name, const char *value, struct error *error)
{
	(void)context;
	(void)name;
	(void)value;
	(void)error;
	return true;
}

START_TEST(a_mistake_is_named_with_its_line)
{
	struct script script = {0};
	struct error error;

	ck_assert(!script_load(&script, scratch_file("script", mistakes[_i].script), accept_header,
	                       NULL, &error));
	ck_assert_msg(strstr(error.text, mistakes[_i].message) != NULL, "%s", error.text);
	script_free(&script);
}
END_TEST

void add_script_tests(TCase *group)
{
	tcase_add_test(group, the_manuals_script_plays_tick_for_tick);
	tcase_add_test(group, events_may_fall_inside_a_glide);
	tcase_add_test(group, keys_move_the_pointer_and_viewing_keys_do_nothing);
	tcase_add_test(group, the_wheel_and_bursts_come_from_verbs_and_keys);
	ADD_FOR_EACH(group, a_mistake_is_named_with_its_line, mistakes);
}
