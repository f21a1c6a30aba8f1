#include <locale.h>
#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

#include "console/console.h"
#include "groups.h"
#include "output/snapshot.h"

struct example {
	const char *text, *expected;
};

static void assert_page(const struct example *example, const char *options,
                        enum snapshot_format format)
{
	struct fixture *fixture = fixture_open(example->text, "blackhole %s", options);
	struct buffer out = {0};

	snapshot_add(&out, fixture_frame(fixture), format, 0, false);
	ck_assert_str_eq(buffer_text(&out), example->expected);
	buffer_free(&out);
	fixture_close(fixture);
}

static const struct example layouts[] = {
	{"one\r\n1%\r99%\nthree\nfour", "one\n99%\nthree\n"},
	{"gone\nb\nc\033[H\033[M", "b\nc\n\n"},
	{"\033[1;2r\033[!p1\n2\n3", "1\n2\n3\n"},
	{"a\033[14b", "aaaaaaaaaa\naaaaa\n\n"},
	{"\0337\033(0\0338qqq", "qqq\n\n\n"},
	{"old\rMac\r", "old\nMac\n\n"},
	{"1\n2\n3\n4\n\033[2A\033[2Cx", "1\n2\n3 x\n"},
	{"1\n2\n3\n4\n\033[H\033[2Jnew", "new\n\n\n"},
	{"$ vi\n\033[?1049h\033[Hgone\033[?1049l$", "$ vi\n$\n\n"},
	{"e\becho\033[2D\033[P\033[@-", "ec-o\n\n\n"},
	{"\033(0lq\033[2bk\033(B\n\016x\017x\n─\033[3b", "┌───┐\n│x\n────\n"},
	{"\033[5b\033[99999;99999H\033[99999@\033[99999Zx\0337\033[Hy\0338z", "y\n\nxz\n"},
	{"日本\033[2Gx\n日本\033[3G\033[1K\n12345678日\r\033[@", " x本\n\n 12345678\n"},
	{"a\nb\nc\033[2;3r\033[3H\nd", "a\nc\nd\n"},
	{"123456789❤\ufe0fx", "123456789\n❤\ufe0fx\n\n"},
	{"\033Pq#0~~\033\\\n", "the text i\n\n\n"},
	{"\xef\xbb\xbfmark", "mark\n\n\n"},
	{"0123456789\nnext", "0123456789\nnext\n\n"},
	{"0123456789wrapped", "0123456789\nwrapped\n\n"},
	{"a\tb\tcd", "a       bc\nd\n\n"},
	{"012345678日本", "012345678\n日本\n\n"},
	{"e\u0301 \u1112\u1161\u11ab", "é 한\n\n\n"},
	{"👨‍👩‍👧👍🏽❤\ufe0f1\ufe0f\u20e3",
         "👨‍👩‍👧👍🏽❤\ufe0f1\ufe0f\u20e3\n\n\n"},
	{"বাংলা 6789X", "বাংলা 6789\nX\n\n"},
	{"\u0600١٢ a\u00adb789X", "\u0600١٢ a\u00adb789\nX\n\n"},
	{"🇯🇵🇫🇷456789X", "🇯🇵🇫🇷456789\nX\n\n"},
	{"किताब56789X", "किताब56789\nX\n\n"},
	{"\xe2\x80\xaeשלום\xe2\x80\xac\u200b!", "שלום!\n\n\n"},
	{"\033]0;title\aa\033]52;c;Zm9v\033\\b\033[?1000hc\033[6nd\033(Be\033=f", "abcdef\n\n\n"},
	{"\033]8;;http://example.com\033\\link\033]8;;\033\\", "link\n\n\n"},
	{"\033Pq\nsixel\n\033\\a\xc2\x9b"
         "0Kb\xc2\x9d"
         "0;t\xc2\x9c"
         "c\033kname\033\\",
         "abc\n\n\n"},
	{"ﾊﾟﾝ ｶﾞｽ789X", "ﾊﾟﾝ ｶﾞｽ789\nX\n\n"},
	{"می\u200cخو", "می\u200cخو\n\n\n"},
	{"a\033]0;never ends\nb\033[", "a\nb\n\n"},
	{"a\a\x7f\x01\bb", "b\n\n\n"},
	{"caf\xe9 \xf0\x9f", "caf\ufffd \ufffd\n\n\n"},
};

