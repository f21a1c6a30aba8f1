/* Each kind of terminal gets the picture that it can show, and nothing that it cannot. */
#include "terminal.h"

#define SCENE "fox --fox-drift off --script /dev/null"
#define TEXT "\033[38;5;196mcafé\033[m"

static const struct {
	const char *environment;
	struct style style;
	const char *forbidden[6];
} terminals[] = {
	{"TERM=xterm-256color", {.colours = 256}, {"?2026h"}},
	{"TERM=xterm", {.colours = 8}, {"38;5", "48;5"}},
	{"TERM=xterm COLORTERM=truecolor", {.colours = 256}, {NULL}},
	{"TERM=tmux-256color", {.colours = 256}, {"X", "]11"}},
	{"TERM=screen", {.colours = 8}, {"X", "]11", "$p"}},
	{"TERM=linux", {.glyphs = GLYPHS_ASCII, .colours = 8}, {"?1049", "?100", "]11", "$p"}},
	{"TERM=vt100", {.glyphs = GLYPHS_ASCII}, {"[?", "]11", "$<", "G", "X"}},
	{"TERM=foot", {.colours = 256}, {NULL}},
	{"TERM=alacritty", {.colours = 256}, {NULL}},
	{"TERM=xterm-kitty", {.colours = 256}, {NULL}},
	{"TERM=never-heard-of-it", {.colours = 256}, {"X", "G"}},
	{"NO_COLOR=1", {.colours = 0}, {"38;5"}},
	{"COLORFGBG='0;15'", {.colours = 256, .light = true}, {NULL}},
	{"LANG=C", {.glyphs = GLYPHS_ASCII, .colours = 256, .ascii_only = true}, {"\xc3", "\xe2"}},
	{"LANG=C LC_CTYPE=xx_NOT_INSTALLED.utf8", {.colours = 256}, {NULL}},
};

START_TEST(each_terminal_gets_what_it_supports)
{
	struct terminal *terminal =
		terminal_start(60, 20, "%s exec motes " SCENE " %s", terminals[_i].environment,
	                       scratch_file("text", TEXT));
	struct fixture *expected = fixture_open(TEXT, SCENE " --size 60x20");

	expected->style = terminals[_i].style;
	terminal_await_frame(terminal, expected);
	terminal_type(terminal, "q");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	for (const char *const *bytes = terminals[_i].forbidden; *bytes != NULL; bytes++)
		ck_assert_msg(terminal_count(terminal, *bytes) == 0, "it sent %s", *bytes);
	terminal_await_text(terminal, "caf", false);
	fixture_close(expected);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_pty_with_no_size_is_80_by_24)
{
	struct terminal *terminal = terminal_start(0, 0, "exec motes " SCENE);
	struct fixture *expected = fixture_open(NULL, SCENE);

	emulator_resize(terminal->emulator, 80, 24);
	terminal_await_frame(terminal, expected);
	fixture_close(expected);
	terminal_close(terminal);
}
END_TEST

START_TEST(replies_and_keys_change_the_style)
{
	struct terminal *terminal = terminal_start(
		60, 20, "exec motes frost --frost-time 0 --seed 1 --script /dev/null");
	struct fixture *expected = fixture_open(
		NULL, "frost --frost-time 0 --size 60x20 --background light --glyphs blocks");

	terminal_await_output(terminal, "\033]11;?", 1);
	terminal_type(terminal, "\033]11;rgb:ffff/ffff/ffff\033\\\033[?2026;2$yg");
	fixture_run(expected, 60);
	terminal_await_frame(terminal, expected);
	terminal_type(terminal, "q");
	terminal_finish(terminal);
	ck_assert_int_gt(terminal_count(terminal, "\033[?2026h"), 0);
	terminal_assert_restored(terminal, 1);
	fixture_close(expected);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_passive_run_asks_nothing_and_sets_no_mouse_mode)
{
	struct terminal *terminal = terminal_start(80, 24, "exec motes rain --passive -d 0.2");

	ck_assert_int_eq(terminal_finish(terminal), 0);
	ck_assert_int_eq(terminal_count(terminal, "5n") + terminal_count(terminal, "]11") +
	                         terminal_count(terminal, "$p") + terminal_count(terminal, "?100"),
	                 0);
	terminal_assert_restored(terminal, 1);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_live_run_reads_the_users_config)
{
	struct terminal *terminal =
		terminal_start(60, 20,
	                       "home=$(mktemp -d); mkdir $home/motes; "
	                       "printf 'glyphs = ascii\\nfox-size = 2\\n' >$home/motes/config; "
	                       "XDG_CONFIG_HOME=$home motes " SCENE " --fox-size 0.5; rm -r $home");
	struct fixture *expected =
		fixture_open(NULL, SCENE " --size 60x20 --glyphs ascii --fox-size 0.5");

	terminal_await_frame(terminal, expected);
	terminal_type(terminal, "q");
	terminal_finish(terminal);
	fixture_close(expected);
	terminal_close(terminal);
}
END_TEST

START_TEST(a_long_export_shows_progress_and_leaves_no_file_if_interrupted)
{
	struct terminal *terminal = terminal_start(
		80, 24,
		"folder=$(mktemp -d); trap : INT; "
		"motes balls --size 1000x500 --fps 1 --balls-count 50000 -d 24h --export $folder/a.cast; rmdir $folder");

	terminal_await_text(terminal, "motes: exporting,", true);
	terminal_type(terminal, "\x03");
	ck_assert_int_eq(terminal_finish(terminal), 0);
	terminal_close(terminal);
}
END_TEST

void add_terminal_type_tests(TCase *group)
{
	ADD_FOR_EACH(group, each_terminal_gets_what_it_supports, terminals);
	tcase_add_test(group, a_pty_with_no_size_is_80_by_24);
	tcase_add_test(group, replies_and_keys_change_the_style);
	tcase_add_test(group, a_passive_run_asks_nothing_and_sets_no_mouse_mode);
	tcase_add_test(group, a_live_run_reads_the_users_config);
	tcase_add_test(group, a_long_export_shows_progress_and_leaves_no_file_if_interrupted);
}
