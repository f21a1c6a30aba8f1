/* Keys, the mouse, resizes and text, through the real program. */
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "terminal.h"

/* A script, even an empty one, turns the hint off. */
#define NO_HINT "--script /dev/null"

START_TEST(a_drag_past_column_223_wipes_as_in_a_snapshot)
{
	struct terminal *terminal =
		terminal_start(300, 20, "exec motes frost --frost-time 0 --seed 1 " NO_HINT);
	struct fixture *expected = fixture_open(NULL, "frost --frost-time 0 --size 300x20");

	terminal_await_output(terminal, "\033[5n", 1);
	terminal_type(terminal, "\033[<0;231;5M\033[<32;290;16M\033[<0;290;16m\033[<35;2;2M");
	fixture_send(expected, EVENT_PRESS, 230, 4);
	fixture_send(expected, EVENT_MOVE, 289, 15);
	fixture_run(expected, 60);
	terminal_await_frame(terminal, expected);
	fixture_close(expected);
	terminal_close(terminal);
}
END_TEST

START_TEST(odd_mouse_reports_never_end_it)
{
	struct terminal *terminal = terminal_start(
		80, 24, "exec motes blackhole+balls+fox+frost+snow --snow-settle on");

	terminal_await_output(terminal, "\033[5n", 1);
	terminal_type(
		terminal,
		"\033[<0;0;0M\033[<32;99999999999;99999999999M\033[<0M\033[<;;m\033[<64;5;5M\033[<65;5;5M"
		"\033[<1;5;5M\033[<2;5;5m\033[<131;5;5M\033[M qq\033[M@\xff\xff\033[M#\x03\x03\033[<0;-1;-1m\033[I");
	terminal_toggle_help(terminal);
	terminal_type(terminal, "q");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_close(terminal);
}
END_TEST

START_TEST(after_500_resizes_in_a_drag_the_picture_is_right)
{
	struct terminal *terminal =
		terminal_start(80, 24, "exec motes blackhole --seed 5 " NO_HINT);
	struct fixture *expected = fixture_open(NULL, "blackhole --seed 5 --size 71x19");
	struct random random = {9};

	/* The emulator stays as it is meanwhile: libvterm aborts on some resizes. */
	pty_resize(&terminal->pty, 50, 10);
	terminal_await_output(terminal, "\033[5n", 1);
	terminal_type(terminal, "\033[<0;10;5M");
	for (int i = 0; i < 500; i++) {
		int cols = 1 + (int)random_below(&random, 120);
		int rows = 1 + (int)random_below(&random, 40);
		char report[32];

		snprintf(report, sizeof report, "\033[<32;%d;%dM", rows, cols);
		pty_resize(&terminal->pty, cols, rows);
		terminal_type(terminal, report);
		terminal_pump(terminal);
	}
	terminal_resize(terminal, 71, 19);
	terminal_type(terminal, "\033[<0;1;1m");
	terminal_await_frame(terminal, expected);
	terminal_type(terminal, "q");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	fixture_close(expected);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_resize_at_launch_is_followed)
{
	struct terminal *terminal =
		terminal_start(80, 24, "exec motes blackhole --seed 5 " NO_HINT);
	struct fixture *expected = fixture_open(NULL, "blackhole --seed 5 --size 100x30");

	usleep((useconds_t)_i * 1500);
	terminal_resize(terminal, 100, 30);
	terminal_await_frame(terminal, expected);
	fixture_close(expected);
	terminal_close(terminal);
}
END_TEST

