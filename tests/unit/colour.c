/* What must hold of the picture in every effect, glyph set, depth of colour and background. */
#include "effects/list.h"
#include "fit/contrast.h"
#include "fit/geometry.h"
#include "groups.h"
#include "settings/themes.h"

enum { COLS = 60, ROWS = 18, BLUE_PAGE = 4 };

static const int depths[] = {TRUE_COLOURS, 256, 16, 8, 0};

#define STYLE_COUNT (2 * (int)COUNT_OF(depths) * GLYPH_SET_COUNT)

static struct style style_number(int number)
{
	return (struct style){.glyphs = (enum glyph_set)(number / 10),
	                      .colours = depths[number / 2 % 5],
	                      .backdrop = number % 2 ? RGB_WHITE : RGB_BLACK};
}

static struct fixture *playing(const char *text, int effect, int ticks)
{
	struct fixture *fixture = fixture_open(text, "%s --autopilot --size %dx%d",
	                                       effects[effect]->name, COLS, ROWS);

	fixture_run(fixture, ticks);
	return fixture;
}

/* A full page of words, in several colours, after an SGR sequence. */
static const char *page_in(const char *sgr)
{
	static struct buffer text;

	text.length = 0;
	buffer_add_text(&text, sgr);
	for (int word = 0; word < COLS * ROWS / 10; word++)
		buffer_printf(&text, "\033[%smletters   ",
		              WORDS("39", "38;5;208", "38;2;90;200;255")[word % 3]);
	return buffer_text(&text);
}

static bool is_in_set(uint32_t glyph, const struct style *style, const struct patch *patch)
{
	bool is_dots = glyph > FIRST_BRAILLE && glyph <= FIRST_BRAILLE + ALL_DOTS;
	bool is_block = glyph >= FIRST_BLOCK && glyph <= LAST_BLOCK;
	bool allowed[GLYPH_SET_COUNT] = {
		[GLYPHS_BRAILLE] = is_dots,
		[GLYPHS_BLOCKS] = is_block,
		[GLYPHS_ASCII] = glyph < 0x7f,
		[GLYPHS_MIXED] = is_dots || (is_block && style->colours > 0),
		[GLYPHS_MOSAIC] =
			is_dots || (style->colours > 0 && (is_block || geometry_knows(glyph)))};

	return glyph == ' ' || (patch->glyph != 0 && glyph == patch->glyph) ||
	       allowed[style->glyphs];
}

static bool is_in_palette(int number, int colours)
{
	if (number == PEN_DEFAULT)
		return true;
	return colours == TRUE_COLOURS
	               ? number >= PEN_RGB
	               : number < colours && (colours < 256 || number >= BASIC_COLOURS);
}

START_TEST(every_style_shows_every_effect_with_only_what_it_has)
{
	struct fixture *fixture = playing(" ", _i, 150);
	bool draws =
		effects[_i] != &sand_effect && effects[_i] != &flock_effect; /* without letters */

	for (int i = 0; i < STYLE_COUNT; i++) {
		fixture->style = style_number(i);
		const struct cell *cells = fixture_frame(fixture)->cells;
		int visible = 0;

		for (int n = 0; n < COLS * ROWS; n++) {
			struct patch patch = fixture_patch(fixture, n % COLS, n / COLS);

			REQUIRE(is_in_set(cells[n].glyph, &fixture->style, &patch),
			        "glyph %x in style %d", cells[n].glyph, i);
			REQUIRE(is_in_palette(pen_fg(cells[n].pen), fixture->style.colours) &&
			                is_in_palette(pen_bg(cells[n].pen), fixture->style.colours),
			        "cell %d in style %d", n, i);
			visible += !cell_equal(cells[n], CELL_EMPTY);
		}
		REQUIRE(visible >= 15 * draws, "%s: %d cells are visible in style %d",
		        effects[_i]->name, visible, i);
	}
	fixture_close(fixture);
}
END_TEST

