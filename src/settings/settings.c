#include "settings/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "effects/list.h"
#include "output/export.h"

/* The tour and the screensaver lead with the best, and never have two alike in a row. */
static const char best_first[] =
	"blackhole,fire,snow,water,balls,fireworks,rain,flock,fox,sand,snow+frost,"
	"matrix,cloth,snow+blackhole,water+rain,frost+fire";

/* For values that are ours and not the user's. */
static void set_known(struct settings *settings, const struct setting *entry, const char *text,
                      enum source source)
{
	struct error error;

	if (entry == NULL || !settings_set(settings, entry, text, source, &error))
		abort();
}

static void add_entries(struct settings *settings, const struct effect *effect,
                        const struct option_spec *specs, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		struct setting *entry = &settings->entries[settings->count++];

		*entry = (struct setting){.spec = &specs[i], .effect = effect};
		snprintf(entry->name, sizeof entry->name, "%s%s%s",
		         effect != NULL ? effect->name : "", effect != NULL ? "-" : "",
		         specs[i].name);
	}
}

struct settings *settings_create(void)
{
	struct settings *settings = xcalloc(1, sizeof *settings);
	size_t count = GENERAL_OPTION_COUNT;

	for (size_t i = 0; i < EFFECT_COUNT; i++)
		count += effects[i]->option_count;
	settings->entries = xcalloc(count, sizeof *settings->entries);
	settings->values = xcalloc(count, sizeof *settings->values);
	add_entries(settings, NULL, general_options, GENERAL_OPTION_COUNT);
	for (size_t i = 0; i < EFFECT_COUNT; i++)
		add_entries(settings, effects[i], effects[i]->options, effects[i]->option_count);
	for (const struct setting *entry = settings->entries; entry < settings->entries + count;
	     entry++)
		if (entry->spec->initial != NULL)
			set_known(settings, entry, entry->spec->initial, FROM_DEFAULT);
	return settings;
}

void settings_destroy(struct settings *settings)
{
	for (size_t i = 0; i < settings->count; i++)
		free(settings->values[i].text);
	scene_list_free(&settings->scenes);
	free(settings->entries);
	free(settings->values);
	free(settings);
}

const struct setting *settings_find(const struct settings *settings, const char *name,
                                    const char *dashes, struct error *error)
{
	struct suggestion suggestion = suggest_for(name);

	for (size_t i = 0; i < settings->count; i++)
		if (strcasecmp(name, settings->entries[i].name) == 0)
			return &settings->entries[i];
	for (size_t i = 0; i < settings->count; i++)
		suggest_consider(&suggestion, settings->entries[i].name);
	suggestion.prefix = dashes;
	suggest_error(&suggestion, "option", "see motes --help", error);
	return NULL;
}

static void attach_options(struct settings *settings, struct scene_plan *plan)
{
	for (size_t layer = 0; layer < plan->count; layer++)
		for (size_t i = settings->count; i-- > 0;)
			if (settings->entries[i].effect == plan->layers[layer].effect)
				plan->layers[layer].options = &settings->values[i];
}

static bool set_scenes(struct settings *settings, const char *text, bool wins, struct error *error)
{
	struct scene_list list;

	if (!scene_list_parse(&list, text, error))
		return false;
	for (size_t i = 0; i < list.count; i++)
		attach_options(settings, &list.plans[i]);
	scene_list_free(wins ? &settings->scenes : &list);
	if (wins)
		settings->scenes = list;
	return true;
}

bool settings_set(struct settings *settings, const struct setting *entry, const char *text,
                  enum source source, struct error *error)
{
	ptrdiff_t index = entry - settings->entries;
	bool wins = source >= entry->source;
	struct option_value loser = {0};

	if (index == OPT_SCENES && !set_scenes(settings, text, wins, error))
		return false;
	if (!option_parse(entry->spec, text, wins ? &settings->values[index] : &loser, error))
		return false;
	if (wins)
		settings->entries[index].source = source;
	free(loser.text);
	return true;
}

bool settings_set_named(struct settings *settings, const char *name, const char *text,
                        enum source source, struct error *error)
{
	const struct setting *entry = settings_find(settings, name, "", error);

	if (entry == NULL)
		return false;
	if (source == FROM_SCRIPT && entry->spec->type == OPTION_FILE)
		return error_set(error, "a script can name no file; give --%s on the command line",
		                 entry->name);
	if (entry->spec->scope > (source == FROM_SCRIPT ? SCOPE_SIMULATION : SCOPE_VIEW))
		return error_set(error, "%s cannot be set in %s; give --%s on the command line",
		                 entry->name, source == FROM_SCRIPT ? "a script" : "a config file",
		                 entry->name);
	struct buffer string = {0};
	bool is_quoted = entry->spec->type == OPTION_STRING && text[0] == '"';
	bool ok = (!is_quoted || option_add_unquoted(text, &string, error)) &&
	          settings_set(settings, entry, is_quoted ? buffer_text(&string) : text, source,
	                       error);

	buffer_free(&string);
	return ok || error_prefix(error, "%s", entry->name);
}

