#include "app/themes.h"

#define COLOURS(hole, balls, frost, rain, snow)                                                    \
	{                                                                                          \
		{"blackhole-color", hole}, {"balls-colors", balls}, {"frost-color", frost},        \
			{"rain-color", rain},                                                      \
		{                                                                                  \
			"snow-color", snow                                                         \
		}                                                                                  \
	}

const char *const theme_names[THEME_COUNT + 1] = {
	[THEME_CLASSIC] = "classic", [THEME_AURORA] = "aurora", [THEME_EMBER] = "ember",
	[THEME_MATRIX] = "matrix",   [THEME_MONO] = "mono",     [THEME_NEON] = "neon",
	[THEME_OCEAN] = "ocean",     [THEME_SAKURA] = "sakura",
};

const struct theme themes[THEME_COUNT] = {
	[THEME_CLASSIC] = {.summary = "the effects' own colours"},
	[THEME_AURORA] = {"the green and violet of a polar night",
                          COLOURS("#00ffaf", "#00ffaf,#5fd7ff,#af87ff,#87ff5f,#d75fff", "#a8e0d8",
                                  "#5fd7af", "#d7ffef")},
	[THEME_EMBER] = {"sparks and hot coals",
                         COLOURS("#ff5f00", "#ff3000,#ff8700,#ffd700,#d7005f,#ffaf5f", "#e8b8a0",
                                 "#ff5f00", "#ffaf5f")},
	[THEME_MATRIX] = {"green phosphor", COLOURS("#00ff00", "#00ff00,#00af00,#87ff87,#00d75f",
                                                    "#90c090", "#00d700", "#5fff5f")},
	[THEME_MONO] = {"shades of grey", COLOURS("#eeeeee", "#eeeeee,#bcbcbc,#8a8a8a,#6c6c6c",
                                                  "#e4e4e4", "#999999", "#ffffff")},
	[THEME_NEON] = {"magenta and cyan signs on a wet street",
                        COLOURS("#ff00d7", "#ff00d7,#00ffff,#ffff00,#875fff,#00ff87", "#c8b0f0",
                                "#ff00d7", "#5fffff")},
	[THEME_OCEAN] = {"deep and shallow blues",
                         COLOURS("#00afff", "#005fff,#00afff,#00ffd7,#87d7ff,#5f87ff", "#90c8f0",
                                 "#0087ff", "#afe4ff")},
	[THEME_SAKURA] = {"cherry blossom",
                          COLOURS("#ff5faf", "#ff87af,#ffafd7,#ff5f87,#d7afff,#afd787", "#ffd0e8",
                                  "#d787af", "#ffafd7")},
};
