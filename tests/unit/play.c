/* The rules of sand, fire, water, cloth, flock, fireworks and matrix. */
#include "effects/cloth/weave.h"
#include "groups.h"

static const char *const cycling[] = {"sand",  "fire",      "water", "cloth",
                                      "flock", "fireworks", "matrix"};

static bool is_readable(struct fixture *fixture)
{
	const struct grid *page = &fixture_world(fixture)->page.grid;
	const struct grid *frame = fixture_frame(fixture);
	size_t wrong = 0;

	for (int cell = 0; cell < page->cols * page->rows; cell++)
		wrong += page->cells[cell].glyph != ' ' &&
		         (frame->cells[cell].glyph != page->cells[cell].glyph ||
		          fixture_patch(fixture, cell % page->cols, cell / page->cols).fade > 0);
	return wrong <= grid_area(page) / 200; /* a spark may hide one */
}

START_TEST(left_alone_it_stirs_the_text_and_leaves_it_readable_again)
{
	struct fixture *fixture = fixture_open(fixture_prose(), "%s --size 60x18", cycling[_i]);
	int changes = 0;
	bool was_readable = true;

	for (int tick = 0; tick < 3600 && changes < 3; tick += 10) {
		fixture_run(fixture, 10);
		changes += is_readable(fixture) != was_readable;
		was_readable = changes % 2 == 0;
	}
	ck_assert_int_eq(changes, 3);
	fixture_close(fixture);
}
END_TEST

START_TEST(sand_crumbles_from_below_keeps_its_count_and_settles_in_a_slope)
{
	struct fixture *fixture = fixture_open(
		"abcdefghij klmnopqrst\nABCDEFGHIJ KLMNOPQRST\n0123456789 0123456789\n!!!!!!!!!! ??????????",
		"sand --sand-stay 1h --size 30x20");
	struct letters *letters = &fixture_world(fixture)->letters;
	int heights[30] = {0};
	int shown = 0;

	while (fixture_held(fixture, 0) < 10)
		fixture_run(fixture, 1);
	ck_assert_uint_eq(bits_next(letters->awake, 0, 60), 60);
	fixture_run(fixture, 900);
	ck_assert_int_gt(engine_rest(&fixture->engine), 1000);
	const struct grid *frame = fixture_frame(fixture);

	for (int cell = 30 * 20; cell-- > 0;) {
		if (frame->cells[cell].glyph <= ' ' || frame->cells[cell].glyph > '~')
			continue;
		ck_assert_int_eq(19 - cell / 30, heights[cell % 30]++);
		shown++;
	}
	ck_assert_int_eq(shown, 80);
	for (int col = 1; col < 30; col++)
		ck_assert_int_le(abs(heights[col] - heights[col - 1]), 1);
	fixture_close(fixture);
}
END_TEST

START_TEST(sand_can_be_dug_up_and_thrown)
{
	struct fixture *fixture =
		fixture_open(fixture_prose(), "sand --sand-time 1 --sand-stay 1h");
	struct letters *letters = &fixture_world(fixture)->letters;
	int thrown = 0;

	fixture_run(fixture, 600);
	fixture_send(fixture, EVENT_PRESS, 10, 22);
	for (int step = 0; step < 20; step++) {
		fixture_send(fixture, EVENT_MOVE, 10 + step, 22 - 0.8 * step);
		fixture_run(fixture, 1);
	}
	fixture_send(fixture, EVENT_RELEASE, 0, 0);
	fixture_run(fixture, 12);
	BITS_FOR_EACH (cell, letters->awake, letters->area)
		thrown += letters->bodies[cell].at.x > 30 * CELL_WIDTH &&
		          letters->bodies[cell].at.y < 8 * CELL_HEIGHT;
	ck_assert_int_gt(thrown, 30);
	fixture_close(fixture);
}
END_TEST