/* Pauses, copies the screen, ends the run, and checks that its recording ends in that picture. */
START_TEST(a_recording_replays_to_the_screen_even_after_a_signal)
{
	const char *path = scratch_file("recording", "");
	struct terminal *terminal = terminal_start(
		80, 24, "exec motes %s --record %s",
		_i ? "rain+blackhole,snow+balls --fps 5 " NO_HINT : "--cycle 0.2", path);
	struct grid screen = {0};
	struct clusters clusters = {0};

	terminal_await_output(terminal, "\033[5n", 3);
	terminal_type(terminal, "x++\033[<0;10;5M\033[<32;30;9M");
	terminal_resize(terminal, 90, 26);
	terminal_toggle_help(terminal);
	terminal_type(terminal, "\t-jl\033[A secret");
	terminal_toggle_help(terminal);
	terminal_await_output(terminal, "\033[5n", terminal_count(terminal, "\033[5n") + 2);
	terminal_type(terminal, "p");
	terminal_await_text(terminal, "paused", true);
	terminal_await_text(terminal, "paused", false);
	terminal_await_rest(terminal);
	emulator_read(terminal->emulator, &screen, &clusters);
	kill(terminal->pty.pid, _i ? SIGTERM : SIGHUP);
	terminal_finish(terminal);
	struct fixture *replay = fixture_open(NULL, "--script %s", path);

	for (size_t i = 0; i < replay->inputs.script.count; i++)
		ck_assert(key_is_simulated(replay->inputs.script.cues[i].event.key));
	fixture_run(replay, script_end(&replay->inputs.script));
	assert_same_grid(fixture_frame(replay), &screen);
	grid_free(&screen);
	fixture_close(replay);
	terminal_close(terminal);
}
END_TEST

static const char *const wakers[] = {"x",    "\033[A",       "\033[15~",     "é", "\033",
                                     "\x1a", "\033[<0;5;5M", "\033[<2;5;5M", NULL};

START_TEST(any_input_ends_the_screensaver_and_none_reaches_the_shell)
{
	struct terminal *terminal = terminal_start(80, 24, "exec motes -s");

	terminal_await_output(terminal, "\033[5n", 2);
	for (int i = 0; i < (wakers[_i] == NULL ? 2000 : 1); i++)
		terminal_type(terminal, wakers[_i] == NULL ? "a pasted line\r" : wakers[_i]);
	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_assert_restored(terminal, 1);
	ck_assert_int_eq(terminal_count(terminal, "pasted"), 0);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_marked_paste_is_swallowed_to_its_end)
{
	struct terminal *terminal = terminal_start(80, 24, "exec motes -s");

	terminal_await_output(terminal, "\033[5n", 2);
	terminal_type(terminal, "\033[200~the start");
	terminal_await_output(terminal, "\033[?1049l", 1);
	terminal_type(terminal, "and the rest\r\033[201~");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_assert_restored(terminal, 1);
	terminal_close(terminal);
}
END_TEST

START_TEST(half_a_sequence_ends_a_passive_screensaver)
{
	struct terminal *terminal = terminal_start(80, 24, "exec motes -s --passive");

	terminal_await_output(terminal, "\033[?25l", 1);
	terminal_type(terminal, "\033[");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_recording_outlives_a_crash)
{
	const char *path = scratch_file("recording", "");
	struct terminal *terminal =
		terminal_start(80, 24, "ulimit -c 0; exec motes rain --record %s", path);

	terminal_await_output(terminal, "\033[5n", 1);
	terminal_type(terminal, "\033[<0;10;5M");
	terminal_toggle_help(terminal);
	kill(terminal->pty.pid, SIGSEGV);
	terminal_finish(terminal);
	struct fixture *replay = fixture_open(NULL, "--script %s", path);

	ck_assert_uint_eq(replay->inputs.script.count, 1);
	fixture_close(replay);
	terminal_close(terminal);
}
END_TEST

START_TEST(jitter_replies_and_focus_do_not_end_the_screensaver_but_movement_does)
{
	struct terminal *terminal = terminal_start(80, 24, "exec motes rain -s");

	terminal_await_output(terminal, "\033[5n", 1);
	terminal_type(terminal, "\033[<35;20;10M\033[I\033[O\033]11;rgb:0/0/0\a\033[<0;20;10m");
	/* At 30 frames a second, that many take longer than the mouse has to settle. */
	terminal_await_output(terminal, "\033[5n", 25);
	terminal_type(terminal, "\033[<35;22;11M\033[<35;18;8M");
	terminal_await_output(terminal, "\033[5n", 30);
	ck_assert_int_eq(terminal_count(terminal, "\033[?1049l"), 0);
	terminal_type(terminal, "\033[<35;23;10M");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_close(terminal);
}
END_TEST

