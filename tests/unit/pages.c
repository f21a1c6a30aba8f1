/* Big letters, the clock, the built-in page, and the colours that the user gives them. */
#include <string.h>

#include "groups.h"
#include "pages/typeset.h"

static const struct page *page_of(const struct fixture *fixture)
{
	return &fixture_world(fixture)->page;
}

/* The runs of rows that have matter. */
static int count_lines(const struct page *page)
{
	int lines = 0;
	bool was_inked = false;

	for (int y = 0; page->tiles != NULL && y < page->grid.rows * SAMPLES_DOWN; y++) {
		bool is_inked = false;

		for (int col = 0; col < page->grid.cols; col++)
			is_inked |=
				(page->tiles[grid_index(&page->grid, col, y / SAMPLES_DOWN)].mask >>
			                 sample_at(0, y) &
			         0xf) != 0;
		lines += is_inked && !was_inked;
		was_inked = is_inked;
	}
	return lines;
}

static uint64_t shape_of(const struct page *page)
{
	uint64_t sum = 0;

	for (size_t cell = 0; cell < grid_area(&page->grid); cell++)
		sum = hash_number(sum + page->tiles[cell].mask);
	return sum;
}

START_TEST(each_character_of_ascii_has_a_shape_of_its_own_with_no_font)
{
	uint64_t shapes['~' + 1];

	for (int code = '!'; code <= '~'; code++) {
		struct fixture *fixture = fixture_open((char[]){'H', (char)code, '\0'},
		                                       "blackhole --big --size 60x20");

		ck_assert_ptr_null(fixture->inputs.content.lettering.font);
		shapes[code] = shape_of(page_of(fixture));
		/* In a letter with no serifs, these two are alike. */
		for (int other = '!'; other < code; other++)
			REQUIRE(shapes[other] != shapes[code] || (other == 'I' && code == 'l'),
			        "%c is %c", code, other);
		fixture_close(fixture);
	}
}
END_TEST

START_TEST(accents_need_no_font_and_may_be_separate_marks)
{
	struct fixture *composed = fixture_open("Žóñç ßøł", "blackhole --big");
	struct fixture *separate =
		fixture_open("Z\u030co\u0301n\u0303c\u0327 ßøł", "blackhole --big");
	struct fixture *bare = fixture_open("Zonc ßøł", "blackhole --big");

	ck_assert(!composed->inputs.content.lettering.is_tried);
	ck_assert_uint_eq(shape_of(page_of(composed)), shape_of(page_of(separate)));
	ck_assert_uint_ne(shape_of(page_of(composed)), shape_of(page_of(bare)));
	fixture_close(composed);
	fixture_close(separate);
	fixture_close(bare);
}
END_TEST

static const struct {
	const char *text, *size;
	int lines; /* 0 for ordinary letters */
} breaks[] = {
	{"HELLO", "40x10", 1},
	{"HELLO WORLD", "40x10", 2},
	{"HELLO WORLD", "200x12", 1},
	{"HELLO WORLD", "80x24", 2},
	{"A\nB", "200x30", 2},
	{"\xef\xbb\xbf"
         "A\r\n\r\n\tB\r\n\r\n",
         "200x30", 2},
	{"WELL-KNOWN", "50x30", 2},
	{"ABCDEFGHKLMNOPRSTUVWXYZ", "70x9", 2}, /* only now is a word split */
	{"THE QUICK BROWN FOX RAN OVER THE LAZY DOG", "40x10", 0},
	{"A", "3x2", 0},
};

START_TEST(lines_break_where_that_makes_letters_larger)
{
	struct fixture *fixture =
		fixture_open(breaks[_i].text, "blackhole --big --size %s", breaks[_i].size);

	ck_assert_int_eq(count_lines(page_of(fixture)), breaks[_i].lines);
	if (breaks[_i].lines == 0)
		ck_assert_uint_eq(fixture_frame(fixture)->cells[0].glyph,
		                  (uint8_t)breaks[_i].text[0]);
	fixture_close(fixture);
}
END_TEST

