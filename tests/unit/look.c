#include "effects/list.h"
#include "groups.h"

START_TEST(braille_dots_are_where_they_should_be)
{
	static const uint32_t expected[] = {0x2801, 0x2808, 0x2802, 0x2810,
	                                    0x2804, 0x2820, 0x2840, 0x2880};

	for (int dot = 0; dot < 8; dot++)
		ck_assert_uint_eq(glyph_for_dots(GLYPHS_BRAILLE, dot_bit(dot % 2, dot / 2)),
		                  expected[dot]);
	ck_assert_uint_eq(glyph_for_dots(GLYPHS_BLOCKS, 0x55), 0x258c);
	ck_assert_uint_eq(glyph_for_dots(GLYPHS_ASCII, 0x55), '|');
}
END_TEST

START_TEST(palette_colours_match_themselves_and_hue_is_kept)
{
	static struct palette palette;

	palette_init(&palette, 256);
	for (int number = 16; number < 256; number++) {
		ck_assert_int_eq(palette_nearest(&palette, colour_of_palette(number)), number);
		ck_assert_int_eq(palette_round(colour_of_palette(number)), number);
	}
	ck_assert_int_eq(palette_mixture(&palette, 0xf6851b).ground, 208); /* orange, not mustard */
	ck_assert_int_eq(palette_mixture(&palette, 0x763d16).ground, 94);  /* brown, not red */
}
END_TEST

static bool is_in_set(uint32_t glyph, enum glyph_set set)
{
	if (set == GLYPHS_BRAILLE)
		return glyph == ' ' || (glyph > 0x2800 && glyph <= 0x28ff);
	return set == GLYPHS_BLOCKS ? glyph == ' ' || (glyph >= 0x2580 && glyph <= 0x259f)
	                            : glyph < 0x7f;
}

static bool is_in_palette(int number, int colours)
{
	return number == PEN_DEFAULT || (colours == 256 ? number >= 16 : number < colours);
}

START_TEST(every_style_shows_every_effect_with_only_what_it_has)
{
	static const int depths[] = {256, 16, 8, 0};
	struct fixture *fixture = fixture_open(" ", "%s --autopilot", effects[_i]->name);

	fixture_run(fixture, 150);
	for (int i = 0; i < 2 * 4 * GLYPH_SET_COUNT; i++) {
		struct style style = {.glyphs = (enum glyph_set)(i / 8),
		                      .colours = depths[i % 4],
		                      .light = i / 4 % 2};
		const struct grid *frame = engine_frame(&fixture->engine, &style);
		int visible = 0;

		for (const struct cell *cell = frame->cells; cell < frame->cells + grid_area(frame);
		     cell++) {
			int seen = cell->glyph == ' ' ? pen_bg(cell->pen) : pen_fg(cell->pen);

			REQUIRE(is_in_set(cell->glyph, style.glyphs), "glyph %x in style %d",
			        cell->glyph, i);
			REQUIRE(is_in_palette(pen_fg(cell->pen), style.colours) &&
			                is_in_palette(pen_bg(cell->pen), style.colours),
			        "pen %x in style %d", cell->pen, i);
			if (!cell_equal(*cell, CELL_EMPTY))
				visible += seen == PEN_DEFAULT || (cell->pen & ATTR_BOLD) ||
				           abs(rgb_luma(colour_of_palette(seen)) -
				               (style.light ? 255 : 0)) > 25;
		}
		ck_assert_msg(visible >= 30, "%d cells are visible in style %d", visible, i);
	}
	fixture_close(fixture);
}
END_TEST

START_TEST(the_glow_is_a_rising_ramp_of_golds)
{
	struct fixture *fixture = fixture_open("x", "blackhole --blackhole-radius 200");
	int reddest = 0;

	fixture_send(fixture, EVENT_PRESS, 40, 12);
	const struct cell *row = grid_row(fixture_frame(fixture), 12);

	for (int col = 0; col <= 40; col++) {
		rgb colour = pen_bg(row[col].pen) == PEN_DEFAULT
		                     ? 0
		                     : colour_of_palette(pen_bg(row[col].pen));

		ck_assert_int_ge(rgb_red(colour), reddest);
		ck_assert_msg(colour == 0 || rgb_red(colour) >= rgb_green(colour) + 40,
		              "%06x is olive or grey", colour);
		reddest = rgb_red(colour);
	}
	ck_assert_int_eq(pen_bg(row[32].pen), 214);
	fixture_close(fixture);
}
END_TEST

START_TEST(without_utf8_the_text_is_ascii_and_keeps_its_columns)
{
	struct fixture *fixture = fixture_open("é日—x", "fox --fox-size 0.1 --size 9x9");

	fixture->style = (struct style){.glyphs = GLYPHS_ASCII, .ascii_only = true};
	ck_assert_mem_eq(frame_text(fixture_frame(fixture)),
	                 "e?"
	                 "?-x\n",
	                 6);
	fixture_close(fixture);
}
END_TEST

void add_look_tests(TCase *group)
{
	tcase_add_test(group, braille_dots_are_where_they_should_be);
	tcase_add_test(group, palette_colours_match_themselves_and_hue_is_kept);
	tcase_add_loop_test(group, every_style_shows_every_effect_with_only_what_it_has, 0,
	                    EFFECT_COUNT);
	tcase_add_test(group, the_glow_is_a_rising_ramp_of_golds);
	tcase_add_test(group, without_utf8_the_text_is_ascii_and_keeps_its_columns);
}
