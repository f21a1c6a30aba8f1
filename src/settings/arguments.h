/* The command line. */
#ifndef MOTES_SETTINGS_ARGUMENTS_H
#define MOTES_SETTINGS_ARGUMENTS_H

#include "settings/settings.h"

/* `words` ends with NULL, and does not include the program's name. */
bool arguments_parse(struct settings *settings, char *const *words, struct error *error);

#endif