START_TEST(lines_from_a_slow_pipe_appear_as_they_come)
{
	const char *path = scratch_file("pipe", "");

	ck_assert(unlink(path) == 0 && mkfifo(path, 0600) == 0);
	struct terminal *terminal = terminal_start(80, 24, "exec motes blackhole %s", path);

	int pipe = open(path, O_WRONLY);

	ck_assert_int_eq(write(pipe, "first\n\xe6\x97", 8), 8);
	terminal_await_text(terminal, "first\n\n", true);
	ck_assert_int_eq(write(pipe, "\xa5 second", 8), 8);
	terminal_await_text(terminal, "first\n日 second\n", true);
	terminal_type(terminal, "q");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	ck_assert_int_eq(terminal_count(terminal, "warning"), 0);
	close(pipe);
	terminal_close(terminal);
}
END_TEST

START_TEST(an_endless_pipe_is_shown_and_cut_off)
{
	struct terminal *terminal =
		terminal_start(80, 24, "{ yes; echo cut off >&2; } | motes blackhole");

	terminal_await_output(terminal, "cut off", 1);
	terminal_type(terminal, "\x0c");
	terminal_await_text(terminal, "cut off", false);
	terminal_await_text(terminal, "y\ny\ny\n", true);
	terminal_type(terminal, "q");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_hostile_file_changes_nothing_in_the_terminal)
{
	const char *path = scratch_file(
		"hostile",
		"\033]0;owned\a\033]52;c;b3duZWQ=\a\033[?2004h\033[?7l\033[6n\033cvisible\xff\n");
	struct terminal *terminal = terminal_start(80, 24, "exec motes blackhole %s", path);

	terminal_await_text(terminal, "visible", true);
	terminal_type(terminal, "q");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	ck_assert_int_eq(terminal_count(terminal, "owned") + terminal_count(terminal, "b3du") +
	                         terminal_count(terminal, "?2004") +
	                         terminal_count(terminal, "?7l") + terminal_count(terminal, "[6n") +
	                         terminal_count(terminal, "\033c"),
	                 0);
	terminal_assert_restored(terminal, 1);
	terminal_await_text(terminal, "hostile:1: warning", true);
	terminal_close(terminal);
}
END_TEST

static const char *const resting[][2] = {
	{"blackhole", ""}, {"frost --frost-time 0", ""}, {"rain", "p"}};

START_TEST(at_rest_it_writes_nothing_and_never_wakes)
{
	struct terminal *terminal =
		terminal_start(80, 24, "exec motes %s " NO_HINT, resting[_i][0]);

	terminal_await_output(terminal, "\033[5n", 1);
	terminal_type(terminal, resting[_i][1]);
	terminal_await_rest(terminal);
	terminal_toggle_help(terminal);
	terminal_close(terminal);
}
END_TEST

void add_input_tests(TCase *group)
{
	tcase_add_test(group, a_drag_past_column_223_wipes_as_in_a_snapshot);
	tcase_add_test(group, odd_mouse_reports_never_end_it);
	tcase_add_test(group, after_500_resizes_in_a_drag_the_picture_is_right);
	tcase_add_loop_test(group, a_resize_at_launch_is_followed, 0, 6);
	tcase_add_loop_test(group, a_recording_replays_to_the_screen_even_after_a_signal, 0, 2);
	ADD_FOR_EACH(group, any_input_ends_the_screensaver_and_none_reaches_the_shell, wakers);
	tcase_add_test(group, a_marked_paste_is_swallowed_to_its_end);
	tcase_add_test(group, half_a_sequence_ends_a_passive_screensaver);
	tcase_add_test(group, a_recording_outlives_a_crash);
	tcase_add_test(group,
	               jitter_replies_and_focus_do_not_end_the_screensaver_but_movement_does);
	tcase_add_test(group, lines_from_a_slow_pipe_appear_as_they_come);
	tcase_add_test(group, an_endless_pipe_is_shown_and_cut_off);
	tcase_add_test(group, a_hostile_file_changes_nothing_in_the_terminal);
	ADD_FOR_EACH(group, at_rest_it_writes_nothing_and_never_wakes, resting);
}
