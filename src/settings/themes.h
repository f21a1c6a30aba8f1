/* Palettes of roles, from which every effect and the built-in text take their colours. */
#ifndef MOTES_SETTINGS_THEMES_H
#define MOTES_SETTINGS_THEMES_H

#include "gfx/colours.h"

enum { THEME_CLASSIC, THEME_COUNT = 14, THEME_TERMINAL = THEME_COUNT - 1 };

/* The one that --palette makes comes after those that have names. */
enum { THEME_OF_PALETTE = THEME_COUNT };

extern const char *const theme_names[THEME_COUNT + 1];

const char *theme_summary(int theme);

/* The fitter adds what belongs to the terminal. */
struct colours theme_colours(int number);

/* From 1 to MAX_ACCENTS colours. */
struct colours theme_of_palette(const rgb *palette, size_t count);

#endif
