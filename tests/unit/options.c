#include "groups.h"

static const struct option_value *value_of(const struct fixture *fixture, const char *name)
{
	struct error error;

	return settings_value(fixture->inputs.settings,
	                      settings_find(fixture->inputs.settings, name, "", &error));
}

static const struct {
	const char *words, *name;
	double number;
} quantities[] = {{"-d 90", "duration", 90},
                  {"-d 500ms", "duration", 0.5},
                  {"-d 2min", "duration", 120},
                  {"-d90s", "duration", 90},
                  {"--duration=1.5m", "duration", 90},
                  {"-sd 2H", "duration", 7200},
                  {"--bandwidth 16k", "bandwidth", 16000},
                  {"--bandwidth 1M", "bandwidth", 1e6},
                  {"--rain-wind -2.5", "rain-wind", -2.5},
                  {"-s", "fps", 30},
                  {"-s", "cycle", 30},
                  {"-s -f 10", "fps", 10}};

START_TEST(quantities_have_units)
{
	struct fixture *fixture = fixture_open(NULL, "%s", quantities[_i].words);

	ck_assert_double_eq(value_of(fixture, quantities[_i].name)->number, quantities[_i].number);
	fixture_close(fixture);
}
END_TEST

static const struct {
	const char *text;
	rgb colour;
} colours[] = {{"#12aBef", 0x12abef}, {"#f80", 0xff8800},   {"208", 0xff8700},
               {"244", 0x808080},     {"9", RGB_BASIC | 9}, {"Gold", 0xffd700}};

START_TEST(colours_have_four_forms)
{
	struct fixture *fixture = fixture_open(NULL, "--rain-color %s", colours[_i].text);

	ck_assert_uint_eq(value_of(fixture, "rain-color")->colours[0], colours[_i].colour);
	fixture_close(fixture);
}
END_TEST

START_TEST(command_beats_script_beats_config)
{
	const char *config = scratch_file(
		"config",
		"# all three\nrain-speed = 1\n\nRain-Wind=\"1\"\nsnow-wind\u00a0=\u00a01\n");
	const char *script = scratch_file("script", "rain-speed 2\nrain-wind 2 # two\n");
	struct fixture *fixture =
		fixture_open(NULL, "--config %s --script %s --rain-speed 3", config, script);

	ck_assert_double_eq(value_of(fixture, "rain-speed")->number, 3);
	ck_assert_double_eq(value_of(fixture, "rain-wind")->number, 2);
	ck_assert_double_eq(value_of(fixture, "snow-wind")->number, 1);
	fixture_close(fixture);
}
END_TEST

START_TEST(the_screensaver_has_its_autopilot_whatever_the_config_says)
{
	struct fixture *fixture =
		fixture_open(NULL, "-s --config %s", scratch_file("config", "autopilot = off"));

	ck_assert(fixture->engine.scene->world.autopilot);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_theme_ranks_with_its_source)
{
	const char *config = scratch_file("config", "snow-color = #123456\n");
	struct fixture *fixture =
		fixture_open(NULL, "--config %s --rain-color red --theme matrix", config);

	ck_assert_uint_eq(value_of(fixture, "rain-color")->colours[0], 0xff0000);
	ck_assert_str_eq(value_of(fixture, "snow-color")->text, "auto");
	fixture_close(fixture);
}
END_TEST

void add_options_tests(TCase *group)
{
	ADD_FOR_EACH(group, quantities_have_units, quantities);
	ADD_FOR_EACH(group, colours_have_four_forms, colours);
	tcase_add_test(group, command_beats_script_beats_config);
	tcase_add_test(group, the_screensaver_has_its_autopilot_whatever_the_config_says);
	tcase_add_test(group, a_theme_ranks_with_its_source);
}
