/* Named sets of the effects' colour options. */
#ifndef MOTES_SETTINGS_THEMES_H
#define MOTES_SETTINGS_THEMES_H

enum {
	THEME_CLASSIC,
	THEME_AURORA,
	THEME_EMBER,
	THEME_MATRIX,
	THEME_MONO,
	THEME_NEON,
	THEME_OCEAN,
	THEME_SAKURA,
	THEME_COUNT,
};

enum { THEME_MAX_VALUES = 8 };

struct theme {
	const char *summary;
	struct theme_value {
		const char *option; /* NULL after the last */
		const char *value;
	} values[THEME_MAX_VALUES + 1];
};

extern const char *const theme_names[THEME_COUNT + 1];
extern const struct theme themes[THEME_COUNT];

#endif
