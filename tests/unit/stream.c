/* Pictures for a link of limited rate, on a simulated clock. */
#include "output/stream.h"

#include <string.h>

#include "effects/list.h"
#include "groups.h"
#include "output/goal.h"
#include "support/emulator.h"

enum { SLOW = 16000, FAST = 10000000 };

struct sender {
	struct fixture *fixture;
	struct stream stream;
	struct emulator *emulator;
	double now;
	int pictures;
	double bytes;
	void (*check)(const struct sender *sender,
	              const struct frame *frame); /* each whole picture */
};

static struct sender sender_open(const char *text, const char *scene, const char *options)
{
	struct sender sender = {
		.fixture = fixture_open(text, "--size 120x40 --autopilot %s %s", scene, options)};
	const struct canvas *canvas = &sender.fixture->engine.scene->canvas;

	sender.emulator = emulator_open(canvas->cols, canvas->rows);
	stream_init(&sender.stream, SCREEN_CAPS_XTERM, TICKS_PER_SECOND,
	            strstr(options, "--exact") != NULL);
	return sender;
}

static void sender_close(struct sender *sender)
{
	emulator_close(sender->emulator);
	stream_free(&sender->stream);
	fixture_close(sender->fixture);
}

static const struct grid *shown_by(const struct sender *sender)
{
	return &sender->stream.encoder.screen.shown;
}

/* Each picture goes when the link has carried the one before. */
static void send_for(struct sender *sender, double seconds, double rate, bool moves)
{
	struct fixture *fixture = sender->fixture;
	struct buffer bytes = {0};

	sender->bytes = sender->pictures = 0;
	for (double end = sender->now + seconds; sender->now < end; bytes.length = 0) {
		struct frame frame = engine_frame(&fixture->engine, &fixture->style);

		stream_add(&sender->stream, &frame, rate, sender->now, &bytes);
		emulator_feed(sender->emulator, bytes.data, bytes.length);
		if (sender->check != NULL && !sender->stream.is_torn)
			sender->check(sender, &frame);
		int ticks = max_int(round_int((double)bytes.length / rate * TICKS_PER_SECOND), 1);

		sender->now += (double)ticks / TICKS_PER_SECOND;
		sender->pictures += !sender->stream.is_torn;
		sender->bytes += (double)bytes.length;
		fixture_run(fixture, moves ? ticks : 0);
	}
	buffer_free(&bytes);
}

static void assert_exact(struct sender *sender)
{
	struct grid screen = {0};

	emulator_read(sender->emulator, &screen, &sender->fixture->inputs.text.clusters);
	assert_same_grid(&screen, fixture_frame(sender->fixture));
	ck_assert(sender->stream.is_exact);
	grid_free(&screen);
}

static bool is_letter(uint32_t glyph)
{
	return glyph != ' ' && !glyph_is_dots(glyph) && !glyph_is_shade(glyph) &&
	       !geometry_knows(glyph);
}

static float contrast_of(const struct look *look, struct cell cell)
{
	struct pen_colours colours = pen_colours_of(cell.pen);

	return fabsf(look_luma(look_perceive_number(look, colours.ink) -
	                       look_perceive_number(look, colours.ground)));
}

static void check_letters(const struct sender *sender, const struct frame *frame)
{
	const struct canvas *canvas = &sender->fixture->engine.scene->canvas;

	for (size_t i = 0; i < grid_area(frame->exact); i++) {
		struct cell shown = shown_by(sender)->cells[i];
		struct cell exact = frame->exact->cells[i];
		const struct patch *patch = &canvas->patches[i];
		bool is_home = !bits_has(canvas->touched, i) ||
		               (patch->letter == i + 1 && patch->glyph == 0);
		bool is_under_dots = is_home && patch->dots != 0 && patch->fade < OPAQUE &&
		                     shown.glyph == canvas->page->grid.cells[i].glyph;

		REQUIRE(!is_letter(shown.glyph) || shown.glyph == exact.glyph || is_under_dots,
		        "a stale letter in cell %zu", i);
		if (!is_home || !is_letter(exact.glyph))
			continue;
		REQUIRE(shown.glyph == exact.glyph, "cell %zu has lost its letter", i);
		REQUIRE(contrast_of(frame->look, shown) >=
		                0.3 * lesser(contrast_of(frame->look, exact), 100),
		        "the letter in cell %zu cannot be read", i);
	}
}

static const char *const depths[] = {"--color 256", "--color 24bit --glyphs mosaic"};

START_TEST(a_slow_link_gets_whole_pictures_with_right_letters_and_the_exact_frame_after_rest)
{
	struct sender sender = sender_open(NULL, effects[_i / 2]->name, depths[_i % 2]);

	sender.check = check_letters;
	send_for(&sender, 1, SLOW, true);
	send_for(&sender, 5, SLOW, true);
	ck_assert_int_ge(sender.pictures, 5 * (_i % 2 ? 6 : 8));
	send_for(&sender, 0.5, SLOW, false);
	send_for(&sender, 0.2, FAST, false);
	assert_exact(&sender);
	sender_close(&sender);
}
END_TEST

