/* Palettes of roles, from which every effect and the built-in text take their colours. */
#ifndef MOTES_SETTINGS_THEMES_H
#define MOTES_SETTINGS_THEMES_H

#include "gfx/colours.h"

enum { THEME_CLASSIC, THEME_COUNT = 14 };

extern const char *const theme_names[THEME_COUNT + 1];

const char *theme_summary(int theme);

/* Only the roles are set; the fitter adds what belongs to the terminal. */
struct colours theme_colours(int theme);

#endif
