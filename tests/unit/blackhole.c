#include "groups.h"

static const char *const texts[] = {
	NULL, "\033[31m日本語 wide\033[44m and é́ coloured\033[m\ttabs\n\nsecond 🦊 line"};

START_TEST(the_text_is_back_within_600_ticks)
{
	for (int seed = 0; seed < 10; seed++) {
		struct fixture *fixture =
			fixture_open(texts[_i] != NULL ? texts[_i] : fixture_prose(),
		                     "blackhole --seed %d --size 200x50", seed);
		struct grid before = {0};

		grid_copy(&before, fixture_frame(fixture));
		fixture_send(fixture, EVENT_PRESS, 5, 1);
		for (int col = 5; col < 200; col++) {
			fixture_send(fixture, EVENT_MOVE, col, col / 4.0);
			fixture_run(fixture, 1);
		}
		ck_assert(!cell_equal(fixture_frame(fixture)->cells[0], before.cells[0]));
		fixture_send(fixture, EVENT_RELEASE, 0, 0);
		fixture_run(fixture, 600);
		assert_same_grid(fixture_frame(fixture), &before);
		ck_assert_int_eq(engine_rest(&fixture->engine), TICK_NEVER);
		grid_free(&before);
		fixture_close(fixture);
	}
}
END_TEST

/* A rough square of how different two paints look, whatever is under them. */
static int paint_distance(paint a, paint b)
{
	int opacity = paint_opacity(a) - paint_opacity(b);

	return rgb_distance(paint_on(RGB_BLACK, a), paint_on(RGB_BLACK, b)) + opacity * opacity;
}

START_TEST(the_glow_is_a_gold_core_over_a_wider_halo)
{
	struct fixture *fixture =
		fixture_open("x", "blackhole --blackhole-style glow --size 200x50");

	fixture_send(fixture, EVENT_PRESS, 40, 12);
	fixture_frame(fixture);
	ck_assert_int_lt(paint_distance(fixture_paint(fixture, 40, 12), 0xffffbf00), 600);
	/* 64 units out: past the core, and 0.8 * (1 - 64 / 90) of the halo. */
	ck_assert_int_lt(paint_distance(fixture_paint(fixture, 48, 12), 0x3bffd866), 20);
	ck_assert_uint_ne(fixture_paint(fixture, 51, 12), 0);
	ck_assert_uint_eq(fixture_paint(fixture, 52, 12), 0);
	fixture_close(fixture);
}
END_TEST

static int dark_radius(const char *size)
{
	struct fixture *fixture = fixture_open("x", "blackhole --size %s", size);
	int dark = 0;

	fixture_send(fixture, EVENT_PRESS, 40, 12);
	fixture_run(fixture, 30);
	fixture_frame(fixture);
	/* Upwards, as the disc passes in front of its lower half. */
	struct vec at = cell_centre(40, 12);
	struct canvas *canvas = &fixture->engine.scene->canvas;

	while (paint_of_rgba(canvas_read(canvas, at).colour) == paint_with(RGB_BLACK, OPAQUE))
		at.y = cell_centre(40, 12).y - ++dark;
	at.y -= DOT_SIZE;
	ck_assert_int_gt(rgb_luma(paint_of_rgba(canvas_read(canvas, at).colour)), 100);
	fixture_close(fixture);
	return dark;
}

START_TEST(the_horizon_is_dark_in_a_bright_ring_and_grows_with_the_window)
{
	ck_assert_int_le(abs(dark_radius("80x24") - 30), SAMPLE_SIZE);
	ck_assert_int_le(abs(dark_radius("320x96") - 60), SAMPLE_SIZE);
}
END_TEST

