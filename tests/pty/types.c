/* Each kind of terminal gets the picture that it can show, and nothing that it cannot. */
#include "base/clock.h"
#include "term/pacer.h"
#include "terminal.h"

#define SCENE "fox --fox-drift off --script /dev/null"
#define WEDGE "\xf0\x9f"
#define TEXT "\033[38;5;196mcafé\033[m"

static const struct {
	const char *environment;
	struct style style;
	const char *forbidden[6];
} terminals[] = {
	{"TERM=xterm-256color",
         {.glyphs = GLYPHS_MIXED, .colours = 256},
         {"?2026h", "\033P", "]4;"}},
	{"TERM=xterm", {.glyphs = GLYPHS_MIXED, .colours = 8}, {"38;5", "48;5"}},
	{"TERM=xterm COLORTERM=truecolor",
         {.glyphs = GLYPHS_MIXED, .colours = TRUE_COLOURS},
         {NULL}},
	{"TERM=screen COLORTERM=truecolor STY=x VTE_VERSION=7000",
         {.glyphs = GLYPHS_MIXED, .colours = 256},
         {"8;2;"}},
	{"TERM=alacritty VTE_VERSION=7000",
         {.glyphs = GLYPHS_MIXED, .colours = TRUE_COLOURS},
         {WEDGE}},
	{"TERM=st-256color TERM_PROGRAM=WezTerm",
         {.glyphs = GLYPHS_MIXED, .colours = 256},
         {WEDGE}},
	{"VTE_VERSION=7000 TERM_PROGRAM=vscode", {.glyphs = GLYPHS_MIXED, .colours = 256}, {WEDGE}},
	{"XTERM_VERSION=x TERM_PROGRAM=ghostty", {.glyphs = GLYPHS_MIXED, .colours = 256}, {WEDGE}},
	{"VTE_VERSION=7000",
         {.glyphs = GLYPHS_MIXED, .colours = 256},
         {NULL}}, /* a VT100 answers */
	{"TERM=xterm-ghostty", {.glyphs = GLYPHS_MOSAIC, .colours = TRUE_COLOURS}, {NULL}},
	{"TERM=tmux-256color", {.glyphs = GLYPHS_MIXED, .colours = 256}, {"X", "]11"}},
	{"TERM=screen", {.glyphs = GLYPHS_MIXED, .colours = 8}, {"X", "]11", "$p"}},
	{"TERM=linux", {.glyphs = GLYPHS_ASCII, .colours = 8}, {"?1049", "?100", "]11", "$p"}},
	{"TERM=vt100", {.glyphs = GLYPHS_ASCII}, {"[?", "]11", "$<", "G", "X"}},
	{"TERM=foot", {.glyphs = GLYPHS_MOSAIC, .colours = TRUE_COLOURS}, {NULL}},
	{"TERM=alacritty", {.glyphs = GLYPHS_MIXED, .colours = TRUE_COLOURS}, {NULL}},
	{"TERM=xterm-kitty", {.glyphs = GLYPHS_MOSAIC, .colours = TRUE_COLOURS}, {NULL}},
	{"TERM=never-heard-of-it", {.glyphs = GLYPHS_MIXED, .colours = 256}, {"X", "G"}},
	{"NO_COLOR=1", {.glyphs = GLYPHS_MIXED, .colours = 0}, {"38;5"}},
	{"COLORFGBG='0;15'",
         {.glyphs = GLYPHS_MIXED, .colours = 256, .backdrop = RGB_WHITE},
         {NULL}},
	{"LANG=C", {.glyphs = GLYPHS_ASCII, .colours = 256, .ascii_only = true}, {"\xc3", "\xe2"}},
	{"LANG=C LC_CTYPE=xx_NOT_INSTALLED.utf8", {.glyphs = GLYPHS_MIXED, .colours = 256}, {NULL}},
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
		NULL, "frost --frost-time 0 --size 60x20 --background light --glyphs mosaic");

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