START_TEST(fire_spreads_only_to_neighbours)
{
	struct fixture *fixture = fixture_open(
		"\n\nlit lit lit lit lit lit\nlit lit lit lit lit lit\n\nsafe safe safe safe safe",
		"fire --fire-height 0 --fire-spread 5 --fire-regrow 1h --size 40x12");
	const struct letters *letters = &fixture_world(fixture)->letters;
	int reached = 1;

	fixture_send(fixture, EVENT_PRESS, 0, 3);
	fixture_run(fixture, 2);
	fixture_send(fixture, EVENT_RELEASE, 0, 0);
	for (int tick = 0; tick < 900; tick++) {
		int before = reached;

		fixture_run(fixture, 1);
		BITS_FOR_EACH (cell, letters->awake, letters->area) {
			REQUIRE(cell / 40 <= 3, "it crossed a blank line");
			reached = max_int(reached, (int)cell % 40);
		}
		REQUIRE(reached <= before + 1, "it jumped to column %d", reached);
	}
	ck_assert_int_eq(reached, 22);
	ck_assert_ptr_null(strstr(frame_text(fixture_frame(fixture)), "lit lit"));
	fixture_close(fixture);
}
END_TEST

/* The tick at which a ripple next shows in a column of a canal that is one row deep. */
static int ripple_reaches(struct fixture *fixture, int col, paint still)
{
	do {
		fixture_run(fixture, 1);
		fixture_frame(fixture);
		REQUIRE(fixture->engine.tick < 2000, "no ripple came");
	} while (abs(paint_opacity(fixture_paint(fixture, col, 0)) - paint_opacity(still)) < 25);
	return (int)fixture->engine.tick;
}

START_TEST(a_wave_travels_at_its_speed_and_reflects)
{
	double speed = _i ? 4 : 2;
	struct fixture *fixture = fixture_open(
		" ", "water --water-drops 0 --water-damping 0 --water-speed %g --size 100x1",
		speed);

	fixture_frame(fixture);
	paint near = fixture_paint(fixture, 20, 0);
	paint far = fixture_paint(fixture, 60, 0);

	fixture_send(fixture, EVENT_PRESS, 0, 0);
	int first = ripple_reaches(fixture, 20, near);
	int second = ripple_reaches(fixture, 60, far);

	fixture_run(fixture, (int64_t)(45 * CELL_WIDTH / speed));
	int back = ripple_reaches(fixture, 60, far);

	ck_assert_double_eq_tol(40.0 * CELL_WIDTH / (second - first) / speed, 1, 0.08);
	ck_assert_double_eq_tol(79.0 * CELL_WIDTH / (back - second) / speed, 1, 0.08);
	fixture_close(fixture);
}
END_TEST

/* The effect's state begins with its weave. */
static double longest_thread(const struct fixture *fixture)
{
	const struct weave *weave = fixture->engine.scene->states[0];
	double longest = 0;

	for (const struct knot *knot = weave->knots; knot < weave_knot(weave, 0, weave->down - 1);
	     knot++)
		if (!knot->torn[THREAD_DOWN])
			longest = greater(longest,
			                  vec_length(vec_sub(knot[weave->across].at, knot->at)) /
			                          weave->mesh.y);
	return longest;
}

START_TEST(cloth_holds_its_length_until_torn_and_then_mends)
{
	struct fixture *fixture = fixture_open(NULL, "cloth --cloth-breeze %d", 3 * _i);
	const struct weave *weave = fixture->engine.scene->states[0];

	for (int tick = 0; tick < 600; tick++) {
		fixture_run(fixture, 1);
		REQUIRE(longest_thread(fixture) < 1.06, "a thread is %f of its length",
		        longest_thread(fixture));
	}
	fixture_send(fixture, EVENT_PRESS, 40, 10);
	for (int row = 10; row < 24; row++) {
		ck_assert(row > 11 || weave->torn_count == 0);
		fixture_send(fixture, EVENT_MOVE, 40, row);
		fixture_run(fixture, 3);
	}
	ck_assert_int_gt(weave->torn_count, 0);
	fixture_send(fixture, EVENT_RELEASE, 0, 0);
	fixture_run(fixture, 400);
	ck_assert_int_eq(weave->torn_count, 0);
	fixture_close(fixture);
}
END_TEST

