/* The fitter's parts: glyph tables, the matcher and the palette. */
#include "fit/fitter.h"
#include "fit/geometry.h"
#include "groups.h"
#include "settings/themes.h"

enum { PURE_RED = 0xff0000, PURE_BLUE = 0x0000ff };

static struct look *look_for(struct style style)
{
	static struct look look;
	struct colours theme = theme_colours(THEME_CLASSIC);

	look_update(&look, &style, &theme);
	return &look;
}

static struct cell fit_surface(struct look *look, uint32_t mask, paint outside, paint inside)
{
	struct patch patch = {.count = SPLIT_SAMPLES, .mask = mask, .is_surface = true};
	rgba samples[] = {rgba_of_paint(outside), rgba_of_paint(inside)};
	struct target target;

	return fit_patch(look,
	                 &(struct subject){.patch = &patch, .samples = samples, .text = CELL_EMPTY},
	                 &target);
}

START_TEST(braille_dots_are_where_they_should_be)
{
	static const uint32_t expected[] = {0x2801, 0x2808, 0x2802, 0x2810,
	                                    0x2804, 0x2820, 0x2840, 0x2880};

	for (int dot = 0; dot < 8; dot++)
		ck_assert_uint_eq(geometry_braille(dot_bit(dot % 2, dot / 2)), expected[dot]);
	ck_assert_uint_eq(glyph_tables[GLYPHS_BLOCKS].for_dots(0x55), 0x258c);
	ck_assert_uint_eq(glyph_tables[GLYPHS_ASCII].for_dots(0x55), '|');
}
END_TEST

START_TEST(a_glyph_and_its_opposite_tile_the_cell)
{
	int pairs = 0;

	for (uint32_t glyph = FIRST_BLOCK; glyph <= LAST_WEDGE; glyph++) {
		uint32_t opposite = geometry_knows(glyph) ? geometry_opposite(glyph) : 0;

		pairs += opposite > glyph;
		for (int point = 0; opposite != 0 && point < 8 * 24; point++) {
			div_t at = div(point, 8);

			REQUIRE(geometry_covers(glyph, (at.rem + 0.4) / 8, (at.quot + 0.5) / 24) !=
			                geometry_covers(opposite, (at.rem + 0.4) / 8,
			                                (at.quot + 0.5) / 24),
			        "U+%X", glyph);
		}
	}
	ck_assert_int_eq(pairs, 7 + 2 + 30 + 22);
	/*
	 * By their names: sextants 1, 2, 3 and 5; and the lower left, from the upper middle left.
	 */
	ck_assert(geometry_covers(0x1fb15, 0.2, 0.9) && !geometry_covers(0x1fb15, 0.8, 0.5));
	ck_assert(geometry_covers(0x1fb3f, 0.1, 0.5) && !geometry_covers(0x1fb3f, 0.9, 0.8));
}
END_TEST

START_TEST(a_bar_fits_its_exact_block_and_the_rest_keeps_the_terminals_own_background)
{
	struct look *look = look_for((struct style){
		.glyphs = (enum glyph_set[]){GLYPHS_BLOCKS, GLYPHS_MIXED, GLYPHS_MOSAIC}[_i / 2],
		.colours = _i % 2 ? 256 : TRUE_COLOURS});
	int red = _i % 2 ? 196 : PEN_RGB | PURE_RED;

	for (uint32_t n = 1; n < 11; n++) {
		uint32_t mask =
			n < 8 ? ALL_SAMPLES << 4 * (8 - n) : 0x11111111U * ((1U << (n - 7)) - 1);
		uint32_t block = n < 8 ? 0x2580 + n : 0x2590 - 2 * (n - 7);

		ck_assert(cell_equal(fit_surface(look, mask, 0, paint_with(PURE_RED, OPAQUE)),
		                     cell_make(block, pen_make(red, PEN_DEFAULT, 0))));
		ck_assert(cell_equal(fit_surface(look, ~mask, 0, paint_with(PURE_RED, OPAQUE)),
		                     cell_make(block, pen_make(red, PEN_DEFAULT, ATTR_REVERSE))));
	}
}
END_TEST

START_TEST(a_slope_takes_a_wedge_and_two_colours_that_meet_stay_nearly_pure)
{
	struct look *look =
		look_for((struct style){.glyphs = GLYPHS_MOSAIC, .colours = TRUE_COLOURS});
	struct cell cell = fit_surface(look, 0xff731000, paint_with(PURE_BLUE, OPAQUE),
	                               paint_with(PURE_RED, OPAQUE));

	ck_assert_uint_eq(cell.glyph, 0x1fb51);
	ck_assert_int_lt(rgb_distance((rgb)pen_fg(cell.pen), PURE_RED), 2000);
	ck_assert_int_lt(rgb_distance((rgb)pen_bg(cell.pen), PURE_BLUE), 2000);
}
END_TEST