void settings_unset(struct settings *settings, enum general_option option)
{
	free(settings->values[option].text);
	settings->values[option] = (struct option_value){0};
	settings->entries[option].source = FROM_DEFAULT;
	if (general_options[option].initial != NULL)
		set_known(settings, &settings->entries[option], general_options[option].initial,
		          FROM_DEFAULT);
}

/* A theme or a palette beats colours from an earlier source, and loses to those given with it. */
static void apply_theme(struct settings *settings)
{
	enum source source = settings->entries[OPT_THEME].source;

	if (settings->entries[OPT_PALETTE].source < source)
		settings_unset(settings, OPT_PALETTE);
	else
		source = settings->entries[OPT_PALETTE].source;
	for (const struct setting *entry = settings->entries;
	     entry < settings->entries + settings->count; entry++) {
		bool is_colour =
			entry->spec->type == OPTION_COLOUR || entry->spec->type == OPTION_COLOURS;

		if (entry->source >= source || !is_colour)
			continue;
		if (entry->effect != NULL)
			set_known(settings, entry, entry->spec->initial, source);
		else if (settings_value(settings, entry)->colour_count > 0)
			set_known(settings, entry, "theme", source);
	}
}

/* A recording then says which it was, even of a screensaver. */
static void resolve_entrance(struct settings *settings)
{
	const struct option_value *values = settings->values;
	struct error unheard;
	const struct exporter *exporter = settings_given(settings, OPT_EXPORT)
	                                          ? exporter_for(values[OPT_EXPORT].text, &unheard)
	                                          : NULL;
	bool is_story =
		values[OPT_INLINE].on || values[OPT_SCREENSAVER].on || values[OPT_TOUR].on ||
		(exporter != NULL && exporter->loops && !settings_given(settings, OPT_SCRIPT));

	if (values[OPT_ENTRANCE].word != WORD_AUTO)
		return;
	settings_unset(settings, OPT_ENTRANCE);
	set_known(settings, &settings->entries[OPT_ENTRANCE], is_story ? "on" : "off",
	          FROM_DEFAULT);
}

void settings_resolve(struct settings *settings)
{
	const struct setting *entries = settings->entries;

	apply_theme(settings);
	/* A sky would hide the colour that was asked for. */
	if (settings->values[OPT_BACKGROUND].colour_count > 0)
		set_known(settings, &entries[OPT_SCENERY], "off", FROM_DEFAULT);
	if (settings_given(settings, OPT_IDLE)) {
		set_known(settings, &entries[OPT_SCREENSAVER], "on", FROM_COMMAND);
		set_known(settings, &entries[OPT_DURATION], "15m", FROM_DEFAULT);
	}
	if (settings->values[OPT_INLINE].on) {
		set_known(settings, &entries[OPT_DURATION], "2s", FROM_DEFAULT);
		set_known(settings, &entries[OPT_CYCLE], "never", FROM_COMMAND);
		if (!settings_given(settings, OPT_SCRIPT))
			set_known(settings, &entries[OPT_AUTOPILOT], "on", FROM_CONFIG);
	} else if (settings->values[OPT_SCREENSAVER].on) {
		if (entries[OPT_AUTOPILOT].source < entries[OPT_SCREENSAVER].source)
			set_known(settings, &entries[OPT_AUTOPILOT], "on",
			          entries[OPT_SCREENSAVER].source);
		set_known(settings, &entries[OPT_FPS], "30", FROM_DEFAULT);
		if (settings->values[OPT_CYCLE].word == WORD_AUTO)
			set_known(settings, &entries[OPT_CYCLE], "30s", entries[OPT_CYCLE].source);
	} else if (!settings_headless(settings) && entries[OPT_SCENES].source < FROM_SCRIPT &&
	           !settings_given(settings, OPT_SCRIPT)) {
		set_known(settings, &entries[OPT_TOUR], "on", FROM_DEFAULT);
	}
	if (settings->values[OPT_TOUR].on || settings->values[OPT_SCREENSAVER].on)
		set_known(settings, &entries[OPT_SCENES], best_first, FROM_DEFAULT);
	if (settings_given(settings, OPT_EXPORT) && !settings_given(settings, OPT_SCRIPT))
		set_known(settings, &entries[OPT_AUTOPILOT], "on", FROM_DEFAULT);
	resolve_entrance(settings);
}

bool settings_headless(const struct settings *settings)
{
	return settings_given(settings, OPT_SNAPSHOT) || settings_given(settings, OPT_COMPARE) ||
	       settings_given(settings, OPT_EXPORT);
}

int64_t settings_span(const struct settings *settings)
{
	const struct option_value *values = settings->values;

	return values[OPT_INLINE].on
	               ? (int64_t)greater(
				 values[OPT_DURATION].number * settings_tick_rate(settings) + 0.5,
				 1)
	               : 0;
}

uint64_t settings_seed(const struct settings *settings)
{
	if (settings->values[OPT_SEED].text != NULL)
		return settings->values[OPT_SEED].seed;
	if (settings_headless(settings))
		return 1;
	/* Short enough to read in a recording and type again. */
	return hash_number((uint64_t)time(NULL) ^ (uint64_t)getpid() << 32 ^
	                   (uint64_t)(clock_now() * 1e9)) %
	       1000000000;
}