static double flock_distance(struct fixture *fixture, enum event_type type, int ticks)
{
	const struct letters *letters = &fixture_world(fixture)->letters;
	double nearest = 0;

	for (int tick = 0; tick < ticks; tick++) {
		double least = INFINITY;

		fixture_send(fixture, tick == 0 ? type : EVENT_MOVE, 40, 12);
		fixture_run(fixture, 1);
		BITS_FOR_EACH (cell, letters->awake, letters->area)
			least = lesser(least, vec_length(vec_sub(letters->bodies[cell].at,
			                                         cell_centre(40, 12))));
		nearest += least / ticks;
	}
	return nearest;
}

START_TEST(words_fly_whole_shun_the_hawk_come_to_the_lure_and_land)
{
	struct fixture *fixture =
		fixture_open("alpha bravo charlie delta echo foxtrot", "flock --flock-time 30");
	const struct letter *bodies = fixture_world(fixture)->letters.bodies;

	fixture_run(fixture, 300);
	ck_assert_double_gt(vec_length(vec_sub(bodies[6].at, bodies[6].home)), 50);
	for (int place = 1; place < 5; place++)
		ck_assert_double_eq_tol(bodies[6 + place].at.x - bodies[6].at.x, place * CELL_WIDTH,
		                        1e-6);
	double from_hawk = flock_distance(fixture, EVENT_MOVE, 600);

	ck_assert_double_gt(from_hawk, 1.5 * flock_distance(fixture, EVENT_PRESS, 600));
	fixture_send(fixture, EVENT_RELEASE, 0, 0);
	fixture_run(fixture, 850);
	assert_same_text(fixture);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_rocket_carries_letters_to_the_pointer_and_they_drift_home)
{
	struct fixture *fixture = fixture_open(fixture_prose(), "fireworks --fireworks-rate 0");
	const struct letters *letters = &fixture_world(fixture)->letters;
	struct vec middle = {0, 0};

	fixture_send(fixture, EVENT_PRESS, 60, 6);
	fixture_send(fixture, EVENT_RELEASE, 0, 0);
	fixture_run(fixture, 60);
	ck_assert_uint_ge(fixture_held(fixture, 0), 10);
	BITS_FOR_EACH (cell, letters->awake, letters->area)
		middle = vec_add(middle, vec_scale(letters->bodies[cell].at,
		                                   1.0 / (double)letters->awake_count));
	ck_assert_double_lt(vec_length(vec_sub(middle, cell_centre(60, 6))), 30);
	fixture_run(fixture, 300);
	assert_same_text(fixture);
	fixture_close(fixture);
}
END_TEST

START_TEST(the_matrix_decodes_letter_by_letter_and_keeps_what_it_has_decoded)
{
	struct fixture *fixture = fixture_open(fixture_prose(), "matrix");
	size_t hidden = fixture_held(fixture, 0);

	ck_assert_uint_gt(hidden, 1400);
	for (int tick = 0; tick < 545; tick++) {
		fixture_run(fixture, 1);
		REQUIRE(fixture_held(fixture, 0) <= hidden &&
		                hidden - fixture_held(fixture, 0) < 60,
		        "at tick %d", tick);
		hidden = fixture_held(fixture, 0);
	}
	assert_same_text(fixture);
	fixture_close(fixture);
}
END_TEST

void add_play_tests(TCase *group)
{
	ADD_FOR_EACH(group, left_alone_it_stirs_the_text_and_leaves_it_readable_again, cycling);
	tcase_add_test(group, sand_crumbles_from_below_keeps_its_count_and_settles_in_a_slope);
	tcase_add_test(group, sand_can_be_dug_up_and_thrown);
	tcase_add_test(group, fire_spreads_only_to_neighbours);
	tcase_add_loop_test(group, a_wave_travels_at_its_speed_and_reflects, 0, 2);
	tcase_add_loop_test(group, cloth_holds_its_length_until_torn_and_then_mends, 0, 2);
	tcase_add_test(group, words_fly_whole_shun_the_hawk_come_to_the_lure_and_land);
	tcase_add_test(group, a_rocket_carries_letters_to_the_pointer_and_they_drift_home);
	tcase_add_test(group, the_matrix_decodes_letter_by_letter_and_keeps_what_it_has_decoded);
}
