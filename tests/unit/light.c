/* What the six originals add to their plain looks. */
#include <string.h>

#include "effects/balls/arena.h"
#include "groups.h"

static rgba light_at(struct fixture *fixture, struct vec at)
{
	return canvas_read(&fixture->engine.scene->canvas, at).colour;
}

static int luma_at(struct fixture *fixture, struct vec at)
{
	return rgb_luma(
		paint_over(paint_with(RGB_BLACK, OPAQUE), paint_of_rgba(light_at(fixture, at))) &
		RGB_WHITE);
}

static int count_dots(struct fixture *fixture)
{
	const struct canvas *canvas = &fixture->engine.scene->canvas;
	int count = 0;

	fixture_frame(fixture);
	for (int row = 0; row < canvas->rows; row++)
		for (int col = 0; col < canvas->cols; col++)
			count += bits_count(fixture_patch(fixture, col, row).dots);
	return count;
}

/* Its radius is 80. */
static struct fixture *one_ball(const char *text, const char *options, struct vec at)
{
	struct fixture *fixture = fixture_open(
		text,
		"balls --balls-count 1 --balls-colors red --balls-size 2.083 --color 24bit %s",
		options);
	struct arena *arena = fixture->engine.scene->states[0];

	arena->balls[0].at = at;
	fixture_frame(fixture);
	return fixture;
}

START_TEST(glass_has_a_bright_rim_a_white_highlight_and_a_halo)
{
	struct fixture *fixture = one_ball(" ", "", (struct vec){320, 192});
	float middle = light_at(fixture, (struct vec){320, 180})[RED];

	ck_assert_float_gt(light_at(fixture, (struct vec){243, 192})[RED], 1.5F * middle);
	ck_assert_float_gt(light_at(fixture, (struct vec){290, 156})[GREEN], 2 * middle);
	ck_assert_float_gt(light_at(fixture, (struct vec){225, 192})[RED], 0);
	ck_assert(rgba_is_none(light_at(fixture, (struct vec){150, 192})));
	fixture_close(fixture);
}
END_TEST

/* The bar is two cells wide, so its side is 8 from the ball's centre. */
START_TEST(glass_magnifies_matter)
{
	char text[24 * 48] = "";

	for (size_t row = 0, length = 0; row < 23; row++)
		length += (size_t)snprintf(text + length, sizeof text - length, "%39s██\n", "");
	struct fixture *fixture = one_ball(text, "--text-colors white", (struct vec){320, 192});

	ck_assert_float_gt(light_at(fixture, (struct vec){311, 193})[GREEN], 0.05F);
	ck_assert_float_lt(light_at(fixture, (struct vec){303, 193})[GREEN], 0.02F);
	ck_assert_float_lt(light_at(fixture, (struct vec){311, 20})[GREEN], 0.02F);
	fixture_close(fixture);
}
END_TEST

START_TEST(one_side_of_the_disc_is_the_brighter_and_the_middle_is_black)
{
	struct fixture *fixture = fixture_open(" ", "blackhole --color 24bit --size 160x48");
	struct vec centre = cell_centre(80, 24);
	int sides[2] = {0};

	fixture_send(fixture, EVENT_PRESS, 80, 24);
	fixture_run(fixture, 120);
	fixture_frame(fixture);
	for (int y = -150; y <= 150; y += 6)
		for (int x = -300; x <= 300; x += 8)
			sides[x > 0] += luma_at(fixture, vec_add(centre, (struct vec){x, y}));
	ck_assert_int_gt(10 * sides[0], 11 * sides[1]);
	ck_assert_int_lt(luma_at(fixture, vec_sub(centre, (struct vec){0, 16})), 8);
	fixture_close(fixture);
}
END_TEST

static bool has_changed(struct fixture *fixture, struct grid *before)
{
	const struct grid *frame = fixture_frame(fixture);
	bool differs =
		memcmp(frame->cells, before->cells, grid_area(frame) * sizeof *frame->cells) != 0;

	grid_copy(before, frame);
	return differs;
}

START_TEST(the_fox_blinks_now_and_then_and_rests_between)
{
	struct fixture *fixture = fixture_open(NULL, "fox --fox-drift off --size 160x48");
	struct grid before = {0};
	int blinks = 0;

	grid_copy(&before, fixture_frame(fixture));
	for (int tick = 0, last = -100; tick < 15 * TICKS_PER_SECOND; tick++) {
		bool rests = engine_rest(&fixture->engine) > 0;

		fixture_run(fixture, 1);
		if (has_changed(fixture, &before)) {
			REQUIRE(!rests, "it moved in its rest, at tick %d", tick);
			blinks += tick - last > 30;
			last = tick;
		}
	}
	ck_assert(blinks >= 2 && blinks <= 7);
	grid_free(&before);
	fixture_close(fixture);
}
END_TEST

START_TEST(the_fox_bows_at_a_click_unless_it_is_solid)
{
	struct fixture *fixture = fixture_open(
		NULL, "fox --fox-follow off --fox-drift off --fox-style %s", _i ? "solid" : "auto");
	struct grid still = {0};

	grid_copy(&still, fixture_frame(fixture));
	fixture_send(fixture, EVENT_PRESS, 3, 3);
	fixture_run(fixture, 15);
	ck_assert_int_eq(memcmp(fixture_frame(fixture)->cells, still.cells,
	                        grid_area(&still) * sizeof *still.cells) != 0,
	                 !_i);
	fixture_run(fixture, 60);
	assert_same_grid(fixture_frame(fixture), &still);
	grid_free(&still);
	fixture_close(fixture);
}
END_TEST

