/* Several options can give the page, and so can a pipe. This picks one. */
#ifndef MOTES_SETTINGS_PAGE_CHOICE_H
#define MOTES_SETTINGS_PAGE_CHOICE_H

#include "settings/settings.h"

/*
 * Keeps the one from the latest source, and unsets the rest; two from one source are an error. With
 * `ignores_config`, the config file's are all unset. A file's name is left in text_path.
 */
bool settings_choose_page(struct settings *settings, bool ignores_config, struct error *error);

/* Whether a file, a message or the clock has been asked for. */
bool settings_name_page(const struct settings *settings);

/* The font that the user has picked for big letters; or NULL. */
const char *settings_big_font(const struct settings *settings);

#endif
