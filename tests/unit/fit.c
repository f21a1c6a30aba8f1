/* The fitter's parts: glyph tables, the matcher and the palette. */
#include "fit/fitter.h"
#include "fit/geometry.h"
#include "groups.h"
#include "settings/themes.h"

enum { RED = 0xff0000, BLUE = 0x0000ff };

static struct look *look_for(struct style style)
{
	static struct look look;
	struct colours theme = theme_colours(THEME_CLASSIC);

	look_update(&look, &style, &theme);
	return &look;
}

static struct cell fit_surface(struct look *look, uint32_t mask, paint outside, paint inside)
{
	return fit_patch(
		look,
		&(struct patch){.tones = tones_make(mask, outside, inside), .is_surface = true},
		CELL_EMPTY, (struct place){0});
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
	int red = _i % 2 ? 196 : PEN_RGB | RED;

	for (uint32_t n = 1; n < 11; n++) {
		uint32_t mask =
			n < 8 ? ALL_SAMPLES << 4 * (8 - n) : 0x11111111U * ((1U << (n - 7)) - 1);
		uint32_t block = n < 8 ? 0x2580 + n : 0x2590 - 2 * (n - 7);

		ck_assert(cell_equal(fit_surface(look, mask, 0, paint_with(RED, OPAQUE)),
		                     cell_make(block, pen_make(red, PEN_DEFAULT, 0))));
		ck_assert(cell_equal(fit_surface(look, ~mask, 0, paint_with(RED, OPAQUE)),
		                     cell_make(block, pen_make(red, PEN_DEFAULT, ATTR_REVERSE))));
	}
}
END_TEST

START_TEST(a_slope_takes_a_wedge_and_two_colours_that_meet_stay_pure)
{
	struct look *look =
		look_for((struct style){.glyphs = GLYPHS_MOSAIC, .colours = TRUE_COLOURS});
	struct cell cell =
		fit_surface(look, 0xff731000, paint_with(BLUE, OPAQUE), paint_with(RED, OPAQUE));

	ck_assert_uint_eq(cell.glyph, 0x1fb51);
	ck_assert(cell.pen == pen_make(PEN_RGB | RED, PEN_RGB | BLUE, 0));
}
END_TEST

START_TEST(of_three_paints_the_two_that_differ_most_are_kept)
{
	const paint dark_red = 0xffe00000;
	struct tones tones = {0};

	tones_add_regions(&tones,
	                  (struct region[]){{0x0000ffff, 0xffff0000}, {0x000f0000, dark_red}}, 2);
	ck_assert_uint_eq(tones.outside, 0xffff0000);
	ck_assert_uint_eq(tones.inside, 0);
	ck_assert_uint_eq(tones.mask, 0xfff00000);
	tones_add(&tones, ALL_SAMPLES, paint_with(BLUE, 128));
	ck_assert_uint_eq(tones.inside, paint_with(BLUE, 128));
	ck_assert_int_lt(paint_distance(tones.outside, 0xff7f0080), 20);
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

	for (int opacity = 8; opacity <= OPAQUE; opacity++) {
		uint64_t pen = fit_surface(look, 0, paint_with(0xffd866, opacity), 0).pen;

		for (int side = 0; side < 2; side++) {
			int number = side ? pen_fg(pen) : pen_bg(pen);

			REQUIRE(number == PEN_DEFAULT ||
			                rgb_red(colour_of_palette(number)) >=
			                        rgb_green(colour_of_palette(number)) + 40,
			        "%d at opacity %d", number, opacity);
		}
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
	tcase_add_test(group, a_slope_takes_a_wedge_and_two_colours_that_meet_stay_pure);
	tcase_add_test(group, of_three_paints_the_two_that_differ_most_are_kept);
	tcase_add_test(group, palette_colours_match_themselves_and_others_are_mixed);
	tcase_add_test(group, a_fading_gold_is_never_olive_or_grey);
	tcase_add_test(group, without_utf8_the_text_is_ascii_and_keeps_its_columns);
}
