/* The emulator: beside libvterm, and what it knows of its own limits. */
#include <string.h>

#include "app/idle/activity.h"
#include "console/console.h"
#include "groups.h"
#include "support/emulator.h"
#include "support/traffic.h"
#include "text/layout.h"

static struct clusters clusters;

static void feed(struct console *console, const char *bytes)
{
	console_feed(console, bytes, strlen(bytes));
}

static struct console *session_after(int cols, int rows, const char *bytes)
{
	struct console *console = console_open(cols, rows, ENDS_AS_SENT, &clusters);

	feed(console, bytes);
	return console;
}

static struct page page_of(const struct console *console)
{
	const struct rows *rows = console_rows(console);
	struct page page;

	page_init(&page, rows->cols, rows->count, &clusters);
	layout_page((struct lines_shown){.screen = rows}, &page, false);
	return page;
}

static void assert_shows(const struct console *console, const char *expected)
{
	struct page page = page_of(console);

	ck_assert_str_eq(frame_text(&page.grid), expected);
	page_free(&page);
}

static const char *printable(const char *bytes)
{
	static char text[PRINTABLE_SIZE];

	make_printable(text, bytes);
	return text;
}

static void free_clusters(void)
{
	clusters_free(&clusters);
}

static const struct {
	const char *bytes, *expected;
} screens[] = {
	{"l1 |r1\r\nl2 |r2\r\nl3 |r3\033[?69h\033[5;8s\033[3;5H\nr4", "l1 |r2\nl2 |r3\nl3 |r4\n"},
	{"\033[?69h\033[3;6s\033[1;3Habcdefg", "  abcd\n  efg\n\n"},
	{"abcdefgh\033[?69h\033[1;4s\033[P", "bcd efgh\n\n\n"},
	{"a\033[sb\033[2H\033[uc\033[?69h\033[s", "ac\n\n\n"},
	{"secret\033[?2K\r\nsecret\033[3D\033[?K", "\nsec\n\n"},
	{"a\r\nb\033[?2J", "\n\n\n"},
	{"abcd\r\nefgh\033[1;2;2;3$z", "a  d\ne  h\n\n"},
	{"\033[42;2;3;3;5$x", "\n  ***\n  ***\n"},
	{"\033[2;3r\033[?6hx\033[9;2Hy", "\nx\n y\n"},
	{"\033[3g\033[4G\033H\ra\tb\tc", "a  b   c\n\n\n"},
	{"\033[?7l0123456789", "01234569\n\n\n"},
	{"日\033[4b", "日日日日\n日\n\n"},
	{"\016q\033)0q\017q", "q─q\n\n\n"},
};

START_TEST(margins_rectangles_and_tabs_act_as_in_xterm)
{
	struct console *console = session_after(8, 3, screens[_i].bytes);

	assert_shows(console, screens[_i].expected);
	console_close(console);
}
END_TEST

static const struct {
	const char *bytes;
	enum fidelity fidelity;
} trusts[] = {
	{"\033[1;31mplain 日本 e\u0301\033[m\033]0;title\a\033[?2004h\033[>4;2m", FIDELITY_EXACT},
	{"⚠\ufe0f", FIDELITY_PARTIAL},
	{"⚠\ufe0f\r\033[K", FIDELITY_EXACT},
	{"⚠\ufe0f\033[5G|\rab\033[2X\033[6Gcd\033[K", FIDELITY_EXACT},
	{"⚠\ufe0f\rab\033[4G\033[K", FIDELITY_PARTIAL},
	{"\033c\033[!p\033[?3;4l\033[4l\033>", FIDELITY_PARTIAL},
	{"\033[4:3mcurly", FIDELITY_PARTIAL},
	{"\033[4:3m\033[24mplain", FIDELITY_EXACT},
	{"\033]8;;x\alink", FIDELITY_PARTIAL},
	{"\033[?2K", FIDELITY_PARTIAL},
	{"\033#8", FIDELITY_DOUBTFUL},
	{"\033[1;1;2;2;1;2;2;1$v", FIDELITY_DOUBTFUL},
	{"\033Pq#0~\033\\", FIDELITY_DOUBTFUL},
	{"\033#8\033[2K", FIDELITY_DOUBTFUL},
	{"\033#8\033[2J", FIDELITY_EXACT},
	{"\033#8\n\n\n\n\n", FIDELITY_EXACT},
	{"\033#8\033[?1049h", FIDELITY_EXACT},
	{"\033#8\033[?1049h\033[2J\033[?1049l", FIDELITY_DOUBTFUL},
	{"\033[?4242h\033[2J", FIDELITY_DOUBTFUL},
	{"\033[?4242h\033[?4242l\033[2J", FIDELITY_EXACT},
};