START_TEST(big_letters_are_centred_and_unclipped_at_any_size)
{
	struct fixture *fixture = fixture_open("HOH", "blackhole --big");
	struct random random = {7};

	for (int round = 0; round < 60; round++) {
		int cols = 40 + (int)random_below(&random, 200);
		int rows = 10 + (int)random_below(&random, 60);

		fixture_send(fixture, EVENT_RESIZE, cols, rows);
		struct cell_box box = page_of(fixture)->matter_box;

		ck_assert(box.first_col > 0 && box.first_row > 0 && box.last_col < cols - 1 &&
		          box.last_row < rows - 1);
		ck_assert_int_le(abs(box.first_col - (cols - 1 - box.last_col)), 1);
		ck_assert_int_le(abs(box.first_row - (rows - 1 - box.last_row)), 1);
		ck_assert(2 * (box.last_col - box.first_col) > cols ||
		          2 * (box.last_row + 1 - box.first_row) >= rows);
	}
	fixture_close(fixture);
}
END_TEST

static int columns_before_gap(const struct page *page)
{
	int widest = 0;
	int before = 0;

	for (int col = page->box.first_col, gap = 0; col <= page->box.last_col; col++) {
		bool is_bare = true;

		for (int row = 0; row < page->grid.rows; row++)
			is_bare &= page->tiles[grid_index(&page->grid, col, row)].mask == 0;
		gap = is_bare ? gap + 1 : 0;
		before = gap > widest ? col - gap - page->box.first_col : before;
		widest = max_int(widest, gap);
	}
	return before;
}

/* A short word and a long one, in built-in letters that are said to read one way or the other. */
START_TEST(the_first_word_is_at_the_side_where_reading_starts)
{
	struct phrase phrase = {0};
	struct page page;

	phrase_spell(&phrase, "HHHH");
	phrase.segments[1].joint = JOINT_SPACE;
	for (size_t i = 0; i < phrase.count; i++)
		phrase.segments[i].is_right_to_left = _i == 1 || (_i == 2 && i == 0);
	struct layout layout = typeset_fit(&phrase, (struct vec){1600, 160}, 96);

	page_init(&page, 200, 10, NULL);
	typeset_draw(&phrase, &layout, (struct vec){800, 80}, FINISH_NEON, &page);
	page_finish(&page);
	ck_assert_int_eq(2 * columns_before_gap(&page) > page.box.last_col - page.box.first_col,
	                 _i > 0);
	page_free(&page);
	phrase_free(&phrase);
}
END_TEST

START_TEST(a_palette_does_not_hide_big_letters_on_their_background)
{
	struct fixture *fixture =
		fixture_open(NULL, "rain --clock --palette navy --background navy --color 24bit");
	const struct colours *colours = &fixture->engine.look->colours;

	fixture_frame(fixture);
	ck_assert_int_gt(rgb_luma(colours->gradients[0][0]), rgb_luma(colours->backdrop) + 64);
	fixture_close(fixture);
}
END_TEST

static const char *time_shown(struct fixture *fixture)
{
	return buffer_text(&fixture->inputs.text.bytes);
}

START_TEST(the_clock_follows_the_ticks_and_can_be_set)
{
	struct fixture *fixture =
		fixture_open(NULL, "blackhole --clock-format %%F_%%T%%z --script %s",
	                     scratch_file("script", "700 time 2031-12-31T23:59:59.500-0330/NST"));

	ck_assert_str_eq(time_shown(fixture), "2000-01-01_12:34:50+0000\n");
	ck_assert_int_le(engine_rest(&fixture->engine), 59);
	fixture_run(fixture, 59);
	ck_assert_str_eq(time_shown(fixture), "2000-01-01_12:34:50+0000\n");
	ck_assert(engine_step(&fixture->engine));
	ck_assert_str_eq(time_shown(fixture), "2000-01-01_12:34:51+0000\n");
	fixture_run(fixture, 669);
	ck_assert_str_eq(time_shown(fixture), "2031-12-31_23:59:59-0330\n");
	fixture_run(fixture, 1);
	ck_assert_str_eq(time_shown(fixture), "2032-01-01_00:00:00-0330\n");
	fixture_close(fixture);
}
END_TEST

