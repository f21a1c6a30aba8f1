/* The encoder's bytes, played into libvterm, must equal the grid. */
#include "output/encoder.h"

#include <string.h>

#include "effects/list.h"
#include "groups.h"
#include "output/spill.h"
#include "support/emulator.h"

struct bench {
	struct encoder encoder;
	struct emulator *emulator;
	struct buffer bytes;
	struct grid screen;
};

static struct bench bench_open(struct screen_caps caps, int cols, int rows)
{
	static const char mess[] = "\033[1;41mleft over\r\nfrom the shell";
	struct bench bench = {.emulator = emulator_open(cols, rows)};

	encoder_init(&bench.encoder, caps);
	emulator_feed(bench.emulator, mess, strlen(mess));
	return bench;
}

static void bench_close(struct bench *bench)
{
	encoder_free(&bench->encoder);
	emulator_close(bench->emulator);
	buffer_free(&bench->bytes);
	grid_free(&bench->screen);
}

static bool send_frame(struct bench *bench, const struct grid *frame, size_t budget)
{
	bench->bytes.length = 0;
	bool whole = encoder_update(&bench->encoder, frame, budget, &bench->bytes) == frame->rows;

	REQUIRE(strstr(buffer_text(&bench->bytes), "2J") == NULL, "it cleared the screen");
	emulator_feed(bench->emulator, bench->bytes.data, bench->bytes.length);
	return whole;
}

static void show_and_check(struct bench *bench, const struct grid *frame, struct clusters *clusters)
{
	REQUIRE(send_frame(bench, frame, NO_BUDGET), "it held cells back");
	emulator_read(bench->emulator, &bench->screen, clusters);
	assert_same_grid(&bench->screen, frame);
}

START_TEST(every_frame_of_every_effect_is_exact)
{
	static const char *const looks[] = {
		"", "--glyphs blocks --color 16", "--glyphs ascii --color none",
		"--glyphs mosaic --color 24bit", "--glyphs braille --background light"};
	const char *text =
		"\033[33mcommit 日本語\033[m e\u0301x\u0302 🦊\n\033[1;4mbold\033[0;44m and some on blue \033[m\n"
		"a longer line, that wraps around the edge of the screen 全角文字全角文字";
	struct fixture *fixture =
		fixture_open(_i % 2 ? text : NULL, "%s --autopilot --size 61x17 %s",
	                     effects[_i / 5]->name, looks[_i % 5]);
	struct bench bench = bench_open(SCREEN_CAPS_XTERM, 61, 17);

	for (int tick = 0; tick < 300; tick++) {
		show_and_check(&bench, fixture_frame(fixture), &fixture->inputs.text.clusters);
		fixture_run(fixture, 1);
	}
	bench_close(&bench);
	fixture_close(fixture);
}
END_TEST

/* With a NUL between a block and its neighbour, and nowhere in a sequence. */
START_TEST(for_xterm_no_block_shares_a_run_with_another_character)
{
	static const char plain[] = "ab▄▄▂ \033[1;2H▌\033M█é\b▀\033[3b";
	static const char guarded[] = "ab\0▄▄\0▂\0 \033[1;2H▌\033M█\0é\b▀\033[3b";
	struct buffer out = {0};

	spill_add_guarded(&out, plain, sizeof plain - 1);
	ck_assert_uint_eq(out.length, sizeof guarded - 1);
	ck_assert_mem_eq(out.data, guarded, out.length);
	buffer_free(&out);
}
END_TEST

START_TEST(that_keeps_frames_exact_and_costs_under_a_tenth)
{
	struct fixture *fixture = fixture_open(NULL, "%s --autopilot", effects[_i]->name);
	struct screen_caps caps = SCREEN_CAPS_XTERM;
	struct bench plain = bench_open(caps, 80, 24);
	size_t bytes[2] = {0, 0};

	caps.blocks_spill = true;
	struct bench guarded = bench_open(caps, 80, 24);

	for (int frame = 0; frame < 200; frame++) {
		send_frame(&plain, fixture_frame(fixture), NO_BUDGET);
		show_and_check(&guarded, fixture_frame(fixture), &fixture->inputs.text.clusters);
		bytes[0] += plain.bytes.length;
		bytes[1] += guarded.bytes.length;
		fixture_run(fixture, 2);
	}
	ck_assert_uint_lt(10 * bytes[1], 11 * bytes[0]);
	bench_close(&plain);
	bench_close(&guarded);
	fixture_close(fixture);
}
END_TEST

