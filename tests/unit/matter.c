/* Big letters, pictures and block art, as the effects move them. */
#include "effects/list.h"
#include "groups.h"
#include "output/goal.h"

#define RED_BLOCKS "\033[38;2;255;0;0m████████\033[m\n"
#define SLAB "\n\n" RED_BLOCKS RED_BLOCKS RED_BLOCKS RED_BLOCKS
#define STILL "blackhole --color 24bit --size 40x10"

static void shift_all(struct fixture *fixture, struct vec shift)
{
	struct world *world = fixture_world(fixture);

	for (size_t i = 0; i < world->page.count; i++) {
		struct letter *body = letters_wake(&world->letters, world->page.homes[i]);

		body->at = vec_add(body->home, shift);
	}
}

static bool is_matter_at(struct fixture *fixture, double x, double y)
{
	return canvas_read(&fixture->engine.scene->canvas, (struct vec){x, y}).is_matter;
}

static int count_dots(struct fixture *fixture)
{
	const struct grid *frame = fixture_frame(fixture);
	int dots = 0;

	for (size_t cell = 0; cell < grid_area(frame); cell++)
		if (glyph_is_dots(frame->cells[cell].glyph))
			dots += bits_count(frame->cells[cell].glyph & ALL_DOTS);
	return dots;
}

START_TEST(it_moves_by_less_than_a_cell_and_stays_solid_while_it_keeps_together)
{
	struct fixture *fixture = fixture_open(SLAB, STILL);
	struct vec shift = {2 + 50 * _i, 6};

	shift_all(fixture, shift);
	ck_assert_int_eq(count_dots(fixture), 0);
	for (int y = 1; y < 160; y += SAMPLE_SIZE)
		for (int x = 1; x < 320; x += SAMPLE_SIZE)
			REQUIRE(is_matter_at(fixture, x, y) ==
			                (x > shift.x && x < shift.x + 64 && y > 32 + shift.y &&
			                 y < 96 + shift.y),
			        "at %d, %d", x, y);
	fixture_close(fixture);
}
END_TEST

START_TEST(it_bends_without_cracks)
{
	struct fixture *fixture = fixture_open(SLAB, STILL);
	struct world *world = fixture_world(fixture);
	struct vec turn = vec_from_angle(0.2 * (_i + 1));
	struct vec middle = {32, 64};
	struct vec to = {150, 80};

	shift_all(fixture, (struct vec){0, 0});
	for (size_t i = 0; i < world->page.count; i++) {
		struct letter *body = &world->letters.bodies[world->page.homes[i]];

		body->at = vec_add(to, vec_rotate(vec_sub(body->home, middle), turn));
	}
	ck_assert_int_eq(count_dots(fixture), 0);
	for (int y = -29; y <= 29; y++) {
		for (int x = -29; x <= 29; x++) {
			struct vec at = vec_add(to, vec_rotate((struct vec){x, y}, turn));

			REQUIRE(is_matter_at(fixture, at.x, at.y), "a crack at %d, %d", x, y);
		}
	}
	fixture_close(fixture);
}
END_TEST

START_TEST(it_breaks_into_dots_of_its_own_colour_and_gathers_again)
{
	struct fixture *fixture = fixture_open(SLAB, STILL);
	struct grid before = {0};

	grid_copy(&before, fixture_frame(fixture));
	ck_assert_uint_eq(grid_row(&before, 3)[3].glyph, FULL_BLOCK);
	fixture_send(fixture, EVENT_BURST, 0, 4);
	fixture_run(fixture, 12);
	ck_assert_int_gt(count_dots(fixture), 100);
	const struct grid *frame = fixture_frame(fixture);
	int red = 0;

	for (size_t cell = 0; cell < grid_area(frame); cell++) {
		rgb ink = (rgb)pen_fg(frame->cells[cell].pen);

		red += glyph_is_dots(frame->cells[cell].glyph) && rgb_red(ink) > 200 &&
		       rgb_green(ink) < 40;
	}
	ck_assert_int_gt(red, 30);
	fixture_run(fixture, 600);
	assert_same_grid(fixture_frame(fixture), &before);
	grid_free(&before);
	fixture_close(fixture);
}
END_TEST

