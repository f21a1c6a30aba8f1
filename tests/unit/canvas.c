/* Drawing in light: how it adds up, blooms, falls on things and is read back. */
#include "gfx/field.h"
#include "gfx/shapes.h"
#include "gfx/warp.h"
#include "groups.h"

/* A canvas with nothing on it, over a page of 40x20. */
static struct fixture *blank_canvas(const char *text, const char *options)
{
	struct fixture *fixture = fixture_open(text, "blackhole --size 40x20 %s", options);

	engine_draw(&fixture->engine, &fixture->style);
	return fixture;
}

static struct cell cell_at(struct fixture *fixture, int col, int row)
{
	return grid_row(engine_fit(&fixture->engine).exact, row)[col];
}

static rgb ground_at(struct fixture *fixture, int col, int row)
{
	int ground = pen_bg(cell_at(fixture, col, row).pen);

	return ground == PEN_DEFAULT ? RGB_BLACK : pen_colour_rgb(ground);
}

START_TEST(every_opaque_colour_comes_back_exactly)
{
	for (rgb colour = 0; colour <= RGB_WHITE; colour += 4999)
		REQUIRE(paint_of_rgba(rgba_of_paint(paint_with(colour, OPAQUE))) ==
		                paint_with(colour, OPAQUE),
		        "%06x", colour);
}
END_TEST

START_TEST(light_adds_up_and_too_much_of_it_turns_white)
{
	struct fixture *fixture = blank_canvas(" ", "--color 24bit");
	struct canvas *canvas = &fixture->engine.scene->canvas;
	rgba half = rgba_of_light(0x800000, 1);

	for (int i = 0; i < 2; i++)
		canvas_shine(canvas, 0, &half, FLAT_SAMPLES);
	for (int i = 0; i < 16; i++)
		canvas_shine(canvas, 1, &half, FLAT_SAMPLES);
	/* Twice the light is the root of two times the value. */
	ck_assert_uint_eq(ground_at(fixture, 0, 0), 0xb50000);
	ck_assert_int_eq(rgb_red(ground_at(fixture, 1, 0)), 255);
	ck_assert_int_gt(rgb_blue(ground_at(fixture, 1, 0)), 180);
	fixture_close(fixture);
}
END_TEST

START_TEST(bloom_fades_with_distance_and_falls_on_letters_and_surfaces_but_not_on_black)
{
	struct fixture *fixture = blank_canvas("\n\n\n\n\n\n  x", "--color 24bit");
	struct canvas *canvas = &fixture->engine.scene->canvas;

	canvas_surface(canvas, canvas_index(canvas, 4, 4), ALL_SAMPLES, 0xff808080);
	canvas_surface(canvas, canvas_index(canvas, 5, 4), ALL_SAMPLES, 0xff000000);
	bloom_add(&canvas->bloom, cell_centre(4, 5), rgba_of_light(0xff0000, 30));
	canvas_bloom(canvas);
	ck_assert_int_gt(rgb_red(ground_at(fixture, 6, 5)), rgb_red(ground_at(fixture, 12, 5)));
	ck_assert_int_gt(rgb_red(ground_at(fixture, 12, 5)), 0);
	ck_assert(!bits_has(canvas->touched, canvas_index(canvas, 39, 19)));
	ck_assert_int_gt(rgb_red(ground_at(fixture, 4, 4)), 0x90);
	ck_assert_int_eq(rgb_green(ground_at(fixture, 4, 4)), 0x80);
	ck_assert_uint_eq(ground_at(fixture, 5, 4), RGB_BLACK);
	struct cell letter = cell_at(fixture, 2, 6);

	ck_assert_uint_eq(letter.glyph, 'x');
	ck_assert_int_gt(rgb_red((rgb)pen_fg(letter.pen)), rgb_green((rgb)pen_fg(letter.pen)) + 60);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_glow_that_is_too_bright_keeps_its_hue)
{
	struct fixture *fixture = blank_canvas(" ", "--color 24bit");
	struct canvas *canvas = &fixture->engine.scene->canvas;

	bloom_add(&canvas->bloom, cell_centre(20, 10), rgba_of_light(0x4080ff, 5000));
	canvas_bloom(canvas);
	ck_assert_int_lt(rgb_distance(fixture_patch(fixture, 20, 10).light, 0x4080ff), 20);
	fixture_close(fixture);
}
END_TEST

