/* Every way out gives the terminal back as it was. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "terminal.h"

#define HINT "q quit"
#define ENTER "\033[?1049h"

static const char *const quit_keys[] = {"q", "\033", "\033[<35;5;5Mq\033[<35;6;6Mtyped ahead"};

START_TEST(a_key_quits)
{
	struct terminal *terminal = terminal_start(80, 24, "exec motes balls");

	terminal_await_output(terminal, "\033[5n", 3);
	terminal_type(terminal, quit_keys[_i]);
	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_assert_restored(terminal, 1);
	ck_assert_int_eq(terminal_count(terminal, "\033[?1003h"), 1);
	ck_assert_int_eq(terminal_count(terminal, "\033[2J"), 0);
	terminal_close(terminal);
}
END_TEST

static const int fatal_signals[] = {SIGINT,  SIGTERM, SIGHUP, SIGQUIT,
                                    SIGSEGV, SIGABRT, SIGBUS, SIGFPE};

START_TEST(a_signal_restores_and_is_raised_again)
{
	struct terminal *terminal = terminal_start(80, 24, "ulimit -c 0; exec motes rain");

	terminal_await_output(terminal, "\033[5n", 3);
	kill(terminal->pty.pid, fatal_signals[_i]);
	ck_assert_int_eq(terminal_finish(terminal), 128 + fatal_signals[_i]);
	terminal_assert_restored(terminal, 1);
	terminal_close(terminal);
}
END_TEST

START_TEST(the_duration_or_a_scripts_quit_ends_it)
{
	struct terminal *terminal =
		_i ? terminal_start(80, 24, "exec motes fox -d 0.2")
		   : terminal_start(80, 24, "exec motes blackhole --script %s",
	                            scratch_file("script", "size 20x5\n12 quit\n"));

	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_assert_restored(terminal, 1);
	ck_assert_int_eq(terminal_count(terminal, "quit"), _i);
	terminal_close(terminal);
}
END_TEST

START_TEST(odd_modes_are_put_back_and_not_the_defaults)
{
	struct terminal *terminal = terminal_start(
		80, 24,
		"stty -icanon -echo min 3 intr ^G; before=$(stty -g); motes rain -d 0.1; test \"$(stty -g)\" = \"$before\"");

	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_late_error_is_printed_on_the_restored_terminal)
{
	struct terminal *terminal = terminal_start(80, 24, "exec motes rain --record /dev/full");

	ck_assert_int_eq(terminal_finish(terminal), 2);
	terminal_assert_restored(terminal, 1);
	terminal_await_text(terminal, "motes: cannot write '/dev/full'", true);
	terminal_close(terminal);
}
END_TEST

static const char *const refused[] = {"motes rian",
                                      "motes rain /no/such/file",
                                      "motes --fps 0",
                                      "motes fox --fox-model /dev/null",
                                      "motes --record /no/such/folder/x",
                                      "TERM=dumb motes",
                                      "TERM= motes",
                                      "TERM=vt52 motes"};

START_TEST(an_early_error_leaves_the_terminal_untouched)
{
	struct terminal *terminal = terminal_start(80, 24, "%s", refused[_i]);

	ck_assert_int_eq(terminal_finish(terminal), 2);
	ck_assert_int_eq(terminal_count(terminal, "\033"), 0);
	ck_assert_int_eq(terminal_count(terminal, "\n"), 1);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_suspend_restores_and_fg_repaints)
{
	struct terminal *terminal = terminal_start(
		80, 24, "set -m; echo 'my text' | motes blackhole; echo the shell; read line; fg");

	terminal_await_text(terminal, "my text", true);
	if (_i == 0)
		terminal_type(terminal, "\x1a");
	else
		kill(-tcgetpgrp(terminal->pty.master), SIGTSTP);
	terminal_await_text(terminal, "the shell", true);
	terminal_assert_restored(terminal, 1);
	terminal_type(terminal, "\n");
	terminal_await_output(terminal, ENTER, 2);
	terminal_await_text(terminal, "my text", true);
	terminal_type(terminal, "q");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_assert_restored(terminal, 2);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_stop_that_cannot_be_caught_is_followed_by_a_repaint)
{
	struct terminal *terminal = terminal_start(80, 24, "exec motes blackhole");

	terminal_await_text(terminal, "A mote", true);
	kill(terminal->pty.pid, SIGSTOP);
	kill(terminal->pty.pid, SIGCONT);
	terminal_await_output(terminal, ENTER, 2);
	terminal_toggle_help(terminal);
	terminal_type(terminal, "q");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_assert_restored(terminal, 2);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_background_job_never_draws)
{
	struct terminal *terminal = terminal_start(
		80, 24,
		"set -m; motes rain & until ps -o stat= -p $! | grep -q T; do sleep 0.05; done; echo stopped; read line; fg");

	terminal_await_text(terminal, "stopped", true);
	terminal_await_text(terminal, "motes: waiting to be the foreground job", true);
	ck_assert_int_eq(terminal_count(terminal, "\033"), 0);
	terminal_type(terminal, "\n");
	terminal_await_output(terminal, HINT, 1);
	terminal_type(terminal, "q");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_assert_restored(terminal, 1);
	terminal_close(terminal);
}
END_TEST

START_TEST(it_ends_when_the_terminal_vanishes_even_at_rest_with_hangup_ignored)
{
	struct terminal *terminal =
		terminal_start(80, 24, "trap '' HUP; exec motes blackhole --script /dev/null");

	terminal_await_text(terminal, "A mote", true);
	close(terminal->pty.master);
	terminal->pty.master = -1;
	ck_assert_int_eq(terminal_finish(terminal), 2);
	terminal_close(terminal);
}
END_TEST

START_TEST(it_can_be_killed_while_stopped_in_the_background)
{
	struct terminal *terminal =
		terminal_start(80, 24, "set -m; motes rain; echo the shell; read line; wait %%1");

	terminal_await_output(terminal, HINT, 1);
	pid_t job = tcgetpgrp(terminal->pty.master);

	kill(job, SIGSTOP);
	terminal_await_output(terminal, "the shell", 1);
	kill(job, SIGTERM);
	kill(job, SIGCONT);
	terminal_await_output(terminal, "\033[?1049l", 1);
	terminal_type(terminal, "\n");
	ck_assert_int_ge(terminal_finish(terminal), 128);
	ck_assert_int_eq(terminal_count(terminal, "\033[?1049l"), 1);
	terminal_close(terminal);
}
END_TEST

START_TEST(it_carries_on_when_replies_are_lost)
{
	struct terminal *terminal = terminal_start(80, 24, "exec motes balls");

	terminal_await_output(terminal, "\033[5n", 3);
	terminal->mute = true;
	terminal_await_output(terminal, "\033[c", 2);
	terminal->mute = false;
	terminal_toggle_help(terminal);
	terminal_type(terminal, "q");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_assert_restored(terminal, 1);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_terminal_that_never_answers_is_asked_only_at_first)
{
	struct terminal *terminal = terminal_start(80, 24, "SSH_TTY=x exec motes rain");

	terminal->mute = true;
	while (terminal->output.length < 8000)
		terminal_pump(terminal);
	terminal_type(terminal, "q");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	ck_assert_int_eq(terminal_count(terminal, "\033[5n"), 2);
	terminal_assert_restored(terminal, 1);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_stalled_terminal_does_not_keep_it_from_leaving)
{
	struct terminal *terminal = terminal_start(80, 24, "exec motes balls");
	struct termios now;

	terminal_await_output(terminal, "\033[5n", 3);
	tcflow(terminal->pty.slave, TCOOFF);
	terminal->mute = true;
	terminal_type(terminal, "q");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	tcgetattr(terminal->pty.slave, &now);
	ck_assert_uint_eq(now.c_lflag, terminal->pty.modes_before.c_lflag);
	terminal_close(terminal);
}
END_TEST

void add_exit_tests(TCase *group)
{
	ADD_FOR_EACH(group, a_key_quits, quit_keys);
	ADD_FOR_EACH(group, a_signal_restores_and_is_raised_again, fatal_signals);
	tcase_add_loop_test(group, the_duration_or_a_scripts_quit_ends_it, 0, 2);
	tcase_add_test(group, odd_modes_are_put_back_and_not_the_defaults);
	tcase_add_test(group, a_late_error_is_printed_on_the_restored_terminal);
	ADD_FOR_EACH(group, an_early_error_leaves_the_terminal_untouched, refused);
	tcase_add_loop_test(group, a_suspend_restores_and_fg_repaints, 0, 2);
	tcase_add_test(group, a_stop_that_cannot_be_caught_is_followed_by_a_repaint);
	tcase_add_test(group, a_background_job_never_draws);
	tcase_add_test(group, it_ends_when_the_terminal_vanishes_even_at_rest_with_hangup_ignored);
	tcase_add_test(group, it_can_be_killed_while_stopped_in_the_background);
	tcase_add_test(group, it_carries_on_when_replies_are_lost);
	tcase_add_test(group, a_terminal_that_never_answers_is_asked_only_at_first);
	tcase_add_test(group, a_stalled_terminal_does_not_keep_it_from_leaving);
}
