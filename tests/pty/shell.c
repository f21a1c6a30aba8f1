/* Living with the shell, and with the other programs of a pipeline. */
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "term/tty.h"
#include "terminal.h"

#define ENTER "\033[?1049h"
#define LEAVE "\033[?1049l"
#define THEN_READ "; read line; echo \"got [$line]\"; read line"

static const char *scratch_pipe(void)
{
	const char *path = scratch_file("pipe", "");

	ck_assert(unlink(path) == 0 && mkfifo(path, 0600) == 0);
	return path;
}

START_TEST(a_line_typed_right_after_a_clean_quit_reaches_the_shell)
{
	struct terminal *terminal =
		terminal_start(80, 24, "motes blackhole --script /dev/null" THEN_READ);

	terminal_await_text(terminal, "A mote", true);
	terminal_await_rest(terminal);
	terminal_type(terminal, "qecho ahead\r");
	terminal_await_text(terminal, "got [echo ahead]", true);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_marked_paste_works_no_keys)
{
	struct terminal *terminal = terminal_start(80, 24, "exec motes rain");

	terminal_await_output(terminal, "\033[5n", 1);
	terminal_type(terminal, "\033[200~a quick paste\r\033[201~");
	terminal_toggle_help(terminal);
	terminal_close(terminal);
}
END_TEST

START_TEST(replies_that_come_after_the_exit_do_not_reach_the_shell)
{
	struct terminal *terminal = terminal_start(80, 24, "SSH_TTY=x motes rain -d 0" THEN_READ);

	terminal->mute = true;
	terminal_await_output(terminal, "\033[c", 2);
	terminal_type(terminal, "\033]11;rgb:0/0/0\a\033[?1;2c\033[0n\033[?1;2cls\r");
	terminal_await_text(terminal, "got [ls]", true);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_cursor_report_for_a_status_does_not_wake_the_screensaver)
{
	struct terminal *terminal = terminal_start(80, 24, "exec motes rain -s");

	terminal->mute = true;
	terminal_await_output(terminal, "\033[5n", 1);
	terminal_type(terminal, "\033[12;1R");
	terminal->mute = false;
	terminal_await_output(terminal, "\033[5n", 4);
	ck_assert_int_eq(terminal_count(terminal, LEAVE), 0);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_writer_can_prompt_before_its_first_byte)
{
	struct terminal *terminal = terminal_start(
		80, 24,
		"{ stty -echo; echo 'Passphrase:' >&2; read x; stty echo; echo \"it was $x\"; } </dev/tty | motes rain");

	terminal_await_text(terminal, "Passphrase:", true);
	ck_assert_int_eq(terminal_count(terminal, "\033"), 0);
	terminal_type(terminal, "quiet\r");
	terminal_await_text(terminal, "it was quiet", true);
	terminal_type(terminal, "q");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_assert_restored(terminal, 1);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_writer_may_put_its_modes_back_late)
{
	const char *pipe = scratch_pipe();
	struct terminal *terminal = terminal_start(
		80, 24,
		"{ modes=$(stty -g); stty -echo; echo early; read x <%s; stty $modes; echo late; } </dev/tty | motes blackhole",
		pipe);

	terminal_await_text(terminal, "early", true);
	close(open(pipe, O_WRONLY));
	terminal_await_text(terminal, "late", true);
	terminal_type(terminal, "q");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_assert_restored(terminal, 1);
	terminal_close(terminal);
}
END_TEST

static const char *const jobs[] = {"while :; do motes rain; done",
                                   "{ echo text; sleep 1000; } | motes rain"};

START_TEST(ctrl_c_interrupts_the_whole_job)
{
	struct terminal *terminal = terminal_start(80, 24, "%s", jobs[_i]);

	terminal_await_output(terminal, "\033[5n", 1);
	terminal_type(terminal, "\003");
	ck_assert_int_eq(terminal_finish(terminal), 128 + SIGINT);
	terminal_assert_restored(terminal, 1);
	terminal_close(terminal);
}
END_TEST

START_TEST(no_picture_stays_where_there_is_no_alternate_screen)
{
	struct terminal *terminal = terminal_start(80, 24, "motes blackhole; echo prompt");
	struct emulator *plain = emulator_open(80, 24);

	terminal_await_text(terminal, "A mote", true);
	terminal_type(terminal, "q");
	terminal_finish(terminal);
	for (char *at = buffer_text(&terminal->output); (at = strstr(at, "?1049")) != NULL;)
		memset(at + 1, '9', 4);
	emulator_feed(plain, terminal->output.data, terminal->output.length);
	ck_assert_mem_eq(emulator_text(plain, &terminal->screen), "prompt\n\n\n\n", 10);
	emulator_close(plain);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_stalled_recording_holds_up_neither_quit_nor_a_signal)
{
	const char *pipe = scratch_pipe();
	int reader = open(pipe, O_RDONLY | O_NONBLOCK);
	struct terminal *terminal = terminal_start(80, 24, "exec motes rain --record %s", pipe);

	terminal_await_output(terminal, ENTER, 1);
	for (int i = 0; i < 10000; i++)
		terminal_type(terminal, "\033[<35;20;10M");
	terminal_toggle_help(terminal);
	if (_i == 0)
		terminal_type(terminal, "q");
	else
		kill(terminal->pty.pid, SIGTERM);
	ck_assert_int_eq(terminal_finish(terminal), _i == 0 ? 2 : 128 + SIGTERM);
	ck_assert_int_eq(terminal_count(terminal, "its reader has stalled"), _i == 0);
	terminal_assert_restored(terminal, 1);
	close(reader);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_local_terminal_that_never_answers_loses_no_typing)
{
	struct terminal *terminal = terminal_start(80, 24, "motes rain -d 0.1" THEN_READ);

	terminal->mute = true;
	terminal_await_output(terminal, LEAVE, 1);
	terminal_type(terminal, "l");
	while (tty_is_raw(terminal->pty.slave))
		terminal_pump(terminal);
	terminal_type(terminal, "s\r");
	terminal_await_text(terminal, "got [ls]", true);
	terminal_close(terminal);
}
END_TEST

void add_shell_tests(TCase *group)
{
	tcase_add_test(group, a_local_terminal_that_never_answers_loses_no_typing);
	tcase_add_test(group, a_line_typed_right_after_a_clean_quit_reaches_the_shell);
	tcase_add_test(group, a_marked_paste_works_no_keys);
	tcase_add_test(group, replies_that_come_after_the_exit_do_not_reach_the_shell);
	tcase_add_test(group, a_cursor_report_for_a_status_does_not_wake_the_screensaver);
	tcase_add_test(group, a_writer_can_prompt_before_its_first_byte);
	tcase_add_test(group, a_writer_may_put_its_modes_back_late);
	ADD_FOR_EACH(group, ctrl_c_interrupts_the_whole_job, jobs);
	tcase_add_test(group, no_picture_stays_where_there_is_no_alternate_screen);
	tcase_add_loop_test(group, a_stalled_recording_holds_up_neither_quit_nor_a_signal, 0, 2);
}