START_TEST(text_is_laid_out_as_a_terminal_would)
{
	assert_page(&layouts[_i], "--size 10x3", SNAPSHOT_TEXT);
}
END_TEST

static const struct example styles[] = {
	{"\033[01;34mdir\033[0m x", "\033[1;34mdir \033[mx\n"},
	{"\033[38;5;208;48;5;17ma\033[39mb\033[49;91mc",
         "\033[38;5;208;48;5;17ma\033[39mb\033[0;91mc\033[m\n"},
	{"\033[38;2;255;135;0ma\033[38:2::0:0:255mb\033[48:5:3mc",
         "\033[38;5;208ma\033[38;5;21mb\033[43mc\033[m\n"},
	{"\033[?2004he\becho", "echo\n"},
	{"日\b日本\b\b本", "\033[1m日本\033[m\n"},
	{"\033[42m+\033[K", "\033[42m+         \033[m\n"},
	{"N\bN_\bu_\bb\bb", "\033[1mN\033[0;4mu\033[1mb\033[m\n"},
	{"\033[4:3;58;5;1ma\033[4:0mb\033[>4;1mc", "\033[4ma\033[mbc\n"},
	{"\033[2;3;9ma\033[22;23;29;107m \033[m", "\033[2;3;9ma\033[0;107m \033[m\n"},
};

START_TEST(colours_and_attributes_are_kept)
{
	assert_page(&styles[_i], "--size 10x1", SNAPSHOT_ANSI);
}
END_TEST

static const struct example banners[] = {
	{"ab\nabcd  \n\n\n", "\n  ab\n  abcd\n\n"},
	{"0123456789ab", "\n23456789\n\n\n"},
	{"1\n2\n3\n4\n5\n6", "   1\n   2\n   3\n   4\n"},
	{"日本語の文", "\n 本語の\n\n\n"},
};

START_TEST(centred_text_is_one_clipped_block)
{
	assert_page(&banners[_i], "--size 8x4 --center", SNAPSHOT_TEXT);
}
END_TEST

START_TEST(json_has_halves_escapes_and_attributes)
{
	assert_page(
		&(struct example){
			"\033[1;31m日\033[m\"\\",
			"{\"tick\":0,\"cols\":5,\"rows\":1,\"cells\":[[[\"日\",1,-1,[\"bold\"]],[\"\",1,-1,[\"bold\"]],"
			"[\"\\\"\",-1,-1],[\"\\\\\",-1,-1],[\" \",-1,-1]]]}\n"},
		"--size 5x1", SNAPSHOT_JSON);
}
END_TEST

START_TEST(with_24_bits_the_text_keeps_its_exact_colours)
{
	const char *text = "\033[38;2;1;2;3;48:2::250:128:9ma";

	assert_page(&(struct example){text, "\033[38;2;1;2;3;48;2;250;128;9ma\033[m\n"},
	            "--size 1x1 --color 24bit", SNAPSHOT_ANSI);
	assert_page(
		&(struct example){
			text,
			"{\"tick\":0,\"cols\":1,\"rows\":1,\"cells\":[[[\"a\",\"#010203\",\"#fa8009\"]]]}\n"},
		"--size 1x1 --color truecolor", SNAPSHOT_JSON);
}
END_TEST

START_TEST(text_reflows_on_resize)
{
	struct fixture *fixture = fixture_open("abcdefgh", "blackhole --size 8x2");

	fixture_send(fixture, EVENT_RESIZE, 3, 2);
	ck_assert_str_eq(frame_text(fixture_frame(fixture)), "abc\ndef\n");
	fixture_close(fixture);
}
END_TEST