START_TEST(what_is_not_modelled_is_doubted_until_it_has_gone)
{
	struct console *console = session_after(20, 3, "");

	ck_assert_int_eq(console_fidelity(console), FIDELITY_PARTIAL);
	feed(console, "\033[H\033[2J");
	feed(console, trusts[_i].bytes);
	ck_assert_int_eq(console_fidelity(console), trusts[_i].fidelity);
	console_close(console);
}
END_TEST

static const struct {
	const char *bytes;
	struct cursor reported;
	const char *expected;
} reports[] = {
	{"a\r\n$ ", {2, 1}, "a\n$\n\n"},
	{"a\r\n$ ", {2, 2}, "\na\n$\n"},     /* it began in the second row */
	{"\033[Ha\r\n$ ", {2, 2}, "\n\n\n"}, /* which cannot be, after an address */
	{"secret\r\n$ ", {2, 0}, "\n\n\n"},  /* the terminal's own key has cleared it */
	{"secret", {0, 0}, "\n\n\n"},
	{"⚠\ufe0f $ ", {4, 0}, "⚠\ufe0f $\n\n\n"},
};

START_TEST(the_copy_is_kept_only_if_the_cursor_report_agrees)
{
	struct console *console = session_after(8, 3, reports[_i].bytes);
	bool agrees = console_check_cursor(console, reports[_i].reported);

	assert_shows(console, reports[_i].expected);
	ck_assert_int_eq(agrees, strcmp(reports[_i].expected, "\n\n\n") != 0);
	ck_assert_int_eq(console_fidelity(console), FIDELITY_PARTIAL);
	console_close(console);
}
END_TEST

static const struct {
	const char *bytes;
	uint64_t queries, alerts;
	bool is_between;
} messages[] = {
	{"\033[6n\033[>c\033]11;?\a\033[?2026$p\033P+q54\033\\\033[?u\033[14t", 7, 0, true},
	{"\a\033]9;done\a\033]777;notify;a;b\a\033]99;;done\033\\", 0, 4, true},
	{"\033[22;0t\033[1m\033[2 q\033]0;a\a\033]7;file:///\a\033]133;A\a", 0, 0, true},
	{"\033[3", 0, 0, false},
	{"\xe6\x97", 0, 0, false},
	{"\033]52;c;a\nb", 0, 0, false},
};

START_TEST(a_session_counts_queries_and_alerts)
{
	struct console *console = session_after(20, 5, messages[_i].bytes);

	ck_assert_uint_eq(console_state(console)->queries, messages[_i].queries);
	ck_assert_uint_eq(console_state(console)->alerts, messages[_i].alerts);
	ck_assert_int_eq(console_is_between(console), messages[_i].is_between);
	console_close(console);
}
END_TEST

START_TEST(a_resize_that_cuts_a_wide_letter_blanks_it)
{
	struct console *console = session_after(20, 5, "\033[5H\0337\033[2Ha日本");

	console_resize(console, 4, 1);
	assert_shows(console, "a日\n");
	feed(console, "\0338x");
	assert_shows(console, "x日\n");
	console_close(console);
}
END_TEST

START_TEST(the_screen_is_the_same_however_the_bytes_are_cut)
{
	struct random random = {(uint64_t)_i};
	struct console *whole = session_after(TRAFFIC_COLS, TRAFFIC_ROWS, "");
	struct console *crumbs = session_after(TRAFFIC_COLS, TRAFFIC_ROWS, "");
	struct buffer bytes = {0};

	for (int round = 0; round < 200; round++, bytes.length = 0) {
		for (int i = 0; i < 30; i++)
			traffic_add(&bytes, &random, TRAFFIC_ODD | TRAFFIC_MARGINS);
		console_feed(whole, bytes.data, bytes.length);
		for (size_t at = 0, count; at < bytes.length; at += count) {
			count = min_size(1 + random_below(&random, 5), bytes.length - at);
			console_feed(crumbs, bytes.data + at, count);
		}
		struct page pages[] = {page_of(whole), page_of(crumbs)};

		assert_same_grid(&pages[0].grid, &pages[1].grid);
		page_free(&pages[0]);
		page_free(&pages[1]);
	}
	console_close(whole);
	console_close(crumbs);
	buffer_free(&bytes);
}
END_TEST

/*
 * Leaves out what libvterm does unlike xterm and tmux: edits and moves across the margins, and a
 * second switch to the alternate screen.
 */
static void feed_common(struct console *console, struct buffer *bytes, struct random *random)
{
	const struct console_state *state = console_state(console);
	bool has_margins = state->margins.row > 0 || state->margins.end_row < TRAFFIC_ROWS;
	size_t start = bytes->length;

	traffic_add(bytes, random, TRAFFIC_COMMON);
	if ((has_margins && strchr("@PAB", bytes->data[bytes->length - 1]) != NULL) ||
	    (state->on_alternate && strstr(buffer_text(bytes) + start, "1049h") != NULL))
		bytes->length = start;
	console_feed(console, bytes->data + start, bytes->length - start);
}