START_TEST(a_slow_link_makes_a_still_picture_exact_by_itself)
{
	struct sender sender = sender_open(NULL, "fox+rain", depths[_i]);

	send_for(&sender, 3, SLOW, true);
	ck_assert(!sender.stream.is_exact);
	send_for(&sender, 15, SLOW, false);
	assert_exact(&sender);
	sender_close(&sender);
}
END_TEST

enum { TRAIL_COLS = 120, TRAIL_ROWS = 40 };

static void check_trails(const struct sender *sender, const struct frame *frame)
{
	static double covered_at[TRAIL_COLS * TRAIL_ROWS];

	for (size_t i = 0; i < COUNT_OF(covered_at); i++) {
		if (!cell_equal(frame->exact->cells[i], CELL_EMPTY) || sender->now == 0)
			covered_at[i] = sender->now;
		REQUIRE(sender->now - covered_at[i] < 1.2 ||
		                cell_equal(shown_by(sender)->cells[i], CELL_EMPTY),
		        "a trail in cell %zu at %g", i, sender->now);
	}
}

static const char *const movers[] = {"balls", "blackhole", "fireworks", "fox"};

START_TEST(nothing_leaves_a_trail)
{
	struct sender sender = sender_open(" ", movers[_i / 2], depths[_i % 2]);

	sender.check = check_trails;
	send_for(&sender, 8, SLOW, true);
	sender_close(&sender);
}
END_TEST

/* A cell whose exact value holds still may take a few steps towards it, and then stays. */
static void check_shimmer(const struct sender *sender, const struct frame *frame)
{
	static struct {
		struct cell exact, shown;
		int changes;
	} cells[TRAIL_COLS * TRAIL_ROWS];

	for (size_t i = 0; i < COUNT_OF(cells); i++) {
		if (!cell_equal(frame->exact->cells[i], cells[i].exact) || sender->now == 0)
			cells[i].changes = 0;
		cells[i].changes += !cell_equal(shown_by(sender)->cells[i], cells[i].shown);
		cells[i].exact = frame->exact->cells[i];
		cells[i].shown = shown_by(sender)->cells[i];
		REQUIRE(cells[i].changes <= 5, "cell %zu shimmers at %g", i, sender->now);
	}
}

START_TEST(what_stands_still_does_not_shimmer_while_the_rest_moves)
{
	struct sender sender = sender_open(NULL, "frost+snow --frost-time 0", depths[_i % 2]);

	sender.check = check_shimmer;
	send_for(&sender, 5, _i < 2 ? SLOW : FAST, true);
	sender_close(&sender);
}
END_TEST

static void check_whole_letters(const struct sender *sender, const struct frame *frame)
{
	struct grid mended = {0};

	grid_copy(&mended, shown_by(sender));
	grid_mend(&mended);
	assert_same_grid(&mended, shown_by(sender));
	grid_free(&mended);
	check_letters(sender, frame);
}

START_TEST(wide_letters_stay_whole)
{
	struct buffer text = {0};

	for (int i = 0; i < 400; i++)
		buffer_printf(&text, "\033[3%dm日本語 ab", 1 + i % 6);
	struct sender sender = sender_open(buffer_text(&text), "water+blackhole+rain", depths[_i]);

	sender.check = check_whole_letters;
	send_for(&sender, 5, 20000, true);
	send_for(&sender, 0.5, FAST, false);
	assert_exact(&sender);
	sender_close(&sender);
	buffer_free(&text);
}
END_TEST

static void check_secrets(const struct sender *sender, const struct frame *frame)
{
	for (size_t i = 0; i < grid_area(frame->exact); i++) {
		struct cell shown = shown_by(sender)->cells[i];

		REQUIRE((shown.glyph & GLYPH_CODE) != 0x65e5 || shown.pen == pen_make(16, 16, 0),
		        "cell %zu gives its text away", i);
	}
}

START_TEST(hidden_text_takes_no_other_pen)
{
	struct buffer text = {0};

	for (int i = 0; i < 400; i++)
		buffer_add_text(&text, "seen\033[38;5;16;48;5;16m日\033[38;5;250mx\033[m ");
	struct sender sender = sender_open(buffer_text(&text), "cloth+flock", depths[_i]);

	sender.check = check_secrets;
	send_for(&sender, 4, 4000, true);
	sender_close(&sender);
	buffer_free(&text);
}
END_TEST

static void check_attributes(const struct sender *sender, const struct frame *frame)
{
	for (size_t i = 0; i < grid_area(frame->exact); i++) {
		struct cell shown = shown_by(sender)->cells[i];
		struct cell exact = frame->exact->cells[i];
		const struct target *target = frame_target(frame, (int)i % frame->exact->cols,
		                                           (int)i / frame->exact->cols);

		if (cell_is_blank(exact) || (target != NULL && target->kind != TARGET_LETTER))
			continue;
		REQUIRE(pen_attrs(shown.pen) == pen_attrs(exact.pen),
		        "cell %zu has other attributes", i);
		REQUIRE(contrast_of(frame->look, shown) >=
		                0.3 * lesser(contrast_of(frame->look, exact), 100),
		        "cell %zu cannot be seen", i);
	}
}