static const struct {
	const char *text, *tiles; /* a kind for each cell: none, braille, block */
} arts[] = {
	{"a▀█░🬂🭁", "022222"},     {"⠀⣿x", "010"},
	{"\033[44m   \033[m ", "2220"},       {"\033[44m ok \033[m", "0000"}, /* a label */
	{"\033[44m┌──┐\033[m", "0000"},                                       /* a dialog */
	{"\033[44m▄─ ▄\033[m─", "22220"},                                     /* chafa's */
	{"\033[7m  \033[0;8m█\033[m", "220"}, /* what is hidden stays so */
};

START_TEST(the_art_in_a_text_is_found)
{
	struct fixture *fixture = fixture_open(arts[_i].text, STILL);

	for (size_t cell = 0; arts[_i].tiles[cell] != '\0'; cell++)
		ck_assert_int_eq(page_tile_kind(&fixture_world(fixture)->page, cell),
		                 arts[_i].tiles[cell] - '0');
	assert_same_text(fixture);
	fixture_close(fixture);
}
END_TEST

static const char *const movers[] = {"blackhole", "sand", "flock", "fire", "balls --balls-hit on",
                                     "matrix"};

/* Such a logo has no glyph but in its outline. */
START_TEST(the_whole_of_a_logo_of_coloured_spaces_moves)
{
	struct fixture *fixture = fixture_open(
		"\n\n\n  \033[31m▄▄▄▄▄▄▄▄\n  \033[41m        \033[m\n  \033[41m        \033[m\n  \033[31m▀▀▀▀▀▀▀▀",
		"%s --size 14x10 --fire-spread 5", movers[_i]);
	const struct letters *letters = &fixture_world(fixture)->letters;
	size_t inside = 4 * 14 + 5;
	bool has_left = false;

	if (_i == 0)
		fixture_send(fixture, EVENT_PRESS, 12, 0);
	for (int tick = 0; tick < 900 && !has_left; tick++) {
		const struct letter *body = &letters->bodies[inside];

		fixture_run(fixture, 1);
		has_left = bits_has(letters->awake, inside) &&
		           (body->fade == 1 ||
		            vec_length(vec_sub(body->at, body->home)) > CELL_HEIGHT);
	}
	ck_assert(has_left);
	fixture_close(fixture);
}
END_TEST

START_TEST(light_falls_on_it_and_a_field_lies_behind_it)
{
	struct fixture *fixture = fixture_open("\n\n\n\n\033[38;2;0;0;200m████████████", STILL);

	fixture_send(fixture, EVENT_PRESS, 29, 4);
	fixture_run(fixture, 20);
	struct cell cell = grid_row(fixture_frame(fixture), 4)[9];

	ck_assert_uint_eq(cell.glyph, ' ');
	ck_assert_int_gt(rgb_red((rgb)pen_bg(cell.pen)), 10);
	ck_assert_int_gt(rgb_blue((rgb)pen_bg(cell.pen)), 180);
	fixture_close(fixture);
	fixture = fixture_open(SLAB, "water --water-drops 0 --color 24bit --size 40x10");
	ck_assert_int_eq(pen_bg(grid_row(fixture_frame(fixture), 3)[3].pen), PEN_RGB | 0xff0000);
	fixture_close(fixture);
}
END_TEST

/* The top of this bar is three quarters of the way down its cell. */
START_TEST(snow_lies_on_its_true_outline)
{
	struct fixture *fixture = fixture_open(
		"\n\n\n\n     \033[38;2;255;0;0m▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂▂\n     ████████████████",
		"snow --snow-count 400 --color 24bit --size 40x10");
	struct canvas *canvas = &fixture->engine.scene->canvas;

	fixture_run(fixture, 1200);
	fixture_frame(fixture);
	for (int y = 57; y < 95; y += SAMPLE_SIZE) {
		paint coat = paint_of_rgba(canvas_read(canvas, (struct vec){100, y}).colour);

		ck_assert_int_eq(coat != 0, y > 62);
		ck_assert_int_eq(rgb_green(coat) > 200, y > 62 && y < 80);
	}
	fixture_close(fixture);
}
END_TEST

START_TEST(what_falls_stops_at_its_outline)
{
	struct fixture *fixture = fixture_open("\n ▄▐", STILL);
	struct letters *letters = &fixture_world(fixture)->letters;
	double top = 0;

	ck_assert(!letters_stop(letters, (struct vec){12, 22}, &top));
	ck_assert(!letters_stop(letters, (struct vec){17, 22}, &top));
	ck_assert(letters_stop(letters, (struct vec){12, 29}, &top));
	ck_assert_double_eq(top, 24);
	fixture_close(fixture);
}
END_TEST

