/* The style and the colours that the settings ask for. */
#ifndef MOTES_SETTINGS_APPEARANCE_H
#define MOTES_SETTINGS_APPEARANCE_H

#include "fit/style.h"
#include "settings/settings.h"
#include "settings/themes.h"

/* What "auto" means where there is no terminal. */
#define HEADLESS_STYLE ((struct style){.glyphs = GLYPHS_MIXED, .colours = 256})

/* The style asked for, with `automatic` supplying whatever is "auto". */
struct style settings_style(const struct settings *settings, struct style automatic);

/*
 * The same for a GIF or a PNG. Its backdrop can be any colour, whatever colours its cells have; so
 * it takes the one asked for, or else the theme's, and nothing is left to paint.
 */
struct style settings_take_picture_style(struct settings *settings);

/* The number of the theme that a run starts with, and of the one after another. */
int settings_theme(const struct settings *settings);
int settings_next_theme(const struct settings *settings, int theme);

/* That theme, with the user's own text colours and background. */
struct colours settings_colours(const struct settings *settings, int theme);

/* Whether any option has one of the terminal's own 16 colours. */
bool settings_name_basic_colours(const struct settings *settings);

#endif