START_TEST(text_keeps_its_attributes_and_its_underline_as_it_scrolls)
{
	struct sender sender = sender_open("", "fire --follow --size 30x6", depths[_i]);

	sender.check = check_attributes;
	for (int line = 0; line < 20; line++) {
		fixture_add_text(sender.fixture,
		                 line % 2 ? "all is well, all is well\n"
		                          : "\033[1mall is well, \033[0;4mall is well\033[m\n");
		send_for(&sender, 0.1, _i ? FAST : SLOW, true);
	}
	sender_close(&sender);
}
END_TEST

static void check_no_gaps(const struct sender *sender, const struct frame *frame)
{
	for (size_t i = 0; i < grid_area(frame->exact); i++)
		REQUIRE(sender->now < 0.5 || shown_by(sender)->cells[i].glyph != ' ' ||
		                frame->exact->cells[i].glyph == ' ',
		        "cell %zu has neither its letter nor the dots", i);
}

START_TEST(dots_that_are_left_out_erase_no_wide_letter)
{
	struct buffer text = {0};

	for (int i = 0; i < 40 * 12 / 2; i++)
		buffer_add_text(&text, "日");
	struct sender sender = sender_open(buffer_text(&text), "rain --size 40x12", depths[_i]);

	sender.check = check_no_gaps;
	send_for(&sender, 3, 2000, true);
	sender_close(&sender);
	buffer_free(&text);
}
END_TEST

static void check_exact(const struct sender *sender, const struct frame *frame)
{
	assert_same_grid(shown_by(sender), frame->exact);
}

START_TEST(exact_sends_every_cell_and_costs_far_more)
{
	struct sender exact = sender_open(" ", "fire", "--color 24bit --exact");
	struct sender lossy = sender_open(" ", "fire", "--color 24bit");

	exact.check = check_exact;
	send_for(&exact, 2, FAST, true);
	send_for(&lossy, 2, FAST, true);
	ck_assert_int_eq(exact.pictures, lossy.pictures);
	ck_assert_double_gt(exact.bytes, 2 * lossy.bytes);
	sender_close(&exact);
	sender_close(&lossy);
}
END_TEST

START_TEST(lambda_follows_the_rate_and_comes_back_when_there_is_room)
{
	struct sender sender = sender_open(NULL, "balls", "");

	send_for(&sender, 3, FAST, true);
	ck_assert(sender.stream.lambda == UNSEEN_LAMBDA && sender.pictures >= 179);
	send_for(&sender, 3, 60000, true);
	double middling = sender.stream.lambda;

	ck_assert_double_gt(middling, UNSEEN_LAMBDA);
	send_for(&sender, 3, SLOW, true);
	ck_assert_double_gt(sender.stream.lambda, 2 * middling);
	send_for(&sender, 1, FAST, true);
	ck_assert(sender.stream.lambda == UNSEEN_LAMBDA);
	sender_close(&sender);
}
END_TEST

static const char *const plain_styles[] = {
	"--glyphs braille", "--glyphs ascii",     "--glyphs blocks", "--color 16",
	"--color none",     "--background light", "--theme terminal"};

START_TEST(every_style_streams_and_settles)
{
	struct sender sender = sender_open(NULL, "fire+balls+rain --size 60x20", plain_styles[_i]);

	send_for(&sender, 3, 5000, true);
	send_for(&sender, 5, 5000, false);
	assert_exact(&sender);
	sender_close(&sender);
}
END_TEST

void add_stream_tests(TCase *group)
{
	tcase_add_loop_test(
		group,
		a_slow_link_gets_whole_pictures_with_right_letters_and_the_exact_frame_after_rest,
		0, 2 * EFFECT_COUNT);
	ADD_FOR_EACH(group, a_slow_link_makes_a_still_picture_exact_by_itself, depths);
	tcase_add_loop_test(group, nothing_leaves_a_trail, 0, 2 * COUNT_OF(movers));
	tcase_add_loop_test(group, what_stands_still_does_not_shimmer_while_the_rest_moves, 0, 4);
	ADD_FOR_EACH(group, wide_letters_stay_whole, depths);
	ADD_FOR_EACH(group, hidden_text_takes_no_other_pen, depths);
	ADD_FOR_EACH(group, text_keeps_its_attributes_and_its_underline_as_it_scrolls, depths);
	ADD_FOR_EACH(group, dots_that_are_left_out_erase_no_wide_letter, depths);
	tcase_add_test(group, exact_sends_every_cell_and_costs_far_more);
	tcase_add_test(group, lambda_follows_the_rate_and_comes_back_when_there_is_room);
	ADD_FOR_EACH(group, every_style_streams_and_settles, plain_styles);
}
