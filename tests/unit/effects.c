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
		fixture->style = (struct style){
			.glyphs = (enum glyph_set)(round % GLYPH_SET_COUNT),
			.colours = (int[]){TRUE_COLOURS, 256, 16, 8, 0}[random_below(random, 5)],
			.backdrop = round > 2 ? RGB_WHITE : RGB_BLACK};
		require_well_formed(fixture_frame(fixture));
		fixture_send(fixture, round < 5 ? EVENT_MOVE : EVENT_RELEASE, down, across);
		if (round == 2)
			fixture_send(fixture, EVENT_BURST, across, down);
		fixture_key(fixture, round < 4 ? KEY_MORE : KEY_LESS);
		fixture_send(fixture, EVENT_RESIZE, across, down);
		require_well_formed(fixture_frame(fixture));
	}
}

START_TEST(every_pair_survives_odd_sizes_and_resizes_mid_drag)
{
	const char *under = effects[_i / EFFECT_COUNT]->name;
	const char *over = effects[_i % EFFECT_COUNT]->name;
	struct random random = {(uint64_t)_i};

	for (size_t i = (size_t)_i % 2; i < COUNT_OF(sizes) * COUNT_OF(texts); i += 2) {
		struct fixture *fixture =
			fixture_open(texts[i % COUNT_OF(texts)], "%s%s%s --size %s", under,
		                     under == over ? "" : "+", under == over ? "" : over,
		                     sizes[i / COUNT_OF(texts)]);

		drag_through_resizes(fixture, &random);
		fixture_close(fixture);
	}
}
END_TEST

/* Each is asleep, or awake with at most one holder; and no more than one cell shows it. */
static void require_each_letter_once(struct fixture *fixture)
{
	const struct letters *letters = &fixture_world(fixture)->letters;
	const struct page *page = letters->page;
	uint8_t shown[41 * 12 + 1] = {0};
	size_t held = 0;

	require_well_formed(fixture_frame(fixture));
	for (int cell = 0; cell < 41 * 12; cell++) {
		uint32_t letter = fixture_patch(fixture, cell % 41, cell / 41).letter;

		REQUIRE(letter == 0 || shown[letter]++ == 0, "the letter of cell %u is drawn twice",
		        letter - 1);
	}
	for (size_t i = 0; i < page->count; i++) {
		size_t cell = page->homes[i];

		REQUIRE(bits_has(letters->asleep, cell) != bits_has(letters->awake, cell),
		        "letter %zu is lost", i);
		held += bits_has(letters->awake, cell) && letters->bodies[cell].grip != GRIP_NONE;
	}
	for (size_t layer = 0; layer < letters->holders; layer++)
		held -= fixture_held(fixture, layer);
	REQUIRE(held == 0, "a letter has two holders, or none that knows");
}

