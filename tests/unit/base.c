#include "app/live/tempo.h"
#include "base/lines.h"
#include "base/ticks.h"
#include "groups.h"

START_TEST(our_sine_and_cosine_agree_with_libm)
{
	for (int step = -20000; step < 20000; step++) {
		double angle = step * 0.0137;
		struct vec ours = vec_from_angle(angle);

		REQUIRE(fabs(ours.x - cos(angle)) < 1e-12 && fabs(ours.y - sin(angle)) < 1e-12,
		        "at %f", angle);
	}
}
END_TEST

START_TEST(random_streams_are_uniform_and_independent)
{
	struct random rain = random_stream(1, "rain");
	struct random snow = random_stream(1, "snow");
	double sum = 0;
	double product = 0;

	for (int i = 0; i < 10000; i++) {
		double value = random_unit(&rain);

		REQUIRE(value >= 0 && value < 1, "%f is out of range", value);
		sum += value;
		product += value * random_unit(&snow);
	}
	ck_assert_double_eq_tol(sum / 10000, 0.5, 0.01);
	ck_assert_double_eq_tol(product / 10000, 0.25, 0.01);
}
END_TEST

START_TEST(ticks_come_once_each_in_rising_order)
{
	static const int64_t expected[] = {0, 5, 60, 61, 62};
	struct ticks ticks;
	struct error error;
	int64_t tick = 0;

	ck_assert(ticks_parse(&ticks, "61-62,0-100/60,5,60", 50, &error));
	for (size_t i = 0; i < COUNT_OF(expected); i++) {
		tick = ticks_next(&ticks, tick);
		ck_assert_int_eq(tick++, expected[i]);
	}
	ck_assert_int_eq(ticks.last, 62);
	ticks_free(&ticks);
}
END_TEST

static const char *const bad_ticks[] = {"",      "a",  "5-",      "9-3", "1,,2",
                                        "0-9/0", "-1", "5184001", "1.5", "99999999999999999999"};

START_TEST(bad_ticks_are_refused)
{
	struct ticks ticks;
	struct error error;

	ck_assert(!ticks_parse(&ticks, bad_ticks[_i], 50, &error));
	ticks_free(&ticks);
}
END_TEST

START_TEST(lines_end_in_any_way)
{
	static const char *const expected[] = {"one", "two", "", "three", "four"};
	struct lines lines;
	struct error error;

	ck_assert(lines_open(&lines,
	                     scratch_file("lines", "\xef\xbb\xbfone \t\r\ntwo\r\rthree\nfour"), 0,
	                     &error));
	for (size_t i = 0; i < COUNT_OF(expected); i++)
		ck_assert_str_eq(lines_next(&lines, &error), expected[i]);
	ck_assert_ptr_null(lines_next(&lines, &error));
	ck_assert(!lines.failed);
	lines_close(&lines);
}
END_TEST

START_TEST(messages_hold_no_controls)
{
	char safe[PRINTABLE_SIZE];

	make_printable(safe, "\033]0;é\a\xc2\x9b\xff\n");
	ck_assert_str_eq(safe, "\\x1b]0;é\\x07\\xc2\\x9b\\xff\\x0a");
}
END_TEST

START_TEST(tempo_keeps_real_time_but_does_not_race_after_sleep)
{
	struct tempo tempo = {.at = 100, .speed = 1};

	ck_assert_int_eq(tempo_advance(&tempo, 101, 101), 60);
	ck_assert_int_eq(tempo_advance(&tempo, 101.25, 101.1), 75);
	ck_assert_int_eq(tempo_advance(&tempo, 4000, 101.5), 90);
	ck_assert_double_eq_tol(tempo_time_of(&tempo, 120), 4000.5, 1e-9);
	tempo_change_speed(&tempo, true);
	tempo_change_speed(&tempo, true);
	ck_assert_int_eq(tempo_advance(&tempo, 4001, 4001), 210);
	tempo.paused = true;
	ck_assert_int_eq(tempo_advance(&tempo, 5000, INFINITY), 210);
	ck_assert(isinf(tempo_time_of(&tempo, 211)));
}
END_TEST

START_TEST(our_srgb_curve_agrees_with_libm_and_turns_back)
{
	for (int channel = 0; channel < 256; channel++) {
		double value = channel / 255.0;

		ck_assert_double_eq_tol(
			channel_light(channel),
			value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4), 1e-9);
		ck_assert_int_eq(channel_of_light(channel_light(channel)), channel);
	}
}
END_TEST

void add_base_tests(TCase *group)
{
	tcase_add_test(group, our_srgb_curve_agrees_with_libm_and_turns_back);
	tcase_add_test(group, our_sine_and_cosine_agree_with_libm);
	tcase_add_test(group, random_streams_are_uniform_and_independent);
	tcase_add_test(group, ticks_come_once_each_in_rising_order);
	ADD_FOR_EACH(group, bad_ticks_are_refused, bad_ticks);
	tcase_add_test(group, lines_end_in_any_way);
	tcase_add_test(group, messages_hold_no_controls);
	tcase_add_test(group, tempo_keeps_real_time_but_does_not_race_after_sleep);
}
