/* What must hold for every effect. A new one gets these tests by being in the list. */
#include "effects/list.h"
#include "groups.h"

static const char *const sizes[] = {"1x1", "80x1", "1x24", "2x2", "40x12"};
static const char *const texts[] = {NULL, "", "日本語 \033[7;31mtext\033[m\té́\n🦊"};

static void require_well_formed(const struct grid *frame)
{
	for (int i = 0; i < frame->cols * frame->rows; i++) {
		struct cell cell = frame->cells[i];

		REQUIRE(cell.glyph >= ' ' && cell_equal(cell, cell_make(cell.glyph, cell.pen)),
		        "cell %d is malformed", i);
		if (cell.glyph & GLYPH_WIDE)
			REQUIRE((i + 1) % frame->cols != 0 &&
			                cell_equal(frame->cells[++i], cell_tail(cell)),
			        "cell %d has no tail", i);
		else
			REQUIRE((cell.glyph & GLYPH_TAIL) == 0, "cell %d is a lone tail", i);
	}
}

static void drag_through_resizes(struct fixture *fixture, struct random *random)
{
	fixture_send(fixture, EVENT_PRESS, 0, 0);
	for (int round = 0; round < 6; round++) {
		double across = 1 + (double)random_below(random, round % 3 == 0 ? 2 : 60);
		double down = 1 + (double)random_below(random, round % 2 == 0 ? 2 : 20);

		fixture_run(fixture, 22);
		fixture->style =
			(struct style){.glyphs = (enum glyph_set)(round % GLYPH_SET_COUNT),
		                       .colours = (int[]){256, 16, 8, 0}[random_below(random, 4)],
		                       .light = round > 2};
		require_well_formed(fixture_frame(fixture));
		fixture_send(fixture, round < 5 ? EVENT_MOVE : EVENT_RELEASE, down, across);
		fixture_send(fixture, EVENT_RESIZE, across, down);
		require_well_formed(fixture_frame(fixture));
	}
}

START_TEST(every_pair_survives_odd_sizes_and_resizes_mid_drag)
{
	const char *under = effects[_i / EFFECT_COUNT]->name;
	const char *over = effects[_i % EFFECT_COUNT]->name;
	struct random random = {(uint64_t)_i};

	for (size_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(texts); i++) {
		struct fixture *fixture =
			fixture_open(texts[i % COUNT_OF(texts)], "%s%s%s --size %s", under,
		                     under == over ? "" : "+", under == over ? "" : over,
		                     sizes[i / COUNT_OF(texts)]);

		drag_through_resizes(fixture, &random);
		fixture_close(fixture);
	}
}
END_TEST

/* Half of the numbers are at one end of their range, and the switches and choices are random. */
static void add_extreme_options(const struct effect *effect, struct random *random,
                                struct buffer *words)
{
	for (const struct option_spec *spec = effect->options;
	     spec < effect->options + effect->option_count; spec++) {
		size_t choices = 0;

		while (spec->type == OPTION_CHOICE && spec->words[choices] != NULL)
			choices++;
		if (spec->max > spec->min && random_below(random, 2) == 0)
			buffer_printf(words, " --%s-%s %g", effect->name, spec->name,
			              random_below(random, 2) == 0 ? spec->min
			                                           : lesser(spec->max, 1000));
		else if (choices > 0)
			buffer_printf(words, " --%s-%s %s", effect->name, spec->name,
			              spec->words[random_below(random, choices)]);
		else if (spec->type == OPTION_SWITCH)
			buffer_printf(words, " --%s-%s %s", effect->name, spec->name,
			              random_below(random, 3) == 0 ? "off" : "on");
	}
}

START_TEST(every_effect_survives_extreme_options)
{
	struct random random = {(uint64_t)_i};
	struct buffer words = {0};

	for (size_t i = 0; i < 30; i++) {
		words.length = 0;
		add_extreme_options(effects[_i], &random, &words);
		struct fixture *fixture = fixture_open(
			texts[i % COUNT_OF(texts)], "%s --size %s%s", effects[_i]->name,
			sizes[i % COUNT_OF(sizes)], buffer_text(&words));

		drag_through_resizes(fixture, &random);
		fixture_close(fixture);
	}
	buffer_free(&words);
}
END_TEST

START_TEST(a_frame_does_not_depend_on_those_drawn_before)
{
	struct fixture *watched = fixture_open(texts[2], "%s --autopilot", effects[_i]->name);
	struct fixture *unwatched = fixture_open(texts[2], "%s --autopilot", effects[_i]->name);

	for (int tick = 1; tick <= 900; tick++) {
		fixture_run(watched, 1);
		fixture_run(unwatched, 1);
		const struct grid *frame = fixture_frame(watched);

		if (tick % 150 == 0)
			assert_same_grid(fixture_frame(unwatched), frame);
	}
	fixture_close(watched);
	fixture_close(unwatched);
}
END_TEST

START_TEST(an_effect_at_rest_keeps_still)
{
	struct fixture *fixture = fixture_open(NULL, "%s --frost-refreeze 9s", effects[_i]->name);
	struct grid before = {0};

	fixture_send(fixture, EVENT_PRESS, 10, 5);
	fixture_run(fixture, 20);
	fixture_send(fixture, EVENT_RELEASE, 0, 0);
	for (int tick = 0; tick < 800; tick++) {
		bool resting = engine_rest(&fixture->engine) > 0;

		grid_copy(&before, fixture_frame(fixture));
		fixture_run(fixture, 1);
		if (resting)
			assert_same_grid(fixture_frame(fixture), &before);
	}
	grid_free(&before);
	fixture_close(fixture);
}
END_TEST

/* Draws the top effect of a scene alone. */
static const struct grid *top_layer(struct fixture *fixture)
{
	struct scene *scene = fixture->engine.scene;
	size_t top = scene->plan.count - 1;

	fixture_send(fixture, EVENT_PRESS, 3, 1);
	fixture_run(fixture, 100);
	scene->plan.layers[top].effect->draw(scene->states[top], &scene->world, &scene->canvas);
	return scene_quantise(scene, &fixture->style);
}

START_TEST(another_effect_does_not_change_the_random_choices)
{
	const char *other = effects[(_i + 1) % EFFECT_COUNT]->name;
	struct fixture *alone = fixture_open("some text to move", "%s", effects[_i]->name);
	struct fixture *stacked =
		fixture_open("some text to move", "%s+%s", other, effects[_i]->name);

	assert_same_grid(top_layer(stacked), top_layer(alone));
	fixture_close(alone);
	fixture_close(stacked);
}
END_TEST

void add_effects_tests(TCase *group)
{
	tcase_add_loop_test(group, every_pair_survives_odd_sizes_and_resizes_mid_drag, 0,
	                    EFFECT_COUNT * EFFECT_COUNT);
	tcase_add_loop_test(group, every_effect_survives_extreme_options, 0, EFFECT_COUNT);
	tcase_add_loop_test(group, a_frame_does_not_depend_on_those_drawn_before, 0, EFFECT_COUNT);
	tcase_add_loop_test(group, an_effect_at_rest_keeps_still, 0, EFFECT_COUNT);
	tcase_add_loop_test(group, another_effect_does_not_change_the_random_choices, 0,
	                    EFFECT_COUNT);
}
