/* --idle on a terminal whose replies the test controls. tests/idle.test has it in real ones. */
#include <string.h>
#include <unistd.h>

#include "term/tty.h"
#include "terminal.h"

#define ASLEEP "\033[?1003h"
#define SHOW_INPUT "sh -c 'stty -icanon -echo; echo ready; exec cat -v'"

static struct terminal *start_asleep(const char *command)
{
	struct terminal *terminal = terminal_start(80, 24, "motes --idle 0.1 rain -- %s", command);

	terminal_await_output(terminal, ASLEEP, 1);
	return terminal;
}

/* tests/unit/waking.c shows that the length of the stall does not matter. */
START_TEST(replies_after_a_stall_do_not_reach_the_command)
{
	struct terminal *terminal = start_asleep(SHOW_INPUT);

	terminal->mute = true;
	terminal_type(terminal, "<typed");
	terminal_await_text(terminal, "<typed", true);
	terminal_type(terminal, "\033[0n\033[0n\033[?1;2c\033]11;rgb:0/0/0\a\033[1;1R>");
	terminal_await_output(terminal, ">", 1 + terminal_count(terminal, ">"));
	ck_assert_int_eq(terminal_count(terminal, "^["), 0);
	terminal_close(terminal);
}
END_TEST

START_TEST(nor_the_shell_when_the_command_has_ended)
{
	const char *flag = scratch_file("flag", "");
	char command[1024];

	snprintf(
		command, sizeof command,
		"sh -c 'while [ -f %s ]; do sleep 0.05; done'; read line; echo \"[$line]\"; read line",
		flag);
	struct terminal *terminal = start_asleep(command);

	terminal->mute = true;
	unlink(flag);
	terminal_await_output(terminal, "\033[H\033[6n", 1);
	terminal_type(terminal, "\033[0n\033[1;1R");
	while (!tty_reads_lines(terminal->pty.slave))
		terminal_pump(terminal);
	terminal_type(terminal, "ls\r");
	terminal_await_text(terminal, "[ls]", true);
	terminal_close(terminal);
}
END_TEST

START_TEST(reports_during_a_sleep_are_delivered)
{
	struct terminal *terminal = start_asleep(SHOW_INPUT);

	terminal_type(terminal, "\033[O\033[?997;1n\033[48;24;80;0;0t");
	terminal_await_output(terminal, "\033[5n", terminal_count(terminal, "\033[5n") + 2);
	terminal_type(terminal, "\r");
	terminal_await_output(terminal, "^[[O^[[?997;1n^[[48;24;80;0;0t", 1);
	terminal_close(terminal);
}
END_TEST

START_TEST(ctrl_d_typed_ahead_is_still_the_end_of_a_file)
{
	const char *flag = scratch_file("flag", "");
	struct terminal *terminal = terminal_start(
		80, 24, "while [ -f %s ]; do sleep 0.05; done; exec motes --idle 1h -- od -An -c",
		flag);

	terminal_type(terminal, "ab\rcd\004\004");
	terminal_await_text(terminal, "cd", true);
	unlink(flag);
	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_await_text(terminal, "   a   b  \\n   c   d\n", true);
	terminal_close(terminal);
}
END_TEST

START_TEST(modes_that_the_effects_do_not_need_are_left_alone)
{
	struct terminal *terminal = start_asleep(
		"sh -c 'printf \"\\033[?12h\\033[?2048h\\033[?1004h\\033[>1uready\"; exec cat'");

	terminal_type(terminal, "ok");
	terminal_await_text(terminal, "readyok", true);
	for (const char *const *mode = WORDS("?12", "?2048", "?1004", "1u"); *mode != NULL; mode++)
		ck_assert_int_eq(terminal_count(terminal, *mode), 1);
	ck_assert_int_eq(terminal_count(terminal, "\033[<"), 0);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_terminal_that_never_answers_gets_the_built_in_page_and_one_query)
{
	struct terminal *terminal =
		terminal_start(80, 24, "motes --idle 0.1 --frost-time 1h frost -- " SHOW_INPUT);

	terminal->mute = true;
	terminal_await_text(terminal, "A mote", true);
	terminal_type(terminal, "<ok>");
	terminal_await_output(terminal, "<ok>", 1);
	ck_assert_int_eq(terminal_count(terminal, "6n") + terminal_count(terminal, "5n"), 1);
	terminal_close(terminal);
}
END_TEST

START_TEST(awake_it_adds_and_changes_nothing)
{
	struct terminal *terminal = terminal_start(
		80, 24, "exec motes --idle 1h -- printf 'a\\033[?1049h\\033]9;x\\a\\377\\033[3'");

	ck_assert_int_eq(terminal_finish(terminal), 0);
	ck_assert_str_eq(buffer_text(&terminal->output), "a\033[?1049h\033]9;x\a\377\033[3");
	terminal_close(terminal);
}
END_TEST

START_TEST(at_rest_no_process_of_it_wakes)
{
	struct terminal *terminal = terminal_start(80, 24, "exec motes --idle 1h -- " SHOW_INPUT);
	char path[64];
	char children[64] = "";

	terminal_await_text(terminal, "ready", true);
	terminal_await_rest(terminal);
	pid_t keeper = terminal->pty.pid;

	snprintf(path, sizeof path, "/proc/%ld/task/%ld/children", (long)keeper, (long)keeper);
	FILE *file = fopen(path, "r");

	if (file != NULL && fgets(children, sizeof children, file) != NULL) {
		terminal->pty.pid = (pid_t)strtol(strchr(children, ' '), NULL, 10); /* the relay */
		ck_assert_int_gt(terminal->pty.pid, 0);
		terminal_await_rest(terminal);
		terminal->pty.pid = keeper;
	}
	if (file != NULL)
		fclose(file);
	terminal_close(terminal);
}
END_TEST

void add_idle_tests(TCase *group)
{
	tcase_add_test(group, replies_after_a_stall_do_not_reach_the_command);
	tcase_add_test(group, nor_the_shell_when_the_command_has_ended);
	tcase_add_test(group, reports_during_a_sleep_are_delivered);
	tcase_add_test(group, ctrl_d_typed_ahead_is_still_the_end_of_a_file);
	tcase_add_test(group, modes_that_the_effects_do_not_need_are_left_alone);
	tcase_add_test(group, a_terminal_that_never_answers_gets_the_built_in_page_and_one_query);
	tcase_add_test(group, awake_it_adds_and_changes_nothing);
	tcase_add_test(group, at_rest_no_process_of_it_wakes);
}