START_TEST(junk_never_leaves_a_control_in_a_frame)
{
	static const char likely[] =
		"\033\033[]P\\;:38m\a\b\r\n\t\xc2\x9b\xcc\x81\xe0\xa4\xbf\xf0\x9f\x87\xa6";
	struct random random = {5};
	char junk[400] = "";

	for (int round = 0; round < 300; round++) {
		for (size_t i = 0; i < sizeof junk - 1; i++)
			junk[i] =
				(char)(round % 2 ? likely[random_below(&random, sizeof likely - 1)]
			                         : (int)random_below(&random, 255) + 1);
		struct fixture *fixture =
			fixture_open(junk, "blackhole --size 30x9 --center=%d", round % 3 == 0);

		for (const uint8_t *at = (const uint8_t *)frame_text(fixture_frame(fixture));
		     *at != '\0'; at++)
			REQUIRE((*at >= ' ' || *at == '\n') && *at != 0x7f &&
			                !(at[0] == 0xc2 && at[1] < 0xa0),
			        "byte %x", *at);
		fixture_close(fixture);
	}
}
END_TEST

static bool survives(struct console *console, const char *before, int32_t code)
{
	char text[32] = "";
	char wanted[8] = "";
	struct buffer shown = {0};

	utf8proc_encode_char(code, (uint8_t *)wanted);
	console_feed(console, text,
	             (size_t)snprintf(text, sizeof text, "\r\033[K%s%s", before, wanted));
	const struct line *line = console_rows(console)->lines[0];

	snapshot_add_cells(&shown, line->cells, line->length, console_state(console)->clusters,
	                   SNAPSHOT_TEXT);
	bool found = shown.length >= strlen(wanted) &&
	             strcmp(buffer_text(&shown) + shown.length - strlen(wanted), wanted) == 0;

	buffer_free(&shown);
	return found;
}

/* The C library is the judge, as it is for most terminals. */
START_TEST(nothing_in_unicode_that_takes_a_cell_vanishes)
{
	static const char *const before[] = {"", "a", "日", "বা", "\u0600", "👍\u200d", "🇯"};
	struct clusters clusters = {0};
	struct console *console = console_open(10, 1, ENDS_IN_LF, &clusters);
	int visible = 0;

	ck_assert_ptr_nonnull(setlocale(LC_CTYPE, "C.UTF-8"));
	for (int32_t code = ' '; code <= 0x10ffff; code++) {
		if (wcwidth(code) <= 0)
			continue;
		visible++;
		REQUIRE(survives(console, before[_i], code), "U+%04X vanishes after '%s'", code,
		        before[_i]);
	}
	ck_assert_int_gt(visible, 100000);
	console_close(console);
	clusters_free(&clusters);
}
END_TEST

START_TEST(following_shows_the_last_screenful_and_letters_in_flight_keep_their_places)
{
	struct fixture *fixture = fixture_open("one\ntwo\nthree", "blackhole --follow --size 8x3");
	const struct letters *letters = &fixture_world(fixture)->letters;

	letters_wake(&fixture_world(fixture)->letters, 8)->at.x += 40;
	fixture_add_text(fixture, "\nfour");
	ck_assert(letters->awake_count == 1 && bits_has(letters->awake, 0));
	fixture_run(fixture, 300);
	ck_assert_str_eq(frame_text(fixture_frame(fixture)), "two\nthree\nfour\n");
	fixture_close(fixture);
}
END_TEST

void add_text_tests(TCase *group)
{
	tcase_add_test(group,
	               following_shows_the_last_screenful_and_letters_in_flight_keep_their_places);
	tcase_add_loop_test(group, nothing_in_unicode_that_takes_a_cell_vanishes, 0, 7);
	ADD_FOR_EACH(group, text_is_laid_out_as_a_terminal_would, layouts);
	ADD_FOR_EACH(group, colours_and_attributes_are_kept, styles);
	ADD_FOR_EACH(group, centred_text_is_one_clipped_block, banners);
	tcase_add_test(group, json_has_halves_escapes_and_attributes);
	tcase_add_test(group, with_24_bits_the_text_keeps_its_exact_colours);
	tcase_add_test(group, text_reflows_on_resize);
	tcase_add_test(group, junk_never_leaves_a_control_in_a_frame);
}