START_TEST(few_colours_get_no_bloom)
{
	struct fixture *fixture = blank_canvas("x", _i ? "--color 16" : "--color none");
	struct canvas *canvas = &fixture->engine.scene->canvas;

	bloom_add(&canvas->bloom, cell_centre(1, 1), rgba_of_light(0xff0000, 30));
	canvas_bloom(canvas);
	ck_assert_uint_eq(bits_next(canvas->touched, 0, 40 * 20), 40 * 20);
	fixture_close(fixture);
}
END_TEST

START_TEST(three_surfaces_in_one_cell_are_all_kept)
{
	struct fixture *fixture = blank_canvas(" ", "");
	struct canvas *canvas = &fixture->engine.scene->canvas;
	static const paint coats[] = {0xffff0000, 0xff00ff00, 0xff0000ff};

	for (int i = 0; i < 3; i++)
		canvas_surface(canvas, 0, 0xffU << 8 * i, coats[i]);
	for (int i = 0; i < 4; i++)
		ck_assert_uint_eq(
			paint_of_rgba(canvas_read(canvas, (struct vec){3, 4 * i + 1}).colour),
			i < 3 ? coats[i] : 0);
	fixture_close(fixture);
}
END_TEST

static void mirror(const void *context, floats *x, floats *y)
{
	(void)y;
	*x = (float)*(const double *)context - *x;
}

START_TEST(a_warp_reflects_what_has_been_painted)
{
	struct fixture *fixture = blank_canvas(" ", "");
	struct canvas *canvas = &fixture->engine.scene->canvas;

	shape_disc(canvas, cell_centre(5, 10), 30, 0xffff0000);
	shape_disc(canvas, cell_centre(34, 10), 30, 0xff0000ff);
	warp_draw(canvas, mirror, &(double){40 * CELL_WIDTH}, page_box(canvas->page));
	ck_assert_uint_eq(fixture_paint(fixture, 5, 10), 0xff0000ff);
	ck_assert_uint_eq(fixture_paint(fixture, 34, 10), 0xffff0000);
	ck_assert(!bits_has(canvas->touched, canvas_index(canvas, 20, 10)));
	fixture_close(fixture);
}
END_TEST

static int compare_pens(const void *a, const void *b)
{
	return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

static const char *const smooth_scenes[] = {"fire", "water", "cloth", "frost", "blackhole"};

START_TEST(fields_are_continuous)
{
	struct fixture *fixture =
		fixture_open(" ", "%s --autopilot --size 200x50 --color 24bit", smooth_scenes[_i]);
	static int grounds[200 * 50];
	int different = 0;

	fixture_run(fixture, 240);
	const struct grid *frame = fixture_frame(fixture);

	for (size_t i = 0; i < COUNT_OF(grounds); i++)
		grounds[i] = pen_bg(frame->cells[i].pen);
	qsort(grounds, COUNT_OF(grounds), sizeof *grounds, compare_pens);
	for (size_t i = 1; i < COUNT_OF(grounds); i++)
		different += grounds[i] != grounds[i - 1];
	ck_assert_int_gt(different, 50);
	fixture_close(fixture);
}
END_TEST

void add_canvas_tests(TCase *group)
{
	tcase_add_test(group, every_opaque_colour_comes_back_exactly);
	tcase_add_test(group, light_adds_up_and_too_much_of_it_turns_white);
	tcase_add_test(
		group,
		bloom_fades_with_distance_and_falls_on_letters_and_surfaces_but_not_on_black);
	tcase_add_test(group, a_glow_that_is_too_bright_keeps_its_hue);
	tcase_add_loop_test(group, few_colours_get_no_bloom, 0, 2);
	tcase_add_test(group, three_surfaces_in_one_cell_are_all_kept);
	tcase_add_test(group, a_warp_reflects_what_has_been_painted);
	ADD_FOR_EACH(group, fields_are_continuous, smooth_scenes);
}
