/* Scenes that start empty, the clock of stages, and scenery. */
#include "effects/list.h"
#include "groups.h"
#include "sim/stages.h"

#define WORDS_OF_TEXT "\n\n\n     a few words\n     on two lines"

static size_t count_absent(const struct fixture *fixture)
{
	const struct letters *letters = &fixture_world(fixture)->letters;
	size_t count = 0;

	BITS_FOR_EACH (cell, letters->absent, letters->area)
		count++;
	return count;
}

static int count_letters(const struct grid *frame)
{
	int count = 0;

	for (size_t i = 0; i < grid_area(frame); i++)
		count += frame->cells[i].glyph >= 'a' && frame->cells[i].glyph <= 'z';
	return count;
}

/* Even runs are over letters, and odd ones over matter. */
START_TEST(the_page_comes_in_by_degrees_from_nothing)
{
	struct fixture *fixture = fixture_open(WORDS_OF_TEXT, "%s --entrance on %s",
	                                       effects[_i / 2]->name, _i % 2 ? "--big" : "");
	const struct world *world = fixture_world(fixture);
	size_t absent = count_absent(fixture);
	int arrivals = 0;

	ck_assert_uint_eq(absent, world->page.count);
	ck_assert_int_eq(count_letters(fixture_frame(fixture)), 0);
	while (world->is_entering) {
		fixture_run(fixture, 1);
		REQUIRE(world->tick < 6 * TICKS_PER_SECOND, "it never ends");
		REQUIRE(count_absent(fixture) <= absent, "a letter has gone again");
		arrivals += count_absent(fixture) < absent;
		absent = count_absent(fixture);
	}
	ck_assert_uint_eq(absent, 0);
	ck_assert_int_ge(arrivals, effects[_i / 2]->entrance_seconds > 0 ? 4 : 1);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_resize_or_new_text_in_the_middle_loses_no_letter)
{
	struct fixture *fixture = fixture_open(
		WORDS_OF_TEXT, "%s --entrance on --fox-size 0.1 --frost-time 3600 --balls-count 1",
		WORDS("blackhole", "fox", "balls")[_i]);

	fixture_run(fixture, 50);
	fixture_send(fixture, EVENT_RESIZE, 50, 30);
	fixture_run(fixture, 20);
	fixture_add_text(fixture, "\n     and more");
	fixture_run(fixture, 6 * TICKS_PER_SECOND);
	ck_assert_uint_eq(count_absent(fixture), 0);
	ck_assert_int_ge(count_letters(fixture_frame(fixture)), _i == 2 ? 15 : 26);
	fixture_close(fixture);
}
END_TEST

static const struct {
	const char *options;
	bool has_entrance;
} occasions[] = {
	{"", false},
	{"-s", true},
	{"--tour", true},
	{"--inline", true},
	{"-s --entrance off", false},
};

START_TEST(only_a_story_has_an_entrance_unasked)
{
	struct fixture *fixture = fixture_open(NULL, "rain -m Hello %s", occasions[_i].options);

	ck_assert_int_eq(count_absent(fixture) > 0, occasions[_i].has_entrance);
	fixture_close(fixture);
}
END_TEST

static const struct stage_length lengths[] = {{1, 0.1}, {0.5, 0.5}};

START_TEST(stages_come_round_in_order_each_for_its_time)
{
	struct world world = {0};
	struct stages stages = stages_make(&world, lengths, COUNT_OF(lengths));

	stages_step(&stages, &world); /* the first tick of the first stage */
	for (int tick = 1; tick <= 200; tick++) {
		ck_assert_int_eq(stages_step(&stages, &world), (tick % 90 == 0 || tick % 90 == 60));
		ck_assert_int_eq(stages.now, tick % 90 >= 60);
		ck_assert_int_eq(stages.round, tick / 90);
	}
	world.is_entering = true;
	stages_step(&stages, &world);
	ck_assert_int_eq(stages.elapsed, 20);
}
END_TEST