/* A field that fades from the lower left to the upper right. */
START_TEST(a_field_gets_a_shaped_edge_as_a_surface_does)
{
	struct look *look =
		look_for((struct style){.glyphs = GLYPHS_MOSAIC, .colours = TRUE_COLOURS});
	int across = _i ? SAMPLES_ACROSS : DOTS_ACROSS;
	struct patch patch = {.count = (uint8_t)(2 * across * across)};
	rgba samples[SAMPLES];
	struct target target;

	for (int i = 0; i < patch.count; i++) {
		div_t at = div(i, across);
		double level = 0.5 + (at.quot + 0.5) / (2 * across) - (at.rem + 0.5) / across;

		samples[i] = rgba_of_paint(paint_make(PURE_RED, 0.2 + 0.8 * smoothstep(level)));
	}
	struct cell cell = fit_patch(
		look, &(struct subject){.patch = &patch, .samples = samples, .text = CELL_EMPTY},
		&target);
	bool inks_lower_left = geometry_covers(cell.glyph, 0.1, 0.9);

	ck_assert_uint_ge(cell.glyph, FIRST_SEXTANT);
	ck_assert(geometry_covers(cell.glyph, 0.9, 0.1) != inks_lower_left);
	ck_assert((rgb_red((rgb)pen_fg(cell.pen)) > rgb_red((rgb)pen_bg(cell.pen))) ==
	          inks_lower_left);
}
END_TEST

/* The fox's ear, against its fur and against nothing. */
START_TEST(a_rim_is_never_grey_or_olive_for_brown)
{
	struct look *look = look_for(HEADLESS_STYLE);

	for (int lines = 1; lines < SAMPLES_DOWN; lines++) {
		struct cell cell = fit_surface(look, ALL_SAMPLES << lines * SAMPLES_ACROSS,
		                               _i ? 0xffe4761b : 0, 0xff763d16);
		struct pen_colours colours = pen_colours_of(cell.pen);
		int sides[] = {colours.ink, colours.ground};

		for (int side = 0; side < 2 && matcher_look_up(&look->matcher, cell.glyph) != 0;
		     side++)
			REQUIRE(sides[side] == OWN_BACKGROUND ||
			                rgb_red(colour_of_palette(sides[side])) >=
			                        rgb_green(colour_of_palette(sides[side])) + 80,
			        "%d with %d lines", sides[side], lines);
	}
}
END_TEST

START_TEST(palette_colours_match_themselves_and_others_are_mixed)
{
	struct palette *palette = &look_for(HEADLESS_STYLE)->palette;

	for (int number = 16; number < 256; number++) {
		struct mixture mixture =
			palette_mixture(palette, colour_of_palette(number), RGB_WHITE, true);

		ck_assert_int_eq(palette_nearest(palette, colour_of_palette(number)), number);
		ck_assert(mixture.plain == number && mixture.shade == NO_SHADE);
	}
	ck_assert_int_eq(palette_nearest(palette, 0xf6851b), 208); /* orange, not mustard */
	struct mixture brown = palette_mixture(palette, 0x763d16, RGB_BLACK, true);

	ck_assert_int_ne(brown.shade, NO_SHADE);
	rgb mixed = rgb_blend(colour_of_palette(brown.ground), colour_of_palette(brown.ink),
	                      (int)(palette->shades[brown.shade].cover * 255));

	ck_assert_int_lt(rgb_distance(mixed, 0x763d16), 3000);
}
END_TEST

START_TEST(a_fading_gold_is_never_olive_or_grey)
{
	struct look *look = look_for(HEADLESS_STYLE);

	/* Below this it is all but black, where the palette has little but greys. */
	for (int opacity = 32; opacity <= OPAQUE; opacity++) {
		struct cell cell = fit_surface(look, 0, paint_with(0xffd866, opacity), 0);
		rgb ground = colours_of_pen(&look->colours, pen_bg(cell.pen), RGB_BLACK);
		rgb ink = colours_of_pen(&look->colours, pen_fg(cell.pen), RGB_BLACK);
		rgb seen = cell.glyph == ' '
		                   ? ground
		                   : rgb_blend(ground, ink,
		                               (int)(form_of_shade(cell.glyph).cover * 255));

		REQUIRE(seen == RGB_BLACK || (rgb_red(seen) > rgb_green(seen) &&
		                              2 * rgb_red(seen) > 3 * rgb_blue(seen)),
		        "%06x at opacity %d", seen, opacity);
	}
}
END_TEST

START_TEST(without_utf8_the_text_is_ascii_and_keeps_its_columns)
{
	struct fixture *fixture = fixture_open("é日—x", "fox --fox-size 0.1 --size 9x9");

	fixture->style = (struct style){.glyphs = GLYPHS_ASCII, .ascii_only = true};
	ck_assert_mem_eq(frame_text(fixture_frame(fixture)), "e?\?-x\n", 6);
	fixture_close(fixture);
}
END_TEST

void add_fit_tests(TCase *group)
{
	tcase_add_test(group, braille_dots_are_where_they_should_be);
	tcase_add_test(group, a_glyph_and_its_opposite_tile_the_cell);
	tcase_add_loop_test(
		group, a_bar_fits_its_exact_block_and_the_rest_keeps_the_terminals_own_background,
		0, 6);
	tcase_add_test(group, a_slope_takes_a_wedge_and_two_colours_that_meet_stay_nearly_pure);
	tcase_add_loop_test(group, a_field_gets_a_shaped_edge_as_a_surface_does, 0, 2);
	tcase_add_loop_test(group, a_rim_is_never_grey_or_olive_for_brown, 0, 2);
	tcase_add_test(group, palette_colours_match_themselves_and_others_are_mixed);
	tcase_add_test(group, a_fading_gold_is_never_olive_or_grey);
	tcase_add_test(group, without_utf8_the_text_is_ascii_and_keeps_its_columns);
}
