/* Letters as bodies. */
#include "effects/list.h"
#include "groups.h"

START_TEST(a_letter_goes_only_to_a_stronger_grip)
{
	struct fixture *fixture = fixture_open("ab", "fox+balls");
	struct letters *letters = &fixture_world(fixture)->letters;

	letters->holder = 0;
	ck_assert_ptr_null(letters_take(letters, 2, GRIP_TOTAL));
	ck_assert_ptr_nonnull(letters_take(letters, 0, GRIP_LOOSE));
	letters->holder = 1;
	ck_assert_ptr_null(letters_take(letters, 0, GRIP_LOOSE));
	struct letter *letter = letters_take(letters, 0, GRIP_FIRM);

	ck_assert(fixture_held(fixture, 0) == 0 && fixture_held(fixture, 1) == 1);
	letters_drop(letters, letter);
	ck_assert_ptr_null(letters_take(letters, 0, GRIP_FIRM));
	ck_assert_ptr_eq(letters_take(letters, 0, GRIP_TOTAL), letter);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_burst_scatters_letters_and_they_come_home_and_sleep)
{
	struct fixture *fixture = fixture_open(fixture_prose(), "blackhole");
	struct letters *letters = &fixture_world(fixture)->letters;

	fixture_send(fixture, EVENT_BURST, 40, 12);
	fixture_run(fixture, 12);
	for (int col = 37; col <= 43; col++)
		ck_assert(!letters_solid(letters, col, 12));
	ck_assert(bits_has(letters->asleep, 0));
	fixture_run(fixture, 150);
	ck_assert_int_eq(engine_rest(&fixture->engine), TICK_NEVER);
	assert_same_text(fixture);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_letter_in_flight_follows_its_character_through_a_reflow)
{
	struct fixture *fixture = fixture_open("abcdefgh", "fox --size 8x3");
	struct letters *letters = &fixture_world(fixture)->letters;

	letters_wake(letters, 6)->at = (struct vec){5, 40};
	fixture_send(fixture, EVENT_RESIZE, 5, 3);
	ck_assert(letters->awake_count == 1 && bits_has(letters->awake, 6));
	ck_assert(letters->bodies[6].at.y == 40 &&
	          letters->bodies[6].home.x == cell_centre(1, 1).x);
	fixture_close(fixture);
}
END_TEST

/* A resize would hang the cloth afresh, still the water and regrow the frost. */
START_TEST(new_text_is_no_resize)
{
	struct fixture *pair[2];

	for (size_t i = 0; i < COUNT_OF(pair); i++) {
		pair[i] = fixture_open("some 日本語 text\nand more of it",
		                       "%s --autopilot --size 40x12", effects[_i]->name);
		for (int round = 0; round < 10; round++) {
			fixture_run(pair[i], 25);
			fixture_frame(pair[i]);
			if (i == 1)
				engine_reflow(&pair[i]->engine);
		}
	}
	assert_same_grid(fixture_frame(pair[0]), fixture_frame(pair[1]));
	fixture_close(pair[0]);
	fixture_close(pair[1]);
}
END_TEST

START_TEST(new_text_shows_under_what_was_drawn_before_it_came)
{
	struct fixture *watched = fixture_open("early ", "%s --size 40x12", effects[_i]->name);
	struct fixture *unwatched = fixture_open("early ", "%s --size 40x12", effects[_i]->name);

	for (int round = 0; round < 12; round++) {
		for (int i = 0; i < 2; i++) {
			struct fixture *fixture = i ? watched : unwatched;

			fixture_run(fixture, 40);
			fixture_add_text(fixture, "\033[32mmore\033[m words, as they come ");
		}
		fixture_frame(watched);
	}
	assert_same_grid(fixture_frame(watched), fixture_frame(unwatched));
	fixture_close(watched);
	fixture_close(unwatched);
}
END_TEST

void add_letters_tests(TCase *group)
{
	tcase_add_test(group, a_letter_goes_only_to_a_stronger_grip);
	tcase_add_test(group, a_burst_scatters_letters_and_they_come_home_and_sleep);
	tcase_add_test(group, a_letter_in_flight_follows_its_character_through_a_reflow);
	tcase_add_loop_test(group, new_text_is_no_resize, 0, EFFECT_COUNT);
	tcase_add_loop_test(group, new_text_shows_under_what_was_drawn_before_it_came, 0,
	                    EFFECT_COUNT);
}
