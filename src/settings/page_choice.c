#include "settings/page_choice.h"

#include <string.h>
#include <strings.h>

static const enum general_option page_options[] = {OPT_PAGE, OPT_MESSAGE, OPT_CLOCK};

static bool gives_page(const struct settings *settings, enum general_option option)
{
	return option == OPT_CLOCK ? settings->values[option].on : settings_given(settings, option);
}

static bool refuse_pair(const char *one, const struct setting *other, struct error *error)
{
	return error_set(error, "%s%s and --%s both give the page; keep one%s",
	                 one != NULL ? "--" : "", one != NULL ? one : "FILE", other->name,
	                 one != NULL && strcmp(one, "message") == 0
	                         ? ", or put the words in --clock-format"
	                         : "");
}

bool settings_choose_page(struct settings *settings, bool ignores_config, struct error *error)
{
	struct setting *entries = settings->entries;
	enum source latest = settings->text_path != NULL ? FROM_COMMAND : FROM_CONFIG;
	bool is_found = settings->text_path != NULL;
	const char *found = NULL;

	if (entries[OPT_CLOCK_FORMAT].source == FROM_COMMAND &&
	    entries[OPT_CLOCK].source < FROM_COMMAND &&
	    !settings_set(settings, &entries[OPT_CLOCK], "on", FROM_COMMAND, error))
		return false;
	for (size_t i = 0; i < COUNT_OF(page_options); i++)
		if (gives_page(settings, page_options[i]) &&
		    entries[page_options[i]].source > latest)
			latest = entries[page_options[i]].source;
	for (size_t i = 0; i < COUNT_OF(page_options); i++) {
		const struct setting *entry = &entries[page_options[i]];

		if (!gives_page(settings, page_options[i]))
			continue;
		if (entry->source < latest || (ignores_config && entry->source == FROM_CONFIG)) {
			/* The config file meant that for its own words. */
			if (entry->source == FROM_CONFIG && entries[OPT_BIG].source == FROM_CONFIG)
				settings_unset(settings, OPT_BIG);
			settings_unset(settings, page_options[i]);
			continue;
		}
		if (is_found)
			return refuse_pair(found, entry, error);
		is_found = true;
		found = entry->name;
	}
	if (settings_given(settings, OPT_PAGE))
		settings->text_path = settings->values[OPT_PAGE].text;
	return true;
}

bool settings_name_page(const struct settings *settings)
{
	return settings->text_path != NULL || gives_page(settings, OPT_MESSAGE) ||
	       gives_page(settings, OPT_CLOCK);
}

/* "monospace:20" only sets the size of an exported picture. */
const char *settings_big_font(const struct settings *settings)
{
	const char *font = settings->values[OPT_FONT].text;
	size_t length = strcspn(font, ":");
	bool is_usual = strncasecmp(font, general_options[OPT_FONT].initial, length) == 0 &&
	                (length == 0 || length == strlen(general_options[OPT_FONT].initial));
	bool is_big = settings->values[OPT_BIG].on || settings->values[OPT_CLOCK].on;

	return is_big && !is_usual && settings_name_page(settings) ? font : NULL;
}