START_TEST(dots_do_not_square_off_its_edges)
{
	struct fixture *fixture = fixture_open(
		NULL, "rain --rain-intensity 3000 --scenery off --big -m Oo --color 24bit");
	const struct page *page = &fixture_world(fixture)->page;
	struct grid still = {0};

	fixture_copy_page(fixture, &still);
	fixture_run(fixture, 30);
	const struct grid *frame = fixture_frame(fixture);

	BITS_FOR_EACH (cell, page->matter, grid_area(frame))
		if (page->tiles[cell].mask != ALL_SAMPLES &&
		    bits_count(page->tiles[cell].mask) >= HIDING_SAMPLES)
			ck_assert(cell_equal(frame->cells[cell], still.cells[cell]));
	grid_free(&still);
	fixture_close(fixture);
}
END_TEST

/* Or a banner would flicker as it ends. */
START_TEST(it_does_not_fade_with_the_effects_at_the_end)
{
	struct fixture *fixture =
		fixture_open(SLAB, "water --water-drops 0 --color 24bit --size 40x10");

	scene_end(fixture->engine.scene, 20);
	for (int tick = 0; tick < 19; tick++) {
		fixture_run(fixture, 1);
		ck_assert_int_eq(pen_bg(grid_row(fixture_frame(fixture), 3)[3].pen),
		                 PEN_RGB | 0xff0000);
	}
	fixture_close(fixture);
}
END_TEST

static const char *const styles[] = {
	"--color 24bit --glyphs mosaic", "--color 256 --background light",
	"--color 16 --glyphs braille", "--color none --glyphs ascii", "--background navy"};

START_TEST(every_effect_gives_it_back_whole_through_resizes)
{
	struct fixture *fixture =
		fixture_open(_i % 2 == 0 ? "Hi, gé!" : SLAB "⣿⠛⢻ \033[42m  \033[m▞░",
	                     "%s %s --autopilot --size 50x14 %s", effects[_i % EFFECT_COUNT]->name,
	                     _i % 2 == 0 ? "--big" : "", styles[_i % (int)COUNT_OF(styles)]);
	static const struct vec sizes[] = {{1, 1}, {97, 31}, {7, 40}, {50, 14}};
	struct grid page = {0};

	fixture_copy_page(fixture, &page);
	for (size_t round = 0; round < 40; round++) {
		if (round % 10 == 5)
			fixture_send(fixture, EVENT_RESIZE, sizes[round / 10].x,
			             sizes[round / 10].y);
		fixture_run(fixture, 13);
		const struct grid *frame = fixture_frame(fixture);

		for (size_t cell = 0; cell < grid_area(frame); cell++)
			REQUIRE(frame->cells[cell].glyph != GLYPH_MATTER, "cell %zu is not fitted",
			        cell);
	}
	scene_end(fixture->engine.scene, 10);
	fixture_run(fixture, 10);
	assert_same_grid(fixture_frame(fixture), &page);
	grid_free(&page);
	fixture_close(fixture);
}
END_TEST

void add_matter_tests(TCase *group)
{
	tcase_add_loop_test(
		group, it_moves_by_less_than_a_cell_and_stays_solid_while_it_keeps_together, 0, 2);
	tcase_add_loop_test(group, it_bends_without_cracks, 0, 4);
	tcase_add_test(group, it_breaks_into_dots_of_its_own_colour_and_gathers_again);
	ADD_FOR_EACH(group, the_art_in_a_text_is_found, arts);
	ADD_FOR_EACH(group, the_whole_of_a_logo_of_coloured_spaces_moves, movers);
	tcase_add_test(group, light_falls_on_it_and_a_field_lies_behind_it);
	tcase_add_test(group, snow_lies_on_its_true_outline);
	tcase_add_test(group, what_falls_stops_at_its_outline);
	tcase_add_test(group, dots_do_not_square_off_its_edges);
	tcase_add_test(group, it_does_not_fade_with_the_effects_at_the_end);
	tcase_add_loop_test(group, every_effect_gives_it_back_whole_through_resizes, 0,
	                    2 * EFFECT_COUNT);
}
