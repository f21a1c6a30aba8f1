#include "app/live/overlay.h"
#include "groups.h"

static size_t scene_of(const struct fixture *fixture)
{
	return playlist_current(&fixture->engine.playlist);
}

START_TEST(the_tour_cycles_until_the_first_input)
{
	struct fixture *fixture = fixture_open(NULL, "--tour");

	fixture_run(fixture, 720);
	ck_assert_uint_eq(scene_of(fixture), 0);
	fixture_run(fixture, 1);
	ck_assert_uint_eq(scene_of(fixture), 1);
	fixture_send(fixture, EVENT_RESIZE, 60, 20);
	ck_assert(fixture->engine.scene->world.autopilot);
	fixture_send(fixture, EVENT_MOVE, 3, 3);
	fixture_run(fixture, 2000);
	ck_assert_uint_eq(scene_of(fixture), 1);
	ck_assert(!fixture->engine.scene->world.autopilot &&
	          !fixture->engine.scene->world.pointer.down);
	fixture_key(fixture, KEY_PREVIOUS_SCENE);
	fixture_key(fixture, KEY_PREVIOUS_SCENE);
	ck_assert_uint_eq(scene_of(fixture), fixture->engine.playlist.count - 1);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_shuffle_shows_each_scene_once_a_round_and_none_twice_running)
{
	struct playlist playlist;
	int in_order = 0;

	playlist_init(&playlist, 5, true, 1);
	for (int round = 0; round < 100; round++) {
		unsigned seen = 0;

		for (int i = 0; i < 5; i++) {
			size_t current = playlist_current(&playlist);

			seen |= 1U << current;
			playlist_move(&playlist, true);
			REQUIRE(playlist_current(&playlist) != current, "a scene came twice");
			in_order += playlist_current(&playlist) == current + 1;
		}
		ck_assert_uint_eq(seen, 31);
	}
	ck_assert_int_lt(in_order, 200);
}
END_TEST

START_TEST(scenes_dissolve_into_each_other)
{
	struct fixture *fixture = fixture_open(NULL, "blackhole,fox --cycle 1s --fox-size 0.1");
	int letters[3] = {0};

	fixture_run(fixture, 60);
	for (size_t i = 0; i < COUNT_OF(letters); i++) {
		for (const char *at = frame_text(fixture_frame(fixture)); *at != '\0'; at++)
			letters[i] += *at >= 'a' && *at <= 'z';
		fixture_run(fixture, DISSOLVE_TICKS / 2);
	}
	ck_assert_double_eq_tol(letters[1], letters[0] / 2.0, letters[0] / 8.0);
	ck_assert_int_eq(letters[2], 0);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_restart_begins_the_scene_again)
{
	struct fixture *fixture = fixture_open(NULL, "balls+snow");
	struct grid first = {0};

	grid_copy(&first, fixture_frame(fixture));
	fixture_run(fixture, 50);
	fixture_key(fixture, KEY_RESTART);
	assert_same_grid(fixture_frame(fixture), &first);
	grid_free(&first);
	fixture_close(fixture);
}
END_TEST

