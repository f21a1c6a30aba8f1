/* The command line. */
#ifndef MOTES_APP_ARGUMENTS_H
#define MOTES_APP_ARGUMENTS_H

#include "app/settings.h"

/* `words` ends with NULL, and does not include the program's name. */
bool arguments_parse(struct settings *settings, char *const *words, struct error *error);

#endif