/*
 * Even while they are in flight. Only the last digit changes, from 0 to 9 and through a narrow 1.
 */
START_TEST(a_changing_digit_does_not_disturb_the_others)
{
	struct fixture *ticking = fixture_open(NULL, "blackhole --clock-format %%T --size 120x20");
	struct fixture *stopped = fixture_open(NULL, "blackhole --big -m 12:34:50 --size 120x20");

	for (int second = 0; second < 10; second++) {
		struct fixture *both[] = {ticking, stopped};

		for (size_t i = 0; i < COUNT_OF(both); i++) {
			fixture_run(both[i], second == 0 ? 30 : 50);
			fixture_send(both[i], EVENT_BURST, 15, 10);
			fixture_run(both[i], 10);
		}
		const struct grid *frames[] = {fixture_frame(ticking), fixture_frame(stopped)};

		for (int row = 0; row < 20; row++)
			ck_assert_mem_eq(grid_row(frames[0], row), grid_row(frames[1], row),
			                 90 * sizeof(struct cell));
		ck_assert_int_eq(shape_of(page_of(ticking)) == shape_of(page_of(stopped)),
		                 second == 0);
	}
	fixture_close(ticking);
	fixture_close(stopped);
}
END_TEST

static const struct {
	const char *scenes;
	bool has_wordmark, has_prose;
} needs[] = {{"rain", false, false},     {"rain,snow", false, false}, {"rain,fire", true, false},
             {"fox,fire", false, false}, {"fire", true, false},       {"snow+frost", true, true},
             {"blackhole", true, true}};

START_TEST(the_built_in_page_has_what_the_scene_needs)
{
	struct fixture *fixture = fixture_open(NULL, "%s", needs[_i].scenes);

	ck_assert_int_eq(page_of(fixture)->tiles != NULL, needs[_i].has_wordmark);
	ck_assert_int_eq(strstr(frame_text(&page_of(fixture)->grid), "A mote is") != NULL,
	                 needs[_i].has_prose);
	fixture_close(fixture);
}
END_TEST

START_TEST(the_built_in_page_has_each_cell_once_at_any_size)
{
	struct fixture *fixture = fixture_open(NULL, "blackhole");

	for (int size = 0; size < 50 * 14; size++) {
		int rows = 1 + size / 50 * 2;

		fixture_send(fixture, EVENT_RESIZE, 1 + size % 50 * 2, rows);
		ck_assert_uint_gt(page_of(fixture)->count, 0);
		for (size_t i = 1; i < page_of(fixture)->count; i++)
			REQUIRE(page_of(fixture)->homes[i] > page_of(fixture)->homes[i - 1],
			        "size %d", size);
	}
	fixture_close(fixture);
}
END_TEST

enum { OWN = PEN_DEFAULT };

/* The first and last letters of "abc", and the cell after them. */
static const struct {
	const char *text, *options;
	int first, last, background;
} dyes[] = {
	{"abc", "", OWN, OWN, OWN},
	{"abc", "--text-colors #f00,#00f", PEN_RGB | 0xff0000, PEN_RGB | 0x0000ff, OWN},
	{"abc", "--text-colors 3", 3, 3, OWN},
	{"\033[32ma\033[mbc", "--text-colors #f00,#00f", 2, PEN_RGB | 0x0000ff, OWN},
	{"abc", "--text-colors theme --theme gruvbox", PEN_RGB | 0xfb4934, PEN_RGB | 0xfabd2f, OWN},
	{"abc", "--text-colors theme --palette #f00,#0f0", PEN_RGB | 0xff0000, PEN_RGB | 0x00ff00,
         OWN},
	{"abc", "--background theme --theme gruvbox", PEN_RGB | 0xebdbb2, PEN_RGB | 0xebdbb2,
         PEN_RGB | 0x282828},
	{"abc", "--background #ffe", PEN_RGB, PEN_RGB, PEN_RGB | 0xffffee},
	{"abc", "--background theme --theme terminal", OWN, OWN, OWN},
	{"abc", "--background light", OWN, OWN, OWN},
	{"abc", "--background red --text-colors blue --color none", OWN, OWN, OWN},
};

