/* What must be waited for before the shell gets the terminal, on a simulated clock. */
#include <string.h>

#include "groups.h"
#include "term/replies.h"
#include "term/typing.h"

#define START 100.0

/* What is typed at an exit, a byte every `gap` seconds, and what the shell gets of it. */
static const struct {
	const char *typed;
	double gap;
	const char *left;
	bool is_screensaver;
} exits[] = {
	{"echo the quick brown fox jumps\nls\n", 0.12, "ls\n", false},
	{"echo slowly\nls\n", 0.9, "ls\n", false},
	{"xls\n", 1.1, "ls\n", false},
	{"rm x\003ls\n", 0.12, "ls\n", false},
	{"\nls\n", 0.12, "ls\n", false},
	{"an unmarked\r\npaste\nof lines\n", 0, "", false},
	{"\033[200~a paste\nthat takes\nvery long\n\033[201~ls\n", 3, "ls\n", false},
	{"\033[200~\033[201~ls\n", 0, "ls\n", false},
	{"cd build\ntouch ran\n", 0.12, "", true},
	{"echo touch\n", 0.6, "", true},
	{"\003\003\004\n\n", 0.3, "", true},
	{"\nls\n", 1.1, "ls\n", true},
};

START_TEST(a_line_reaches_the_shell_whole_or_not_at_all)
{
	const uint8_t *at = (const uint8_t *)exits[_i].typed;
	const uint8_t *end = at + strlen(exits[_i].typed);
	struct typing typing = {.is_burst = exits[_i].is_screensaver};
	struct parser parser = {0};
	struct token key;
	double now = START;

	do {
		ck_assert(parser_next(&parser, &at, end, &key));
		typing_add(&typing, &key, false, now);
		now += exits[_i].gap;
	} while (at < end && now < typing.ends_at);
	ck_assert_str_eq((const char *)at, exits[_i].left);
}
END_TEST

START_TEST(a_quit_is_clean_unless_it_falls_in_a_line)
{
	struct typing typing = {0};

	typing_add(&typing, &(struct token){.bytes = "q"}, true, START);
	ck_assert_double_le(typing.ends_at, START);
	typing_add(&typing, &(struct token){.bytes = "e"}, false, START + 1);
	typing_add(&typing, &(struct token){.bytes = "q"}, true, START + 1.5);
	ck_assert_double_ge(typing.ends_at, START + 2.5);
}
END_TEST

static void take(struct replies *replies, enum token_type type)
{
	replies_take(replies, &(struct token){.type = type});
}

START_TEST(late_replies_are_awaited_for_seconds_and_lost_ones_are_not)
{
	struct replies replies = {0};

	replies_ask(&replies, FOR_FENCE, START);
	replies_ask(&replies, FOR_PACING, START);
	ck_assert_double_eq(replies_due(&replies, START + 1), START + 4);
	take(&replies, TOKEN_IDENTITY);
	ck_assert_double_eq(replies_due(&replies, START + 1), START + 6);
	replies_ask(&replies, FOR_FENCE, START + 1);
	take(&replies, TOKEN_IDENTITY);
	ck_assert_double_eq(replies_due(&replies, START + 1), 0);
}
END_TEST

START_TEST(a_local_terminal_that_has_never_answered_gets_under_a_second)
{
	struct replies replies = {.is_local = true};

	replies_ask(&replies, FOR_PACING, START);
	replies_ask(&replies, FOR_FENCE, START + 0.3);
	ck_assert_double_lt(replies_due(&replies, START + 0.3), START + 1);
	take(&replies, TOKEN_ACKNOWLEDGE);
	ck_assert_double_gt(replies_due(&replies, START + 0.3), START + 5);
}
END_TEST

START_TEST(a_cursor_report_is_a_reply_only_while_one_is_owed)
{
	const struct token report = {.type = TOKEN_KEY, .bytes = "\033[1;2R", .length = 6};
	struct token tokens[] = {report, report};
	struct replies replies = {0};

	replies_ask(&replies, FOR_FENCE, START);
	replies_ask(&replies, FOR_PACING, START);
	replies_take(&replies, &tokens[0]);
	replies_take(&replies, &tokens[1]);
	ck_assert_int_eq(tokens[0].type, TOKEN_ACKNOWLEDGE);
	ck_assert_int_eq(tokens[1].type, TOKEN_KEY);
	ck_assert_str_eq(replies_ask(&replies, FOR_FENCE, START), "\033[5n");
}
END_TEST

START_TEST(a_terminal_that_ignores_status_is_paced_by_its_identity)
{
	struct replies replies = {0};
	struct token token = {.type = TOKEN_IDENTITY};

	ck_assert_str_eq(replies_ask(&replies, FOR_PACING, START), "\033[5n");
	replies_ask(&replies, FOR_FENCE, START);
	replies_take(&replies, &token);
	ck_assert(!token.paces && token.paces_lost == 1);
	ck_assert_str_eq(replies_ask(&replies, FOR_PACING, START), "\033[c");
	replies_take(&replies, &token);
	ck_assert(token.paces && token.paces_lost == 0 && replies_due(&replies, START) == 0);
}
END_TEST

START_TEST(a_reply_from_beyond_a_multiplexer_is_awaited_past_its_own)
{
	struct replies replies = {0};
	struct token token = {.type = TOKEN_ACKNOWLEDGE};

	replies_ask(&replies, FOR_SOUNDING, START);
	replies_ask(&replies, FOR_FENCE, START);
	replies_take(&replies, &(struct token){.type = TOKEN_IDENTITY});
	ck_assert_double_gt(replies_due(&replies, START), START);
	replies_take(&replies, &token);
	ck_assert(token.type == TOKEN_SOUNDING && replies_due(&replies, START) == 0);
}
END_TEST

void add_leaving_tests(TCase *group)
{
	tcase_add_test(group, a_terminal_that_ignores_status_is_paced_by_its_identity);
	tcase_add_test(group, a_reply_from_beyond_a_multiplexer_is_awaited_past_its_own);
	ADD_FOR_EACH(group, a_line_reaches_the_shell_whole_or_not_at_all, exits);
	tcase_add_test(group, a_local_terminal_that_has_never_answered_gets_under_a_second);
	tcase_add_test(group, a_quit_is_clean_unless_it_falls_in_a_line);
	tcase_add_test(group, late_replies_are_awaited_for_seconds_and_lost_ones_are_not);
	tcase_add_test(group, a_cursor_report_is_a_reply_only_while_one_is_owed);
}