static void scribble(struct grid *grid, struct random *random)
{
	static const uint32_t glyphs[] = {' ',
	                                  ' ',
	                                  ' ',
	                                  'a',
	                                  '#',
	                                  0xe9,
	                                  0x28ff,
	                                  0x2588,
	                                  0x3a9,
	                                  0x2192,
	                                  0x65e5 | GLYPH_WIDE,
	                                  0x1f600 | GLYPH_WIDE};
	static const int colours[] = {-1, -1, -1, 1, 12, 208, 17, PEN_RGB, PEN_RGB | 0xffffff};
	static const uint32_t attrs[] = {
		0, 0, 0, 0, ATTR_BOLD, ATTR_REVERSE, ATTR_UNDERLINE | ATTR_ITALIC};

	for (size_t strokes = random_below(random, 40); strokes > 0; strokes--) {
		size_t at = random_below(random, grid_area(grid));
		size_t stride = random_below(random, 3) == 0 ? (size_t)grid->cols : 1;
		uint32_t glyph = glyphs[random_below(random, COUNT_OF(glyphs))];
		int fg = colours[random_below(random, COUNT_OF(colours))];
		int bg = colours[random_below(random, COUNT_OF(colours))];
		struct cell cell = cell_make(
			glyph, pen_make(fg, bg, attrs[random_below(random, COUNT_OF(attrs))]));

		for (size_t n =
		             1 +
		             random_below(random,
		                          glyph == ' ' || glyph == 0x2588 || glyph == '#' ? 40 : 4);
		     n > 0 && at < grid_area(grid); n--, at += stride) {
			grid->cells[at] = cell;
			if ((glyph & GLYPH_WIDE) && ++at < grid_area(grid))
				grid->cells[at] = cell_tail(cell);
		}
	}
	grid_mend(grid);
}

START_TEST(random_grids_are_exact_whatever_the_terminal_lacks)
{
	static const int widths[] = {2, 3, 17, 130};
	struct screen_caps caps = {.absolute_column = _i & 1,
	                           .erase_cells = _i & 2,
	                           .erase_in_colour = _i & 4,
	                           .repeats = _i & 8,
	                           .delete_lines = _i & 8};
	struct random random = {(uint64_t)_i};
	struct clusters clusters = {0};
	struct grid grid = {.clusters = &clusters};

	for (size_t i = 0; i < COUNT_OF(widths); i++) {
		grid_reset(&grid, widths[i], 2 + (int)random_below(&random, 14));
		struct bench bench = bench_open(caps, grid.cols, grid.rows);

		for (int round = 0; round < 150; round++) {
			if (round % 7 == 0) {
				grid_scroll(&grid, 1 + round % 2);
				grid.scrolled += 1 + round % 2;
			}
			scribble(&grid, &random);
			if (round % 3 == 0)
				send_frame(&bench, &grid, 40);
			else
				show_and_check(&bench, &grid, &clusters);
		}
		bench_close(&bench);
	}
	grid_free(&grid);
}
END_TEST

START_TEST(a_budget_carries_the_rest_forward_and_an_unchanged_frame_is_free)
{
	struct fixture *fixture = fixture_open(fixture_prose(), "blackhole");
	struct bench bench = bench_open(SCREEN_CAPS_XTERM, 80, 24);
	int updates = 1;

	for (; !send_frame(&bench, fixture_frame(fixture), 400); updates++)
		ck_assert_uint_lt(bench.bytes.length, 600);
	ck_assert_int_ge(updates, 5);
	show_and_check(&bench, fixture_frame(fixture), &fixture->inputs.text.clusters);
	ck_assert_uint_eq(bench.bytes.length, 0);
	bench_close(&bench);
	fixture_close(fixture);
}
END_TEST

START_TEST(cells_are_grouped_by_pen_and_edges_are_followed)
{
	struct grid grid = {0};
	struct bench bench = bench_open(SCREEN_CAPS_XTERM, 40, 4);

	grid_reset(&grid, 40, 4);
	send_frame(&bench, &grid, NO_BUDGET);
	for (int row = 0; row < 3; row++) {
		grid_write(&grid, 10, row, "a", pen_make(1, -1, 0));
		grid_write(&grid, 20, row, "b", pen_make(2, -1, 0));
		grid_write(&grid, 30, row, "c", pen_make(1, -1, 0));
	}
	send_frame(&bench, &grid, NO_BUDGET);
	/* Two changes of pen, three long moves, and a few bytes for each step along an edge. */
	ck_assert_uint_le(bench.bytes.length, 2 * 5 + 3 * 6 + 9 + 6 * 3);
	bench_close(&bench);
	grid_free(&grid);
}
END_TEST

