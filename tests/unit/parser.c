#include <string.h>

#include "groups.h"
#include "term/keyboard.h"

static const struct {
	const char *bytes, *tokens;
} inputs[] = {
	{"\033[<0;304;7M\033[<32;305;8M\033[<0;305;8m\033[<35;1;1M",
         "press 303,6 drag 304,7 release 304,7 hover 0,0 "},
	{"\033[<0;0;0M\033[<0;5m\033[<M\033[<0;-3;4M",
         "press -1,-1 release -1,-1 press -1,-1 press -1,-1 "},
	{"\033[<35;99999999999999999999;2M", "hover 99998,1 "},
	{"\033[<64;2;2M\033[<2;2;2M\033[<2;2;2m\033[<128;2;2M\033[<16;2;2M",
         "up 1,1 right 1,1 other 1,1 click 1,1 press 1,1 "},
	{"\033[M qq\033[M#\xff\xfe", "press 80,80 release 222,221 "},
	{"\033[0nq\033[0n", "ack q ack "},
	{"\033]11;rgb:ffff/ffff/dddd\033\\\033]11;rgb:1e/1e/2e\a\033]10;rgb:0/0/0\a",
         "-1=ffffdd -1=1e1e2e "},
	{"\033]4;12;rgb:f/8/0\a\033]4;16;rgb:0/0/0\a\033P>|foot(1.13)\033\\\033[>65;7001;1c\033Pq",
         "12=ff8800 description description unused q "},
	{"[]\r\nt", "[ ] Enter Enter t "},
	{"\033[?2026;2$y\033[?2026;0$y\033[I\033[O\033[?62;4c\033[8;24;80t",
         "sync notice notice identity "},
	{"\033[?997;1n\033[48;24;80;0;0t", "notice notice "},
	{"\033[7$p", "unused p "},
	{"\033[+B\033[;up", "unused unused p "}, /* libtermkey crashes on these */
	{"\033[A\033OB\033[C\033[D\t\033[Z", "Up Down Right Left Tab S-Tab "},
	{" ?+-\x03\x0c\x1aQ", "Space ? + - C-c C-l C-z q "},
	{"é🦊\033[15~\033[[A\033x\033[1;5A\xc3p",
         "unused unused unused unused unused unused unused p "},
	{"\033\033[0n", "q ack "},
	{"\033[12Mp", "unused p "}, /* libtermkey takes this for the start of a mouse report */
	{"\033]p\033[\033[0n\033O\033[0n", "unused p unused ack unused ack "},
	{"\033]1;never ends\x03", "C-c "},
};

static void describe(const struct token *token, struct keyboard *keyboard, struct buffer *out)
{
	static const char *const actions[] = {"press", "release", "drag",  "hover", "right",
	                                      "up",    "down",    "click", "other"};

	if (token->type == TOKEN_MOUSE) {
		buffer_printf(out, "%s %d,%d ", actions[token->action], token->col, token->row);
	} else if (token->type == TOKEN_KEY) {
		enum key key = keyboard_identify(keyboard, token);

		buffer_printf(out, "%s ", key == KEY_UNUSED ? "unused" : key_name(key));
	} else if (token->type == TOKEN_COLOUR) {
		buffer_printf(out, "%d=%06x ", token->entry, token->colour);
	} else if (token->type == TOKEN_NOTICE) {
		buffer_add_text(out, "notice ");
	} else if (token->type == TOKEN_DESCRIPTION) {
		buffer_add_text(out, "description ");
	} else {
		buffer_add_text(out, token->type == TOKEN_ACKNOWLEDGE ? "ack "
		                     : token->type == TOKEN_IDENTITY  ? "identity "
		                                                      : "sync ");
	}
}

START_TEST(input_is_read_the_same_however_it_is_split)
{
	const uint8_t *start = (const uint8_t *)inputs[_i].bytes;
	size_t length = strlen(inputs[_i].bytes);
	struct keyboard keyboard = {0};
	struct buffer out = {0};

	for (size_t piece = 1; piece <= length; piece++) {
		struct parser parser = {0};
		struct token token;

		out.length = 0;
		for (const uint8_t *at = start; at < start + length;) {
			const uint8_t *end =
				(size_t)(start + length - at) > piece ? at + piece : start + length;

			while (parser_next(&parser, &at, end, &token))
				describe(&token, &keyboard, &out);
		}
		ck_assert_str_eq(buffer_text(&out), inputs[_i].tokens);
	}
	keyboard_free(&keyboard);
	buffer_free(&out);
}
END_TEST

START_TEST(no_short_sequence_spoils_the_key_after_it)
{
	struct keyboard keyboard = {0};

	for (int i = 0; i < 256 * 256; i++) {
		const uint8_t bytes[] = {
			'\033', (uint8_t)(i / 256), (uint8_t)(i % 256), '\033', '[', 'A'};
		const uint8_t *at = bytes;
		struct parser parser = {0};
		struct token token;
		enum key last = KEY_UNUSED;

		while (parser_next(&parser, &at, bytes + sizeof bytes, &token))
			if (token.type == TOKEN_KEY)
				last = keyboard_identify(&keyboard, &token);
		REQUIRE(last == KEY_UP, "after ESC %02x %02x", bytes[1], bytes[2]);
	}
	keyboard_free(&keyboard);
}
END_TEST

START_TEST(only_what_may_be_a_whole_key_times_out)
{
	static const uint8_t report[] = "\033[<0;1";
	const uint8_t *at = report;
	struct parser parser = {0};
	struct token token;

	for (size_t length = 1; length < sizeof report; length++) {
		ck_assert(!parser_next(&parser, &at, report + length, &token));
		ck_assert_int_eq(parser_is_waiting(&parser, false), length <= 2);
		ck_assert(parser_is_waiting(&parser, true));
	}
}
END_TEST

void add_parser_tests(TCase *group)
{
	ADD_FOR_EACH(group, input_is_read_the_same_however_it_is_split, inputs);
	tcase_add_test(group, no_short_sequence_spoils_the_key_after_it);
	tcase_add_test(group, only_what_may_be_a_whole_key_times_out);
}