/* Only where ours says that it is exact. libvterm keeps accents apart, and halves of wide letters.
 */
START_TEST(an_exact_screen_has_the_letters_that_libvterm_has)
{
	struct random random = {(uint64_t)_i};
	struct buffer bytes = {0};
	struct grid theirs = {0};
	enum { FIRST_WIDE = 0x3000 };
	int compared = 0;

	for (int round = 0; round < 200; round++, bytes.length = 0) {
		struct console *console =
			session_after(TRAFFIC_COLS, TRAFFIC_ROWS, "\033[H\033[2J");
		struct emulator *oracle = emulator_open(TRAFFIC_COLS, TRAFFIC_ROWS);

		for (int i = 0; i < 25; i++)
			feed_common(console, &bytes, &random);
		emulator_feed(oracle, bytes.data, bytes.length);
		emulator_read(oracle, &theirs, &clusters);
		struct page ours = page_of(console);
		bool is_exact = console_fidelity(console) == FIDELITY_EXACT;

		for (size_t i = 0; is_exact && i < grid_area(&theirs); i++)
			REQUIRE(ours.grid.cells[i].glyph == theirs.cells[i].glyph ||
			                theirs.cells[i].glyph >= FIRST_WIDE,
			        "cell %zu after %s", i, printable(buffer_text(&bytes)));
		compared += is_exact;
		page_free(&ours);
		emulator_close(oracle);
		console_close(console);
	}
	ck_assert_int_gt(compared, 80);
	grid_free(&theirs);
	buffer_free(&bytes);
}
END_TEST

static const struct {
	const char *before, *output;
	bool is_real;
} changes[] = {
	{"[12:59:59] $ ", "\r\033[K[13:00:00] $ ", false},
	{"$ \0337\033[3;1H0:bash  9:59\0338", "\0337\033[3;8H10:00\0338", false},
	{"$ ", "\033]0;a title\a\033[?25l", false},
	{"$ ", "\r\n$ ", true},
	{"y\r\ny\r\ny\r\n", "y\r\n", true},
	{"", "\r\n", true},
	{"41% 0:12", "\r42% 0:11", true},
	{"CPU 1.0%", "\rCPU 2.0%", true},
	{"main.c:120:15", "\rmain.c:121:15", true},
	{"12:00 ok", "\r12:00 \033[31mok", true},
	{"compiling", ".", true},
};

START_TEST(a_clock_is_no_real_change)
{
	struct console *console = session_after(20, 3, changes[_i].before);
	struct activity activity = {0};

	activity_update(&activity, console_state(console));
	feed(console, changes[_i].output);
	ck_assert_int_eq(activity_update(&activity, console_state(console)), changes[_i].is_real);
	ck_assert(!activity_update(&activity, console_state(console)));
	activity_free(&activity);
	console_close(console);
}
END_TEST

static const struct {
	const char *prompt;
	bool is_secret;
} prompts[] = {
	{"[sudo] password for me: ", true},
	{"me@server's Password: ****", true},
	{"Enter PIN for 'key':", true},
	{"Пароль: ", true},
	{"密码：", true},
	{"me@host:~/passwords$ ", false},
	{"Disk passphrase: (press TAB for no echo) ", true},
	{"API token: ", true},
	{"Enter passphrase for key '/home/me/.ssh/a_key_with_a_long_name': ", true},
	{"Password:\r\n$ ", false},
	{":", false},
};

START_TEST(a_prompt_for_a_secret_is_known_by_its_words)
{
	struct console *console = session_after(40, 3, prompts[_i].prompt);

	ck_assert_int_eq(activity_asks_secret(console_state(console)), prompts[_i].is_secret);
	console_close(console);
}
END_TEST

void add_console_tests(TCase *group)
{
	tcase_add_checked_fixture(group, NULL, free_clusters);
	ADD_FOR_EACH(group, margins_rectangles_and_tabs_act_as_in_xterm, screens);
	ADD_FOR_EACH(group, what_is_not_modelled_is_doubted_until_it_has_gone, trusts);
	ADD_FOR_EACH(group, the_copy_is_kept_only_if_the_cursor_report_agrees, reports);
	ADD_FOR_EACH(group, a_session_counts_queries_and_alerts, messages);
	tcase_add_test(group, a_resize_that_cuts_a_wide_letter_blanks_it);
	tcase_add_loop_test(group, the_screen_is_the_same_however_the_bytes_are_cut, 0, 4);
	tcase_add_loop_test(group, an_exact_screen_has_the_letters_that_libvterm_has, 0, 4);
	ADD_FOR_EACH(group, a_clock_is_no_real_change, changes);
	ADD_FOR_EACH(group, a_prompt_for_a_secret_is_known_by_its_words, prompts);
}
