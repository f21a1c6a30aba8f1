/* The value of every option, general or an effect's, and where it came from. */
#ifndef MOTES_SETTINGS_SETTINGS_H
#define MOTES_SETTINGS_SETTINGS_H

#include "base/limits.h"
#include "base/suggest.h"
#include "settings/options.h"
#include "settings/scene_list.h"

/* Later ones win, whatever the order they are read in. */
enum source { FROM_DEFAULT, FROM_CONFIG, FROM_SCRIPT, FROM_COMMAND };

struct setting {
	char name[SUGGEST_MAX_NAME + 1]; /* with its effect's name in front */
	const struct option_spec *spec;
	const struct effect *effect; /* NULL for a general option */
	enum source source;
};

/* Both arrays begin with the general options, so an enum general_option indexes them. */
struct settings {
	size_t count;
	struct setting *entries;
	struct option_value *values;
	struct scene_list scenes; /* with their options */
	const char *text_path;
};

/* With every option at its default. */
struct settings *settings_create(void);
void settings_destroy(struct settings *settings);

/* `dashes` is what stands before a name where this one was written. */
const struct setting *settings_find(const struct settings *settings, const char *name,
                                    const char *dashes, struct error *error);

/* A value that loses to one from a later source is still checked. */
bool settings_set(struct settings *settings, const struct setting *entry, const char *text,
                  enum source source, struct error *error);

/* For files: finds the option, checks that it may be set there, and names it in an error. */
bool settings_set_named(struct settings *settings, const char *name, const char *text,
                        enum source source, struct error *error);

/* Puts an option back to its default, as if it had not been given. */
void settings_unset(struct settings *settings, enum general_option option);

/* Once all sources are read: fills in what the theme, the screensaver and the tour imply. */
void settings_resolve(struct settings *settings);

bool settings_headless(const struct settings *settings);

/* The ticks of an --inline run, in which all must happen; 0 for any other. */
int64_t settings_span(const struct settings *settings);

/* The one given; or else 1 if headless, and a new one each time if not. */
uint64_t settings_seed(const struct settings *settings);

/* Ticks a second. */
static inline double settings_tick_rate(const struct settings *settings)
{
	return TICKS_PER_SECOND * settings->values[OPT_SPEED].number;
}

static inline bool settings_given(const struct settings *settings, enum general_option option)
{
	return settings->entries[option].source != FROM_DEFAULT;
}

static inline const struct option_value *settings_value(const struct settings *settings,
                                                        const struct setting *entry)
{
	return &settings->values[entry - settings->entries];
}

#endif
