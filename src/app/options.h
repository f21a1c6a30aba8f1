/* The options that belong to no effect. */
#ifndef MOTES_APP_OPTIONS_H
#define MOTES_APP_OPTIONS_H

#include "base/option.h"

enum general_option {
	OPT_THEME,
	OPT_GLYPHS,
	OPT_COLOR,
	OPT_BACKGROUND,
	OPT_CENTER,
	OPT_FPS,
	OPT_BANDWIDTH,
	OPT_DURATION,
	OPT_SCREENSAVER,
	OPT_SCENES,
	OPT_CYCLE,
	OPT_SHUFFLE,
	OPT_AUTOPILOT,
	OPT_TOUR,
	OPT_PASSIVE,
	OPT_SEED,
	OPT_SCRIPT,
	OPT_RECORD,
	OPT_SNAPSHOT,
	OPT_FORMAT,
	OPT_COMPARE,
	OPT_EXPORT,
	OPT_SIZE,
	OPT_CONFIG,
	OPT_LIST,
	OPT_HELP,
	OPT_VERSION,
	GENERAL_OPTION_COUNT,
};

/* Where an option has the word "auto", it is the first. */
enum { WORD_AUTO };

extern const struct option_spec general_options[GENERAL_OPTION_COUNT];

#endif
