/*
 * No more than three flashes a second, by WCAG 2's thresholds, on its screen of 1024 x 768 pixels.
 * With ALL_HANDS set, each pair is tried in both orders and with every hand.
 */
#include "output/flashes.h"

#include "effects/list.h"
#include "groups.h"

enum { COLS = 128, ROWS = 48, FRAMES_A_SECOND = 60, FRAMES = 3 * FRAMES_A_SECOND };

/* A little late, so that rounding never decides whether a change is a second old. */
static double time_of(int frame)
{
	return 1 + frame * 1.0001 / FRAMES_A_SECOND;
}

/* A box of so many cells that takes turns between two colours, once in so many frames. */
static const struct {
	rgb colours[2];
	int cols, rows, period;
	bool is_safe;
} strobes[] = {
	{{0x000000, 0x606060}, 20, 10, 16, false}, /* just too bright, large and fast */
	{{0x000000, 0x505050}, COLS, ROWS, 4, true},
	{{0x000000, 0xffffff}, 16, 10, 4, true},
	{{0x000000, 0xffffff}, COLS, ROWS, 20, true},
	{{0xe8e8e8, 0xffffff}, COLS, ROWS, 4, true}, /* the darker is too bright to matter */
	{{0x000000, 0x500000}, 20, 10, 16, false},   /* dim, but red */
	{{0x000000, 0x000080}, COLS, ROWS, 4, true},
};

START_TEST(a_strobe_is_held_to_six_changes_a_second_if_it_is_harmful)
{
	struct flash_guard *guard = flash_guard_open();
	struct grid frame = {0};
	int changed_at[FRAMES];
	int changes = 0;
	int held = 0;

	grid_reset(&frame, COLS, ROWS);
	for (int i = 0, shown = 0; i < FRAMES; i++) {
		int turn = 2 * i / strobes[_i].period % 2;

		for (int row = 0; row < strobes[_i].rows; row++)
			for (int col = 0; col < strobes[_i].cols; col++)
				grid_row(&frame, row)[col].pen = pen_make(
					PEN_DEFAULT, PEN_RGB | (int)strobes[_i].colours[turn], 0);
		if (!flash_guard_admits(guard, &frame, RGB_BLACK, time_of(i))) {
			held++;
		} else if (turn != shown) {
			changed_at[changes++] = i;
			shown = turn;
		}
	}
	ck_assert_int_eq(held == 0, strobes[_i].is_safe);
	ck_assert_int_gt(changes, 12);
	for (int i = 6; !strobes[_i].is_safe && i < changes; i++)
		ck_assert_int_ge(changed_at[i] - changed_at[i - 6], FRAMES_A_SECOND);
	flash_guard_close(guard);
	grid_free(&frame);
}
END_TEST

/* A hand that clicks on one spot, once in so many frames. The last two never click. */
static const struct hand {
	int period;
	enum event_type button;
	const char *options;
} hands[] = {
	{14, EVENT_PRESS, "--color 256"},
	{6, EVENT_PRESS, "--color 24bit --background light"},
	{31, EVENT_PRESS, "--color 24bit"},
	{12, EVENT_BURST, "--color 24bit --theme ember"},
	{8, EVENT_PRESS,
         "--color 24bit --blackhole-style glow --fireworks-size 2 --fireworks-colors white --fireworks-rate 0"},
	{0, EVENT_PRESS, "--color 24bit --big -m Hello --text-colors white --entrance on"},
	{0, EVENT_PRESS, "--color 24bit --autopilot"},
};

enum { HAND_COUNT = COUNT_OF(hands) };

/* Plays at the top tick rate, and returns how many frames would have made a fourth flash. */
static int frames_held(const char *scene, const struct hand *hand)
{
	struct fixture *fixture = fixture_open(NULL, "%s --size %dx%d --rain-lightning on %s",
	                                       scene, COLS, ROWS, hand->options);
	struct flash_guard *guard = flash_guard_open();
	int held = 0;

	for (int i = 0; i < FRAMES; i++) {
		if (hand->period > 0 && i % hand->period == 0)
			fixture_send(fixture, hand->button, COLS / 2.0, ROWS / 2.0);
		if (hand->period > 0 && i % hand->period == hand->period / 2)
			fixture_send(fixture, EVENT_RELEASE, 0, 0);
		fixture_run(fixture, FASTEST_SECOND / FRAMES_A_SECOND);
		held += !flash_guard_admits(guard, fixture_frame(fixture), fixture->style.backdrop,
		                            time_of(i));
	}
	flash_guard_close(guard);
	fixture_close(fixture);
	return held;
}

/* With no help from the guard, which exports do not have. */
START_TEST(no_effect_flashes_more_than_three_times_a_second)
{
	ck_assert_int_eq(frames_held(effects[_i / HAND_COUNT]->name, &hands[_i % HAND_COUNT]), 0);
}
END_TEST

/*
 * Two effects can add up to a fourth flash. That must be rare, or the guard would spoil the motion.
 */
START_TEST(a_pair_seldom_needs_the_guard)
{
	int back = _i / EFFECT_COUNT;
	int front = _i % EFFECT_COUNT;
	char scene[64];

	snprintf(scene, sizeof scene, "%s+%s", effects[back]->name, effects[front]->name);
	for (int i = 0; i < HAND_COUNT && back != front; i++) {
		if (getenv("ALL_HANDS") == NULL && (back > front || i != _i % (HAND_COUNT - 1)))
			continue;
		int held = frames_held(scene, &hands[i]);

		ck_assert_msg(held < FRAMES / 5, "%s, hand %d: %d frames held", scene, i, held);
	}
}
END_TEST

void add_flashes_tests(TCase *group)
{
	ADD_FOR_EACH(group, a_strobe_is_held_to_six_changes_a_second_if_it_is_harmful, strobes);
	tcase_add_loop_test(group, no_effect_flashes_more_than_three_times_a_second, 0,
	                    EFFECT_COUNT * HAND_COUNT);
	tcase_add_loop_test(group, a_pair_seldom_needs_the_guard, 0, EFFECT_COUNT * EFFECT_COUNT);
}