START_TEST(every_pair_keeps_its_letters_and_ends_with_the_page)
{
	const char *under = effects[_i / EFFECT_COUNT]->name;
	const char *over = effects[_i % EFFECT_COUNT]->name;
	const char *text =
		_i % 3 == 0
			? NULL
			: "\n日本語 and \033[7;31msome\033[m text\n\n\033[44m that is 🦊 long enough to wrap round the edge, 全角文字 \033[m";
	struct fixture *fixture =
		fixture_open(text, "%s%s%s --size 41x12 --autopilot --balls-hit on --seed %d",
	                     under, under == over ? "" : "+", under == over ? "" : over, _i);
	struct grid page = {0};

	fixture_copy_page(fixture, &page);
	for (int round = 0; round < 60; round++) {
		fixture_run(fixture, 11);
		require_each_letter_once(fixture);
	}
	scene_end(fixture->engine.scene, 30);
	for (int tick = 0; tick < 30; tick++) {
		require_each_letter_once(fixture);
		fixture_run(fixture, 1);
	}
	assert_same_grid(fixture_frame(fixture), &page);
	grid_free(&page);
	fixture_close(fixture);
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

static bool same_frame(const struct grid *a, const struct grid *b)
{
	return memcmp(a->cells, b->cells, grid_area(a) * sizeof *a->cells) == 0;
}

/* Resting when it moves would freeze the screen; and not resting when it is still wastes power. */
START_TEST(an_effect_at_rest_keeps_still)
{
	enum { LONGEST_IDLE = 6 * TICKS_PER_SECOND };
	struct fixture *fixture = fixture_open(
		NULL, "%s --size 50x16 --frost-refreeze 9s --water-drops 0", effects[_i]->name);
	struct grid before = {0};

	fixture_send(fixture, EVENT_PRESS, 10, 5);
	fixture_run(fixture, 20);
	fixture_send(fixture, EVENT_RELEASE, 0, 0);
	for (int tick = 0, idle = 0; tick < 1800; tick++) {
		bool resting = engine_rest(&fixture->engine) > 0;

		grid_copy(&before, fixture_frame(fixture));
		fixture_run(fixture, 1);
		bool is_still = same_frame(fixture_frame(fixture), &before);

		idle = is_still && !resting ? idle + 1 : 0;
		REQUIRE(is_still || !resting, "it moved at tick %d, while at rest", tick);
		REQUIRE(idle < LONGEST_IDLE, "%s is still at tick %d, and does not rest",
		        effects[_i]->name, tick);
	}
	grid_free(&before);
	fixture_close(fixture);
}
END_TEST

START_TEST(on_autopilot_a_step_that_says_it_changes_nothing_does_not)
{
	struct fixture *fixture =
		fixture_open(NULL, "%s --autopilot --size 40x12", effects[_i]->name);
	struct grid before = {0};
	int changes = 0;

	for (int tick = 0; tick < 1500; tick++) {
		grid_copy(&before, fixture_frame(fixture));
		if (engine_step(&fixture->engine))
			changes++;
		else
			REQUIRE(same_frame(fixture_frame(fixture), &before), "%s moved at tick %d",
			        effects[_i]->name, tick);
	}
	ck_assert_int_gt(changes, 300);
	grid_free(&before);
	fixture_close(fixture);
}
END_TEST

START_TEST(the_wheel_and_a_burst_change_every_effect)
{
	struct fixture *pair[2];

	for (size_t i = 0; i < COUNT_OF(pair); i++) {
		pair[i] = fixture_open(NULL, "%s", effects[_i / 2]->name);
		fixture_run(pair[i], 200);
		fixture_send(pair[i], EVENT_MOVE, 40, 12);
		if (i == 1)
			engine_apply(&pair[i]->engine,
			             &(struct event){.type = _i % 2 ? EVENT_WHEEL : EVENT_BURST,
			                             .col = 40,
			                             .row = 12,
			                             .steps = 3});
		if (_i % 2)
			fixture_send(pair[i], EVENT_PRESS, 40, 8);
		fixture_run(pair[i], _i % 2 ? 120 : 10);
	}
	ck_assert(!same_frame(fixture_frame(pair[0]), fixture_frame(pair[1])));
	fixture_close(pair[0]);
	fixture_close(pair[1]);
}
END_TEST

/* The fox meets nothing, and at this size hides only the middle. */
START_TEST(another_effect_does_not_change_the_random_choices)
{
	const char *name = effects[_i] == &fox_effect ? "balls" : effects[_i]->name;
	struct fixture *pair[] = {fixture_open("some text to move", "%s", name),
	                          fixture_open("some text to move", "fox+%s --fox-size 0.1", name)};
	struct grid upper[2];

	for (size_t i = 0; i < COUNT_OF(pair); i++) {
		fixture_send(pair[i], EVENT_PRESS, 3, 1);
		fixture_run(pair[i], 100);
		upper[i] = *fixture_frame(pair[i]);
		upper[i].rows = 9;
	}
	assert_same_grid(&upper[0], &upper[1]);
	fixture_close(pair[0]);
	fixture_close(pair[1]);
}
END_TEST

void add_effects_tests(TCase *group)
{
	tcase_add_loop_test(group, on_autopilot_a_step_that_says_it_changes_nothing_does_not, 0,
	                    EFFECT_COUNT);
	tcase_add_loop_test(group, every_pair_survives_odd_sizes_and_resizes_mid_drag, 0,
	                    EFFECT_COUNT * EFFECT_COUNT);
	tcase_add_loop_test(group, every_pair_keeps_its_letters_and_ends_with_the_page, 0,
	                    EFFECT_COUNT * EFFECT_COUNT);
	tcase_add_loop_test(group, the_wheel_and_a_burst_change_every_effect, 0, 2 * EFFECT_COUNT);
	tcase_add_loop_test(group, every_effect_survives_extreme_options, 0, EFFECT_COUNT);
	tcase_add_loop_test(group, a_frame_does_not_depend_on_those_drawn_before, 0, EFFECT_COUNT);
	tcase_add_loop_test(group, an_effect_at_rest_keeps_still, 0, EFFECT_COUNT);
	tcase_add_loop_test(group, another_effect_does_not_change_the_random_choices, 0,
	                    EFFECT_COUNT);
}
