/* What a command under --idle gets of the input round a sleep, on a simulated clock. */
#include <string.h>

#include "app/idle/gate.h"
#include "app/idle/shell.h"
#include "groups.h"

#define START 100.0
#define FENCE_REPLY "\033[1;1R"
#define CLICK "\033[<0;5;5M\033[<0;5;5m"

struct run {
	struct gate gate;
	double now;
	double answers_at; /* when the fence's reply comes; INFINITY until it is sent */
	double stall;
};

/* As the sleeper does. */
static void follow_gate(struct run *run)
{
	if (run->gate.was_touched && run->gate.is_asleep) {
		gate_end_sleep(&run->gate);
		run->answers_at = run->now + run->stall;
	}
}

static void pass_time(struct run *run, double seconds)
{
	double until = run->now + seconds;

	while (lesser(gate_deadline(&run->gate), run->answers_at) <= until) {
		run->now = lesser(gate_deadline(&run->gate), run->answers_at);
		if (run->now == run->answers_at) {
			gate_feed(&run->gate, FENCE_REPLY, strlen(FENCE_REPLY), run->now);
			run->answers_at = INFINITY;
		}
		gate_advance(&run->gate, run->now);
		follow_gate(run);
	}
	run->now = until;
}

/* A script is input, in which | stands for a fifth of a second. */
static void play(struct run *run, const char *script, double stall)
{
	*run = (struct run){.now = START, .answers_at = INFINITY, .stall = stall};
	gate_begin_sleep(&run->gate, true, START - 10);
	for (; *script != '\0'; script++) {
		if (*script == '|')
			pass_time(run, 0.2);
		else
			gate_feed(&run->gate, script, 1, run->now);
		follow_gate(run);
	}
	pass_time(run, 5);
}

#define SECONDS_7 "|||||||||||||||||||||||||||||||||||"

static const struct {
	const char *script;
	double stall;
	const char *expected;
} wakings[] = {
	{"c|d| |b|\r|t|\r", 0, "cd b\rt\r"},
	{"e|c|h|o| |||t|\r", 0, "echo t\r"},
	{"j|j|j|j", 0, "jjjj"},
	{"y|\r", 0, "y\r"},
	{"x", 0, ""},
	{"n|||\r", 0, ""},
	{"n||||||\r", 0, "\r"},
	{"x|||l|s|\r", 0, "ls\r"},
	{"é|\033[A", 0, "é\033[A"},
	{"\003|\003||||\003", 0, ""},
	{"\004|\004|\032|\034| |\033|\033|\r|\n", 0, ""},
	{"\r||||||\r", 0, "\r"},
	{"\r|\r|l|s|\r|\r", 0, "ls\r\r"},
	{" |l", 0, "l"},
	{"  pasted\rlines\r", 0, "  pasted\rlines\r"},
	{"\033[200~||||\r slow\033[201~", 0, "\033[200~\r slow\033[201~"},
	{CLICK "|" CLICK "||||" CLICK "|\r", 0, ""},
	{CLICK "||||||" CLICK, 0, CLICK},
	{"\033[<35;5;5M|\033[<35;6;5M|x", 0, ""},
	{"\033[<35;5;5M|\033[<35;9;5M|x", 0, "x"},

	/* kitty's protocol, with releases and lone modifiers; and xterm's modifyOtherKeys. */
	{"\033[57442;5u|\033[99;5u\033[99;5:3u|\033[13u|\033[27;129u|\033[27;5;100~", 0, ""},
	{"\033[97u\033[97;1:3u", 0, ""},
	{"\033[97u\033[97;1:3u|\033[98u", 0, "\033[97u\033[97;1:3u\033[98u"},

	/* The effects' replies never pass, and the command's own do. */
	{"\033[0nl\033[0n|s" SECONDS_7 "\033[0n\033[?1;2c\033]11;rgb:0/0/0\a\033P1$r0m\033\\", 9,
         "ls"},
	{"\r|\033[|0n|\033||[0n|\033[0|n", 3, ""},
	{"\r" SECONDS_7 "\r", 9, ""},
	{"\r|\033[0n\033[3;4R", 0, "\033[0n\033[3;4R"},
	{"\033[O|\033[?997;2n|\033[48;24;80;0;0t|\033[I|\r", 0,
         "\033[O\033[?997;2n\033[48;24;80;0;0t\033[I"},
};

START_TEST(the_command_gets_what_the_user_meant_it_to)
{
	struct run run;

	play(&run, wakings[_i].script, wakings[_i].stall);
	ck_assert_str_eq(buffer_text(&run.gate.to_command), wakings[_i].expected);
	ck_assert_int_eq(run.gate.state, GATE_OPEN);
	ck_assert(gate_deadline(&run.gate) == INFINITY);
	gate_free(&run.gate);
}
END_TEST

START_TEST(notices_and_replies_do_not_wake_it)
{
	struct run run;

	play(&run, "\033[O\033[0n|\033[?997;1n\033[<35;5;5M", 0);
	ck_assert(run.gate.is_asleep && run.gate.to_command.length == 0);
	ck_assert_str_eq(buffer_text(&run.gate.to_effects), "\033[0n");
	gate_free(&run.gate);
}
END_TEST

START_TEST(a_lost_fence_holds_up_ctrl_c_for_ten_seconds_only)
{
	struct run run;

	play(&run, "\003" SECONDS_7 "\003" SECONDS_7 "\003\033[0n", INFINITY);
	ck_assert_str_eq(buffer_text(&run.gate.to_command), "\003");
	gate_free(&run.gate);
}
END_TEST

START_TEST(a_lost_fence_does_not_cost_the_command_its_replies_for_good)
{
	struct run run;

	play(&run, "l|s", INFINITY);
	ck_assert(gate_is_owed(&run.gate));
	run.gate.command_has_asked = true;
	pass_time(&run, 6);
	ck_assert(!gate_is_owed(&run.gate));
	gate_free(&run.gate);
}
END_TEST

static const struct {
	const char *line;
	bool is_for_typing;
} shells[] = {
	{"-bash", true},
	{"/usr/bin/zsh -d -i", true},
	{"bash --posix -o vi --rcfile /etc/passwd", true},
	{"fish -l -C echo", true},
	{"bash -i script", false},
	{"bash -lic ls", false},
	{"fish --command=ls", false},
	{"bash --rcfile /dev/fd/63", false},
	{"rbash", false},
	{"vi", false},
};

START_TEST(only_a_shell_that_reads_the_keyboard_is_started_again)
{
	char line[100];
	char *words[10] = {0};

	snprintf(line, sizeof line, "%s", shells[_i].line);
	for (size_t i = 0; (words[i] = strtok(i == 0 ? line : NULL, " ")) != NULL;)
		i++;
	ck_assert_int_eq(shell_is_for_typing(words), shells[_i].is_for_typing);
}
END_TEST

void add_waking_tests(TCase *group)
{
	ADD_FOR_EACH(group, the_command_gets_what_the_user_meant_it_to, wakings);
	tcase_add_test(group, a_lost_fence_holds_up_ctrl_c_for_ten_seconds_only);
	tcase_add_test(group, notices_and_replies_do_not_wake_it);
	tcase_add_test(group, a_lost_fence_does_not_cost_the_command_its_replies_for_good);
	ADD_FOR_EACH(group, only_a_shell_that_reads_the_keyboard_is_started_again, shells);
}
