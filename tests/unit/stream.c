/* Pictures for a slow link, on a simulated clock. */
#include "output/stream.h"

#include <string.h>

#include "groups.h"
#include "support/emulator.h"

struct sender {
	struct fixture *fixture;
	struct stream stream;
	struct emulator *emulator;
	double now;
	int pictures, changes; /* of coarseness */
};

static struct sender sender_open(const char *text, const char *scene)
{
	struct sender sender = {.fixture =
	                                fixture_open(text, "%s --autopilot --size 120x40", scene),
	                        .emulator = emulator_open(120, 40)};

	stream_init(&sender.stream, SCREEN_CAPS_XTERM, TICKS_PER_SECOND);
	return sender;
}

static void sender_close(struct sender *sender)
{
	emulator_close(sender->emulator);
	stream_free(&sender->stream);
	fixture_close(sender->fixture);
}

/* Each picture goes when the link has carried the one before. */
static void send_for(struct sender *sender, double seconds, double rate, bool moves)
{
	struct fixture *fixture = sender->fixture;
	struct buffer bytes = {0};

	sender->pictures = sender->changes = 0;
	for (double end = sender->now + seconds; sender->now < end; bytes.length = 0) {
		struct style style = fixture->style;

		style.coarseness = sender->stream.governor.coarseness;
		const struct grid *exact = fixture_frame(fixture);

		stream_add(&sender->stream,
		           (struct frame_pair){exact, engine_frame(&fixture->engine, &style)}, rate,
		           sender->now, &bytes);
		emulator_feed(sender->emulator, bytes.data, bytes.length);
		int ticks = max_int(round_int((double)bytes.length / rate * TICKS_PER_SECOND), 1);

		sender->now += (double)ticks / TICKS_PER_SECOND;
		sender->pictures += !sender->stream.is_torn;
		sender->changes += sender->stream.governor.coarseness != style.coarseness;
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

static const struct {
	const char *scene;
	int pictures; /* a second, at least */
} scenes[] = {{"blackhole", 7},  {"balls", 12}, {"fox", 14},
              {"snow+frost", 8}, {"rain", 14},  {"water", 6}};

START_TEST(a_slow_link_gets_whole_pictures_and_the_exact_frame_soon_after_rest)
{
	struct sender sender = sender_open(NULL, scenes[_i].scene);

	send_for(&sender, 10, 16000, true);
	ck_assert_int_ge(sender.pictures, 10 * scenes[_i].pictures);
	ck_assert_int_gt(sender.changes, 0);
	send_for(&sender, 2, 16000, false);
	assert_exact(&sender);
	sender_close(&sender);
}
END_TEST

START_TEST(wide_letters_stay_whole_at_every_coarseness)
{
	struct buffer text = {0};

	for (int i = 0; i < 400; i++)
		buffer_printf(&text, "\033[3%dm日本語 ab", i % 7);
	struct sender sender = sender_open(buffer_text(&text), "water+blackhole+rain");

	send_for(&sender, 5, 20000, true);
	send_for(&sender, 3, 20000, false);
	assert_exact(&sender);
	sender_close(&sender);
	buffer_free(&text);
}
END_TEST

START_TEST(detail_settles_and_comes_back_whole_when_there_is_room)
{
	struct sender sender = sender_open(NULL, "balls");

	send_for(&sender, 3, 1e6, true);
	ck_assert(sender.changes == 0 && sender.pictures >= 179);
	send_for(&sender, 5, 30000, true);
	ck_assert_int_gt(sender.stream.governor.coarseness, 0);
	send_for(&sender, 30, 30000, true);
	ck_assert_int_le(sender.changes, 8);
	send_for(&sender, 6, 1e6, true);
	send_for(&sender, 0.01, 1e6, false);
	assert_exact(&sender);
	sender_close(&sender);
}
END_TEST

void add_stream_tests(TCase *group)
{
	ADD_FOR_EACH(group, a_slow_link_gets_whole_pictures_and_the_exact_frame_soon_after_rest,
	             scenes);
	tcase_add_test(group, wide_letters_stay_whole_at_every_coarseness);
	tcase_add_test(group, detail_settles_and_comes_back_whole_when_there_is_room);
}