static const struct {
	const char *environment, *reply, *options;
} descriptions[] = {
	{"", "\033P1$r0;48:2::1:2:3m\033\\", "--color 24bit"},
	{"", "\033P>|WezTerm 2024\033\\\033[>1;277;0c", "--color 24bit --glyphs mosaic"},
	{"", "\033[>65;7006;1c", "--color 24bit --glyphs mosaic"},
	{"", "\033P1$r0;48;5;16m\033\\\033[>1;10;0c", ""},
	{"VTE_VERSION=7000", "", "--color 24bit --glyphs mosaic"},
	{"VTE_VERSION=7000", "\033[>1;115;0c", ""},
	{"VTE_VERSION=7000", "\033[>65;5402;1c", "--color 24bit"},
	{"TERM_PROGRAM=WezTerm COLORTERM=truecolor", "\033P>|Konsole\033\\", "--color 24bit"},
	{"TERM=foot", "\033P1$r0;48:5:16m\033\\\033P>|Other\033\\", ""},
};

START_TEST(a_terminal_that_is_no_vt100_is_asked_what_it_can_do)
{
	struct terminal *terminal = terminal_start(60, 20, "SSH_TTY=x %s exec motes " SCENE,
	                                           descriptions[_i].environment);
	struct fixture *expected =
		fixture_open(NULL, SCENE " --size 60x20 %s", descriptions[_i].options);

	terminal->mute = true;
	terminal_await_output(terminal, "\033[c", 1);
	terminal_type(terminal, "\033[?64;1c");
	terminal_await_output(terminal, "$qm", 1);
	terminal_type(terminal, descriptions[_i].reply);
	terminal_await_frame(terminal, expected);
	fixture_close(expected);
	terminal_close(terminal);
}
END_TEST

START_TEST(the_terminal_theme_draws_at_once_and_takes_the_palette_when_it_comes)
{
	struct terminal *terminal = terminal_start(60, 20, "exec motes " SCENE " --theme terminal");
	struct fixture *expected = fixture_open(NULL, SCENE " --size 60x20 --theme terminal");
	char reply[64];

	terminal_await_frame(terminal, expected);
	ck_assert_int_eq(terminal_count(terminal, ";?\033\\"), 1 + BASIC_COLOURS);
	for (int i = 0; i < BASIC_COLOURS; i++) {
		snprintf(reply, sizeof reply, "\033]4;%d;rgb:%02x/80/c0\a", i, 16 * i);
		terminal_type(terminal, reply);
		expected->style.basic[i] = rgb_make(16 * i, 0x80, 0xc0);
		expected->style.basic_known |= 1U << i;
	}
	terminal_await_frame(terminal, expected);
	ck_assert_int_eq(terminal_count(terminal, "\033]4;"), BASIC_COLOURS);
	fixture_close(expected);
	terminal_close(terminal);
}
END_TEST

/* A slow machine only sends less. */
START_TEST(a_remote_screensaver_is_frugal)
{
	double start = clock_now();
	struct terminal *terminal = terminal_start(
		200, 50, "SSH_CONNECTION=x exec motes -s water --color 24bit -d 2 %s",
		_i ? "--exact" : "");

	ck_assert_int_eq(terminal_finish(terminal), 0);
	ck_assert_double_lt((double)terminal->output.length,
	                    PACER_FRUGAL_RATE * (clock_now() - start + 0.5));
	terminal_close(terminal);
}
END_TEST

START_TEST(the_wheel_and_keys_show_a_readout)
{
	struct terminal *terminal =
		terminal_start(80, 24, "exec motes blackhole --script /dev/null");

	terminal_type(terminal, "\033[<64;5;5M]]]");
	terminal_await_text(terminal, " radius 200%", true);
	terminal_type(terminal, "t");
	terminal_await_text(terminal, " theme aurora", true);
	terminal_await_text(terminal, " theme aurora", false);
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
	ADD_FOR_EACH(group, a_terminal_that_is_no_vt100_is_asked_what_it_can_do, descriptions);
	tcase_add_test(group, the_terminal_theme_draws_at_once_and_takes_the_palette_when_it_comes);
	tcase_add_test(group, the_wheel_and_keys_show_a_readout);
	tcase_add_loop_test(group, a_remote_screensaver_is_frugal, 0, 2);
	tcase_add_test(group, a_passive_run_asks_nothing_and_sets_no_mouse_mode);
	tcase_add_test(group, a_live_run_reads_the_users_config);
	tcase_add_test(group, a_long_export_shows_progress_and_leaves_no_file_if_interrupted);
}