START_TEST(in_a_banner_a_stage_takes_at_most_its_share)
{
	struct fixture *fixture = fixture_open(NULL, "rain -m Hi --inline -d 2 --entrance off");
	struct stages stages = stages_make(fixture_world(fixture), lengths, COUNT_OF(lengths));

	ck_assert_int_eq(stages.ticks[0], 12);
	ck_assert_int_eq(stages.ticks[1], 30);
	fixture_close(fixture);
}
END_TEST

static bool has_sky(struct fixture *fixture)
{
	const struct grid *frame = fixture_frame(fixture);
	size_t painted = 0;

	for (size_t i = 0; i < grid_area(frame); i++)
		painted += !cell_equal(frame->cells[i], CELL_EMPTY);
	return 10 * painted > 9 * grid_area(frame);
}

static const struct {
	const char *options;
	bool has_sky;
} settings[] = {
	{"snow", true},
	{"snow --big -m Hi", true},
	{"snow --clock", true},
	{"snow -m Hi", false},
	{"snow -m Hi --scenery on", true},
	{"snow --scenery off", false},
	{"snow --big -m Hi --inline", false},
	{"snow --color 16", false},
	{"snow --scenery on --color none", false},
	{"snow+rain", true},
	{"rain+snow", false},
};

START_TEST(scenery_is_the_first_effects_and_stays_away_from_text)
{
	struct fixture *fixture = fixture_open(NULL, "--color 24bit %s", settings[_i].options);

	ck_assert_int_eq(has_sky(fixture), settings[_i].has_sky);
	fixture_close(fixture);
}
END_TEST

static const char *const scenic[] = {"blackhole", "fox --fox-size 0.1", "frost --frost-time 3600",
                                     "rain --rain-intensity 1", "snow --snow-count 1"};

START_TEST(scenery_hides_no_letter)
{
	struct fixture *fixture =
		fixture_open(WORDS_OF_TEXT, "%s --scenery on --color 256", scenic[_i]);

	assert_same_text(fixture);
	fixture_close(fixture);
}
END_TEST

START_TEST(no_star_stands_between_two_words)
{
	struct fixture *fixture =
		fixture_open("a b c d e f g h i j k l m n o p q r s t u v w x y z",
	                     "blackhole --scenery on --seed %d", _i);
	const struct grid *frame = fixture_frame(fixture);

	for (int col = 1; col < 51; col += 2)
		ck_assert_uint_eq(frame->cells[col].glyph, ' ');
	fixture_close(fixture);
}
END_TEST

/* One of the two draws every few ticks, and the other only at the end. */
START_TEST(kept_scenery_follows_the_theme_the_size_and_the_page)
{
	struct fixture *fixtures[2];

	for (int i = 0; i < 2; i++)
		fixtures[i] = fixture_open(NULL, "%s --clock-format %%S --color 24bit", scenic[_i]);
	for (int change = 0; change < 3; change++) {
		for (int i = 0; i < 2; i++) {
			if (change == 0)
				fixture_key(fixtures[i], KEY_THEME);
			if (change == 1)
				fixture_send(fixtures[i], EVENT_RESIZE, 61, 19);
			fixture_run(fixtures[i], 70);
		}
		fixture_frame(fixtures[0]);
	}
	assert_same_grid(fixture_frame(fixtures[0]), fixture_frame(fixtures[1]));
	fixture_close(fixtures[0]);
	fixture_close(fixtures[1]);
}
END_TEST

void add_entrances_tests(TCase *group)
{
	tcase_add_loop_test(group, the_page_comes_in_by_degrees_from_nothing, 0, 2 * EFFECT_COUNT);
	tcase_add_loop_test(group, a_resize_or_new_text_in_the_middle_loses_no_letter, 0, 3);
	ADD_FOR_EACH(group, only_a_story_has_an_entrance_unasked, occasions);
	tcase_add_test(group, stages_come_round_in_order_each_for_its_time);
	tcase_add_test(group, in_a_banner_a_stage_takes_at_most_its_share);
	ADD_FOR_EACH(group, scenery_is_the_first_effects_and_stays_away_from_text, settings);
	ADD_FOR_EACH(group, scenery_hides_no_letter, scenic);
	tcase_add_loop_test(group, no_star_stands_between_two_words, 0, 8);
	ADD_FOR_EACH(group, kept_scenery_follows_the_theme_the_size_and_the_page, scenic);
}
