/* --help and --list. */
#ifndef MOTES_SETTINGS_HELP_H
#define MOTES_SETTINGS_HELP_H

#include "settings/settings.h"

/* The general help or, if scenes were given, the options of their effects. */
void help_add(const struct settings *settings, struct buffer *out);
/* A line for each effect and theme; or, to fit a screen, the themes by name alone. */
void help_add_list(struct buffer *out, bool fits_screen);

/* An option's range and default, like "1 to 240; default 60". It may be nothing. */
void help_add_limits(const struct option_spec *spec, struct buffer *out);

#endif