START_TEST(a_scroll_costs_one_line_and_a_run_a_few_bytes)
{
	struct fixture *fixture = fixture_open(NULL, "blackhole");
	struct bench bench =
		bench_open((struct screen_caps){.delete_lines = true, .repeats = true}, 80, 24);
	struct grid grid = {0};

	grid_copy(&grid, fixture_frame(fixture));
	show_and_check(&bench, &grid, &fixture->inputs.text.clusters);
	grid_scroll(&grid, 1);
	grid.scrolled++;
	for (int col = 0; col < 70; col++)
		grid_row(&grid, 23)[col].glyph = 0x2584;
	show_and_check(&bench, &grid, &fixture->inputs.text.clusters);
	ck_assert_uint_lt(bench.bytes.length, 30);
	grid_free(&grid);
	bench_close(&bench);
	fixture_close(fixture);
}
END_TEST

/* libvterm gives these one cell, four and six. */
START_TEST(no_row_shifts_whatever_width_the_terminal_gives_an_emoji)
{
	struct fixture *fixture = fixture_open(
		"❤\ufe0fa👍🏽b👨\u200d👩\u200d👧cd\n12345678👨\u200d👩\u200d👧\n1234567890123👍🏽",
		"blackhole --size 15x3");
	struct bench bench = bench_open(SCREEN_CAPS_XTERM, 15, 3);
	const struct grid *frame = fixture_frame(fixture);

	send_frame(&bench, frame, NO_BUDGET);
	ck_assert_ptr_nonnull(strstr(bench.bytes.data, "👨\u200d👩\u200d👧"));
	emulator_read(bench.emulator, &bench.screen, &fixture->inputs.text.clusters);
	for (size_t i = 0; i < grid_area(frame); i++)
		if (frame->cells[i].glyph < 0x80)
			ck_assert_uint_eq(bench.screen.cells[i].glyph, frame->cells[i].glyph);
	bench_close(&bench);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_corner_that_would_scroll_is_left_alone)
{
	struct grid grid = {0};
	struct bench bench = bench_open((struct screen_caps){.corner_scrolls = true}, 3, 2);

	grid_reset(&grid, 3, 2);
	grid_write(&grid, 0, 1, "abc", 0);
	send_frame(&bench, &grid, NO_BUDGET);
	ck_assert_str_eq(emulator_text(bench.emulator, &bench.bytes), "\nab\n");
	bench_close(&bench);
	grid_free(&grid);
}
END_TEST

/* Two colours by turns are two changes of pen for us, and one a cell in reading order. */
START_TEST(behind_a_multiplexer_bytes_are_counted_as_it_will_send_them)
{
	struct screen_caps caps = SCREEN_CAPS_XTERM;
	struct grid frame = {0};

	caps.is_rewritten = _i;
	struct bench bench = bench_open(caps, 41, 2);

	grid_reset(&frame, 41, 2);
	send_frame(&bench, &frame, NO_BUDGET);
	for (int col = 0; col < 40; col++)
		frame.cells[col] = cell_make('x', pen_make(200 + col % 2, PEN_DEFAULT, 0));
	send_frame(&bench, &frame, NO_BUDGET);
	ck_assert_uint_lt(bench.bytes.length, 200);
	if (caps.is_rewritten)
		ck_assert_uint_ge(bench.encoder.link_bytes, 40 * strlen("\033[38;5;200mx"));
	else
		ck_assert_uint_eq(bench.encoder.link_bytes, bench.bytes.length);
	grid_free(&frame);
	bench_close(&bench);
}
END_TEST

void add_encoder_tests(TCase *group)
{
	tcase_add_test(group, for_xterm_no_block_shares_a_run_with_another_character);
	tcase_add_loop_test(group, that_keeps_frames_exact_and_costs_under_a_tenth, 0,
	                    EFFECT_COUNT);
	tcase_add_loop_test(group, every_frame_of_every_effect_is_exact, 0, 5 * EFFECT_COUNT);
	tcase_add_loop_test(group, random_grids_are_exact_whatever_the_terminal_lacks, 0, 16);
	tcase_add_test(group, a_budget_carries_the_rest_forward_and_an_unchanged_frame_is_free);
	tcase_add_test(group, cells_are_grouped_by_pen_and_edges_are_followed);
	tcase_add_test(group, a_scroll_costs_one_line_and_a_run_a_few_bytes);
	tcase_add_test(group, no_row_shifts_whatever_width_the_terminal_gives_an_emoji);
	tcase_add_loop_test(group, behind_a_multiplexer_bytes_are_counted_as_it_will_send_them, 0,
	                    2);
	tcase_add_test(group, a_corner_that_would_scroll_is_left_alone);
}