static int contrast_of(const struct look *look, struct cell cell)
{
	/* With eight colours, bold is what makes a colour bright. */
	int fg = pen_fg(cell.pen) +
	         (look->depth == 8 && pen_fg(cell.pen) >= 0 && (cell.pen & ATTR_BOLD) ? 8 : 0);

	return abs(
		rgb_luma(colours_of_pen(&look->colours, fg, look->colours.foreground)) -
		rgb_luma(colours_of_pen(&look->colours, pen_bg(cell.pen), look->colours.backdrop)));
}

START_TEST(text_that_is_not_veiled_stays_legible_and_untouched_cells_are_untouched)
{
	struct fixture *fixture = playing(page_in(""), _i, 0);
	const struct canvas *canvas = &fixture->engine.scene->canvas;
	const struct cell *page = canvas->page->grid.cells;

	for (int i = 0; i < STYLE_COUNT; i++) {
		fixture_run(fixture, 13);
		fixture->style = style_number(i);
		const struct cell *cells = fixture_frame(fixture)->cells;

		for (int n = 0; n < COLS * ROWS; n++) {
			struct patch patch = fixture_patch(fixture, n % COLS, n / COLS);
			struct cell plain =
				look_text(fixture->engine.look,
			                  page[patch.letter > 0 ? patch.letter - 1 : 0]);

			REQUIRE(bits_has(canvas->touched, (size_t)n) || cell_equal(cells[n], plain),
			        "cell %d is changed in style %d", n, i);
			if (patch.letter == 0 || plain.glyph == ' ' || patch.fade > 0 ||
			    !patch_shows_letter(&patch) || patch.glyph != 0)
				continue;
			REQUIRE(cells[n].glyph == plain.glyph,
			        "cell %d has lost its letter in style %d", n, i);
			REQUIRE(cell_equal(cells[n], plain) ||
			                contrast_of(fixture->engine.look, cells[n]) >=
			                        LEGIBLE_CONTRAST,
			        "cell %d has a contrast of %d in style %d", n,
			        contrast_of(fixture->engine.look, cells[n]), i);
		}
	}
	fixture_close(fixture);
}
END_TEST

START_TEST(the_pages_background_survives)
{
	struct fixture *fixture = playing(page_in("\033[44m"), _i, 0);

	for (int i = 0; i < STYLE_COUNT; i++) {
		fixture_run(fixture, 13);
		fixture->style = style_number(i);
		const struct cell *cells = fixture_frame(fixture)->cells;

		for (int n = 0; n < COLS * ROWS && fixture->style.colours > 0; n++) {
			struct patch patch = fixture_patch(fixture, n % COLS, n / COLS);

			REQUIRE(pen_bg(cells[n].pen) == BLUE_PAGE ||
			                (!patch_is_bare(&patch) &&
			                 pen_bg(cells[n].pen) != PEN_DEFAULT),
			        "a hole at cell %d in style %d", n, i);
		}
	}
	fixture_close(fixture);
}
END_TEST

START_TEST(translucent_paint_mixes_with_the_pages_background)
{
	struct fixture *fixture =
		fixture_open("\033[48;2;0;0;200mab  ", "balls --size 4x1 --color 24bit");

	engine_draw(&fixture->engine, &fixture->style);
	canvas_clear(&fixture->engine.scene->canvas);
	for (size_t cell = 1; cell <= 2; cell++)
		canvas_surface(&fixture->engine.scene->canvas, cell, ALL_SAMPLES,
		               paint_with(0xc80000, 128));
	const struct cell *cells = engine_fit(&fixture->engine).exact->cells;

	ck_assert_uint_eq(cells[1].glyph, 'b');
	/* Half opacity lets three quarters of the light through. */
	ck_assert_int_lt(rgb_distance((rgb)pen_bg(cells[1].pen), 0x6400ad), 20);
	ck_assert_int_eq(pen_bg(cells[2].pen), pen_bg(cells[1].pen));
	fixture_close(fixture);
}
END_TEST

