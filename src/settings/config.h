/* The config file: lines of "long-option = value". */
#ifndef MOTES_SETTINGS_CONFIG_H
#define MOTES_SETTINGS_CONFIG_H

#include "settings/settings.h"

bool config_read(struct settings *settings, const char *path, struct error *error);

/* The user's own config file, to be freed; NULL if there is none. */
char *config_find(void);

#endif