START_TEST(captured_characters_ring_the_hole_and_show_through_frost)
{
	struct fixture *fixture =
		fixture_open(NULL, "frost+blackhole --frost-time 0 --frost-brush 4");
	int shown = 0;

	fixture_run(fixture, 60);
	fixture_send(fixture, EVENT_PRESS, 40, 12);
	fixture_run(fixture, 200);
	fixture_frame(fixture);
	for (int cell = 0; cell < 80 * 24; cell++) {
		div_t at = div(cell, 80);

		if (fixture_patch(fixture, at.rem, at.quot).fade == OPAQUE ||
		    fixture_patch(fixture, at.rem, at.quot).letter == 0)
			continue;
		shown++;
		ck_assert_double_eq_tol(
			vec_length(vec_sub(cell_centre(at.rem, at.quot), cell_centre(40, 12))), 80,
			14);
	}
	ck_assert_int_ge(shown, 40);
	fixture_close(fixture);
}
END_TEST

START_TEST(the_last_character_that_is_no_space_shows)
{
	struct fixture *fixture = fixture_open("ab\033[41m \033[m", "blackhole --size 4x2");
	struct scene *scene = fixture->engine.scene;

	engine_draw(&fixture->engine, &fixture->style);
	for (uint32_t home = 3; home-- > 0;)
		canvas_place(&scene->canvas, home, cell_centre(1, 1), 0, 0);
	ck_assert_str_eq(frame_text(engine_fit(&fixture->engine).exact), "ab\n b\n");
	fixture_close(fixture);
}
END_TEST

START_TEST(release_throws_by_up_to_five_on_each_axis)
{
	struct fixture *fixture = fixture_open(fixture_prose(), "blackhole --blackhole-radius 400");
	struct letters *letters = &fixture_world(fixture)->letters;
	static struct vec before[80 * 24];
	double fastest = 0;

	fixture_send(fixture, EVENT_PRESS, 40, 12);
	fixture_run(fixture, 1);
	ck_assert_uint_eq(fixture_held(fixture, 0), COUNT_OF(before));
	for (size_t i = 0; i < COUNT_OF(before); i++)
		before[i] = letters->bodies[i].at;
	fixture_send(fixture, EVENT_RELEASE, 0, 0);
	fixture_run(fixture, 1);
	for (size_t i = 0; i < COUNT_OF(before); i++) {
		struct vec thrown = vec_sub(letters->bodies[i].at,
		                            vec_between(before[i], letters->bodies[i].home, 0.1));

		fastest = greater(fastest, greater(fabs(thrown.x), fabs(thrown.y)));
	}
	ck_assert_uint_eq(fixture_held(fixture, 0), 0);
	ck_assert_double_eq_tol(fastest, 4.99, 0.01);
	fixture_close(fixture);
}
END_TEST

START_TEST(hammering_in_time_with_their_springs_throws_no_letter_out_of_range)
{
	struct fixture *fixture = fixture_open(NULL, "blackhole --size 48x15");
	const struct letters *letters = &fixture_world(fixture)->letters;

	for (int i = 0; i < 300; i++) {
		fixture_send(fixture, EVENT_PRESS, 24, 7);
		fixture_run(fixture, 4 * (_i + 1));
		fixture_send(fixture, EVENT_RELEASE, 0, 0);
		fixture_run(fixture, 4 * (_i + 1));
		BITS_FOR_EACH (cell, letters->awake, letters->area)
			REQUIRE(vec_length(letters->bodies[cell].at) < 1e5, "a letter is lost");
	}
	fixture_run(fixture, 1200);
	ck_assert_uint_eq(letters->awake_count, 0);
	fixture_close(fixture);
}
END_TEST

void add_blackhole_tests(TCase *group)
{
	tcase_add_loop_test(
		group, hammering_in_time_with_their_springs_throws_no_letter_out_of_range, 0, 8);
	ADD_FOR_EACH(group, the_text_is_back_within_600_ticks, texts);
	tcase_add_test(group, the_glow_is_a_gold_core_over_a_wider_halo);
	tcase_add_test(group, the_horizon_is_dark_in_a_bright_ring_and_grows_with_the_window);
	tcase_add_test(group, captured_characters_ring_the_hole_and_show_through_frost);
	tcase_add_test(group, the_last_character_that_is_no_space_shows);
	tcase_add_test(group, release_throws_by_up_to_five_on_each_axis);
}