START_TEST(every_theme_recolours_every_effect)
{
	struct fixture *fixture =
		playing(_i == EFFECT_sand || _i == EFFECT_flock ? page_in("") : " ", _i, 200);
	struct grid before = {0};

	fixture->style.colours = TRUE_COLOURS;
	for (int theme = 0; theme < THEME_COUNT; theme++) {
		grid_copy(&before, fixture_frame(fixture));
		fixture_key(fixture, KEY_THEME);
		REQUIRE(memcmp(before.cells, fixture_frame(fixture)->cells,
		               sizeof(struct cell) * COLS * ROWS) != 0,
		        "%s is like the next", theme_names[theme]);
	}
	ck_assert_int_eq(fixture->engine.theme, THEME_CLASSIC);
	grid_free(&before);
	fixture_close(fixture);
}
END_TEST

START_TEST(the_terminals_own_colours_go_by_number)
{
	struct fixture *fixture = fixture_open(NULL, "%s --color 24bit",
	                                       _i ? "fox+balls+frost --theme terminal"
	                                          : "rain --rain-color 5 --rain-mode discrete");
	int coloured = 0;

	fixture_run(fixture, 200);
	const struct grid *frame = fixture_frame(fixture);

	for (const struct cell *cell = frame->cells; cell < frame->cells + grid_area(frame);
	     cell++) {
		REQUIRE(pen_fg(cell->pen) < BASIC_COLOURS && pen_bg(cell->pen) < BASIC_COLOURS,
		        "a colour of ours");
		coloured += pen_fg(cell->pen) == 5;
	}
	ck_assert_int_gt(coloured, 0);
	fixture_close(fixture);
}
END_TEST

static const struct {
	const char *pen, *options;
} hidings[] = {{"30;40", "--color 256"},          {"30", "--color 24bit"},
               {"38;5;16", "--color 16"},         {"38;2;9;9;9;48;2;9;9;9", "--color 256"},
               {"34;44;7", "--color 24bit"},      {"97", "--background light"},
               {"31;41", "--color none"},         {"38;5;16;40", "--color 256"},
               {"30;48;2;0;0;0", "--color 24bit"}};

/* No effect writes this letter itself. */
START_TEST(text_in_the_colour_of_its_background_stays_hidden)
{
	enum { SECRET = 0x416 };
	const char *pen = hidings[_i % COUNT_OF(hidings)].pen;
	struct buffer text = {0};

	for (int i = 0; i < 60; i++)
		buffer_printf(&text, "seen \033[%smЖЖЖ\033[m", pen);
	struct fixture *fixture = fixture_open(buffer_text(&text), "%s --autopilot --size 40x12 %s",
	                                       effects[_i / COUNT_OF(hidings)]->name,
	                                       hidings[_i % COUNT_OF(hidings)].options);
	struct cell at_rest = fixture_world(fixture)->page.grid.cells[5];

	ck_assert_uint_eq(at_rest.glyph, SECRET);
	for (int frame = 0; frame < 60; frame++) {
		const struct grid *grid = fixture_frame(fixture);

		for (size_t i = 0; i < grid_area(grid); i++)
			REQUIRE(grid->cells[i].glyph != SECRET || grid->cells[i].pen == at_rest.pen,
			        "cell %zu of frame %d", i, frame);
		fixture_run(fixture, 10);
	}
	fixture_close(fixture);
	buffer_free(&text);
}
END_TEST

void add_colour_tests(TCase *group)
{
	tcase_add_loop_test(group, text_in_the_colour_of_its_background_stays_hidden, 0,
	                    EFFECT_COUNT * COUNT_OF(hidings));
	tcase_add_loop_test(group, every_style_shows_every_effect_with_only_what_it_has, 0,
	                    EFFECT_COUNT);
	tcase_add_loop_test(group,
	                    text_that_is_not_veiled_stays_legible_and_untouched_cells_are_untouched,
	                    0, EFFECT_COUNT);
	tcase_add_loop_test(group, the_pages_background_survives, 0, EFFECT_COUNT);
	tcase_add_test(group, translucent_paint_mixes_with_the_pages_background);
	tcase_add_loop_test(group, every_theme_recolours_every_effect, 0, EFFECT_COUNT);
	tcase_add_loop_test(group, the_terminals_own_colours_go_by_number, 0, 2);
}