START_TEST(the_autopilot_finds_the_text_moves_smoothly_and_pauses)
{
	struct fixture *fixture = fixture_open(
		"\n\n\n          a small banner\n          of two lines", "blackhole --autopilot");
	const struct world *world = &fixture->engine.scene->world;
	int presses = 0;
	int on_text = 0;
	int still = 0;

	for (int tick = 0; tick < 7200; tick++) {
		struct pointer before = world->pointer;

		fixture_run(fixture, 1);
		double moved = vec_length(vec_sub(world->pointer.at, before.at));

		REQUIRE(moved < 20, "it jumped %f at tick %d", moved, tick);
		still += moved == 0;
		if (world->pointer.down && !before.down) {
			presses++;
			on_text += world->pointer.at.x < 25 * CELL_WIDTH &&
			           fabs(world->pointer.at.y / CELL_HEIGHT - 4) < 1;
		}
	}
	/* It also leaves so short a text, or the rest of the screen would stay empty. */
	ck_assert(5 * on_text >= presses && on_text < presses);
	ck_assert(presses >= 10 && presses <= 30);
	ck_assert(still > 1500 && still < 4000);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_recording_replays_any_input)
{
	const char *path = scratch_file("recording", "");
	struct fixture *live =
		fixture_open(NULL, "--tour --shuffle --theme neon --rain-wind 2 --record %s %s",
	                     path, _i % 2 == 0 ? "" : "--clock-format %T#\"%n%d");
	struct random random = {(uint64_t)_i};
	struct error error;

	ck_assert(recorder_open(&live->recorder, live->inputs.settings, &error));
	recorder_begin(&live->recorder, &live->inputs, 80, 24, 1);
	for (int i = 0; i < 80; i++) {
		struct event event = {.type = (enum event_type)random_below(&random, EVENT_QUIT)};

		event.key = (enum key)random_below(&random, KEY_UNUSED);
		event.steps = (int)random_below(&random, 5) - 2;
		event.col = 1 + (double)random_below(&random, 90);
		event.row = 1 + (double)random_below(&random, 30);
		if (event.type == EVENT_TIME)
			event.moment = (struct moment){
				(int64_t)random_below(&random, 1 << 30) * 999 + 99999999, -210,
				"NST"};
		fixture_run(live, i == 0 ? 800 : (int64_t)random_below(&random, 20));
		engine_apply(&live->engine, &event);
	}
	fixture_run(live, 5);
	ck_assert(recorder_close(&live->recorder, true, live->engine.tick, &error));
	struct fixture *replay = fixture_open(NULL, "--script %s", path);

	ck_assert_int_eq(script_end(&replay->inputs.script), live->engine.tick);
	fixture_run(replay, live->engine.tick);
	assert_same_grid(fixture_frame(replay), fixture_frame(live));
	fixture_close(live);
	fixture_close(replay);
}
END_TEST

START_TEST(a_still_scene_awaits_play_until_it_is_pressed)
{
	struct fixture *fixture = fixture_open(NULL, "blackhole,blackhole --tour --entrance off");

	ck_assert(!engine_awaits_play(&fixture->engine));
	fixture_send(fixture, EVENT_MOVE, 3, 3);
	ck_assert(engine_awaits_play(&fixture->engine));
	fixture_send(fixture, EVENT_PRESS, 3, 3);
	fixture_send(fixture, EVENT_RELEASE, 0, 0);
	fixture_run(fixture, 600);
	ck_assert(!engine_awaits_play(&fixture->engine));
	fixture_key(fixture, KEY_NEXT_SCENE);
	fixture_run(fixture, 60);
	ck_assert(engine_awaits_play(&fixture->engine));
	fixture_close(fixture);
}
END_TEST

static const struct {
	int cols;
	const char *hint;
} hints[] = {{72, " hold the button to swallow the text | Tab next scene | ? help | q quit\n"},
             {46, " hold the button to swallow the text | q quit\n"},
             {17, " ? help | q quit\n"},
             {6, "q quit\n"}};

START_TEST(a_small_window_gets_whole_parts_of_the_hint_and_the_way_out)
{
	struct fixture *fixture = fixture_open(NULL, "blackhole");
	struct grid view = {0};

	grid_reset(&view, hints[_i].cols, 1);
	overlay_hint(&view, fixture->engine.scene->plan, true, &fixture->style);
	ck_assert_str_eq(frame_text(&view), hints[_i].hint);
	grid_reset(&view, 18, _i + 1);
	overlay_help(&view, &fixture->style);
	ck_assert_mem_eq(frame_text(&view), "q, Esc        quit\n", 19);
	grid_free(&view);
	fixture_close(fixture);
}
END_TEST

void add_engine_tests(TCase *group)
{
	tcase_add_test(group, a_still_scene_awaits_play_until_it_is_pressed);
	ADD_FOR_EACH(group, a_small_window_gets_whole_parts_of_the_hint_and_the_way_out, hints);
	tcase_add_test(group, the_tour_cycles_until_the_first_input);
	tcase_add_test(group, a_shuffle_shows_each_scene_once_a_round_and_none_twice_running);
	tcase_add_test(group, scenes_dissolve_into_each_other);
	tcase_add_test(group, a_restart_begins_the_scene_again);
	tcase_add_test(group, the_autopilot_finds_the_text_moves_smoothly_and_pauses);
	tcase_add_loop_test(group, a_recording_replays_any_input, 0, 8);
}