START_TEST(text_and_background_take_the_users_colours)
{
	struct fixture *fixture =
		fixture_open(dyes[_i].text, "blackhole --color 24bit %s", dyes[_i].options);
	const struct cell *cells = fixture_frame(fixture)->cells;

	ck_assert_int_eq(pen_fg(cells[0].pen), dyes[_i].first);
	ck_assert_int_eq(pen_fg(cells[2].pen), dyes[_i].last);
	ck_assert_int_eq(pen_bg(cells[0].pen), dyes[_i].background);
	ck_assert_int_eq(pen_bg(cells[3].pen), dyes[_i].background);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_painted_background_leaves_no_cell_bare_and_follows_the_theme)
{
	static const char *const depths[] = {"24bit", "256", "16"};
	struct fixture *fixture = fixture_open(
		NULL,
		"blackhole+fire+snow,balls --autopilot --background theme --theme catppuccin --color %s",
		depths[_i]);

	for (int round = 0; round < 20; round++) {
		const struct grid *frame = fixture_frame(fixture);

		for (size_t cell = 0; cell < grid_area(frame); cell++)
			REQUIRE(pen_colours_of(frame->cells[cell].pen).ground != OWN_BACKGROUND,
			        "cell %zu", cell);
		fixture_run(fixture, 20);
	}
	fixture_key(fixture, KEY_THEME);
	fixture_frame(fixture);
	ck_assert_uint_eq(fixture->engine.look->colours.backdrop, 0x282828);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_palette_colours_the_effects_and_comes_round_again)
{
	struct fixture *fixture = fixture_open(NULL, "fire --palette #20f,#f08");
	const struct colours *colours = &fixture->engine.look->colours;

	for (int presses = 0; presses <= THEME_COUNT + 1; presses++) {
		fixture_frame(fixture);
		ck_assert_int_eq(colours->roles[ROLE_HEAT] == 0xff0088 &&
		                         colours->roles[ROLE_WATER] == 0x2200ff,
		                 presses % (THEME_COUNT + 1) == 0);
		fixture_key(fixture, KEY_THEME);
	}
	fixture_close(fixture);
}
END_TEST

void add_pages_tests(TCase *group)
{
	tcase_add_test(group, each_character_of_ascii_has_a_shape_of_its_own_with_no_font);
	tcase_add_test(group, accents_need_no_font_and_may_be_separate_marks);
	ADD_FOR_EACH(group, lines_break_where_that_makes_letters_larger, breaks);
	tcase_add_test(group, big_letters_are_centred_and_unclipped_at_any_size);
	tcase_add_test(group, the_clock_follows_the_ticks_and_can_be_set);
	tcase_add_test(group, a_changing_digit_does_not_disturb_the_others);
	ADD_FOR_EACH(group, the_built_in_page_has_what_the_scene_needs, needs);
	tcase_add_test(group, the_built_in_page_has_each_cell_once_at_any_size);
	ADD_FOR_EACH(group, text_and_background_take_the_users_colours, dyes);
	tcase_add_loop_test(group, a_painted_background_leaves_no_cell_bare_and_follows_the_theme,
	                    0, 3);
	tcase_add_test(group, a_palette_colours_the_effects_and_comes_round_again);
	tcase_add_loop_test(group, the_first_word_is_at_the_side_where_reading_starts, 0, 3);
	tcase_add_test(group, a_palette_does_not_hide_big_letters_on_their_background);
}