static const char *const short_texts[] = {
	"one line at the top, which is as wide as most of the screen is, or nearly so\nand another",
	"a\nnarrow\ncolumn\n\n\n\n\n\n\n\n\nthat is quite a few words\n\n\n\n\n\n\n\n\n\ntall",
	"\n\n\n\n\n\n\n\n\n\n\n                                   in the middle"};

START_TEST(the_fox_keeps_clear_of_a_short_text)
{
	struct fixture *fixture = fixture_open(short_texts[_i], "fox");

	for (int place = 0; place < 4; place++) {
		fixture_send(fixture, EVENT_MOVE, place % 2 * 79, place < 2 ? 0 : 23);
		fixture_run(fixture, 60);
		assert_same_text(fixture);
	}
	fixture_close(fixture);
}
END_TEST

START_TEST(ferns_grow_unless_the_frost_is_plain)
{
	struct fixture *fixture =
		fixture_open(" ", "frost --frost-time 2 --frost-style %s", _i ? "plain" : "glass");

	fixture_run(fixture, 150);
	int early = count_dots(fixture);

	fixture_run(fixture, 600);
	ck_assert(_i ? count_dots(fixture) == 0 : count_dots(fixture) > early + 200);
	fixture_close(fixture);
}
END_TEST

START_TEST(the_pages_light_glows_through_frost)
{
	struct fixture *fixture = fixture_open(
		NULL,
		"frost --big -m H --frost-time 0.1 --text-colors red --scenery off --color 24bit");
	struct vec near = cell_centre(fixture_world(fixture)->page.box.first_col - 1, 12);

	fixture_run(fixture, 200);
	fixture_frame(fixture);
	rgba beside = light_at(fixture, near);
	rgba away = light_at(fixture, cell_centre(8, 12));

	ck_assert_float_gt(beside[RED] / beside[BLUE], 1.5F * away[RED] / away[BLUE]);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_wet_floor_mirrors_the_page)
{
	struct fixture *fixture = fixture_open(
		NULL,
		"rain --big -m I --rain-intensity 1 --text-colors red --color 24bit --size 120x40");
	struct cell_box box = fixture_world(fixture)->page.box;

	fixture_frame(fixture);
	ck_assert_float_gt(light_at(fixture, cell_centre(59.5, box.last_row + 3))[RED],
	                   1.5F * light_at(fixture, cell_centre(59.5, box.first_row - 3))[RED]);
	fixture_close(fixture);
}
END_TEST

START_TEST(streaks_catch_the_colour_of_the_page)
{
	struct fixture *fixture = fixture_open(
		NULL,
		"rain --big -m HHH --text-colors red --color 24bit --rain-splash off --scenery off --rain-style %s",
		_i ? "plain" : "lit");
	int reddened = 0;

	fixture_frame(fixture);
	for (int row = 0; row < 24; row++) {
		for (int col = 0; col < 80; col++) {
			struct patch patch = fixture_patch(fixture, col, row);

			reddened +=
				patch.dots != 0 && rgb_red(patch.ink) > rgb_blue(patch.ink) + 20;
		}
	}
	ck_assert(_i ? reddened == 0 : reddened > 20);
	fixture_close(fixture);
}
END_TEST

/* Red has no green, so any that shows on the bar of the T is snow. */
START_TEST(a_cap_of_snow_grows_thick_and_slides_off)
{
	struct fixture *fixture =
		fixture_open(NULL, "snow --big -m T --text-colors red --scenery off --color 24bit");
	struct cell_box box = fixture_world(fixture)->page.box;
	int most = 0;
	bool has_slid = false;

	for (int second = 0; second < 120 && !has_slid; second++) {
		int cap = 0;

		fixture_run(fixture, TICKS_PER_SECOND);
		fixture_frame(fixture);
		for (int y = (box.first_row - 2) * CELL_HEIGHT;
		     y < (box.first_row + 1) * CELL_HEIGHT; y += 2)
			for (int col = box.first_col; col <= box.last_col; col++)
				cap += light_at(fixture, (struct vec){cell_centre(col, 0).x,
				                                      y})[GREEN] > 0.4F;
		most = max_int(most, cap);
		has_slid = most > 3 * (box.last_col - box.first_col) && 10 * cap < 8 * most;
	}
	ck_assert(has_slid);
	fixture_close(fixture);
}
END_TEST

void add_light_tests(TCase *group)
{
	tcase_add_test(group, glass_has_a_bright_rim_a_white_highlight_and_a_halo);
	tcase_add_test(group, glass_magnifies_matter);
	tcase_add_test(group, one_side_of_the_disc_is_the_brighter_and_the_middle_is_black);
	tcase_add_test(group, the_fox_blinks_now_and_then_and_rests_between);
	tcase_add_loop_test(group, the_fox_bows_at_a_click_unless_it_is_solid, 0, 2);
	ADD_FOR_EACH(group, the_fox_keeps_clear_of_a_short_text, short_texts);
	tcase_add_loop_test(group, ferns_grow_unless_the_frost_is_plain, 0, 2);
	tcase_add_test(group, the_pages_light_glows_through_frost);
	tcase_add_test(group, a_wet_floor_mirrors_the_page);
	tcase_add_loop_test(group, streaks_catch_the_colour_of_the_page, 0, 2);
	tcase_add_test(group, a_cap_of_snow_grows_thick_and_slides_off);
}
