/* Everything that a run reads, opened before the screen or any output file is touched. */
#ifndef MOTES_APP_INPUTS_H
#define MOTES_APP_INPUTS_H

#include "app/provenance.h"
#include "models/model.h"
#include "pages/content.h"
#include "script/script.h"
#include "settings/settings.h"

struct inputs {
	struct settings *settings;
	char *config_path;
	struct script script;
	struct model model;
	struct text text;
	struct content content;
	struct moment clock_start; /* what --clock shows at tick 0 */
	bool keeps_real_time;      /* and whether it is then set from the machine's clock */
	const char *model_path;    /* NULL if none is shown */
	struct provenance recorded;
};

void inputs_init(struct inputs *inputs);

/* With the command line already in the settings: reads the script and the config file. */
bool inputs_read_settings(struct inputs *inputs, struct error *error);

/* Sets the message or the time, or opens the file, but reads nothing. */
bool inputs_open_page(struct inputs *inputs, struct error *error);

/* Makes a time the text, as --clock-format writes it. Returns whether that has changed it. */
bool inputs_show_time(struct inputs *inputs, struct moment moment);

/* Reads the model and the page, which may take a while. */
bool inputs_read_content(struct inputs *inputs, struct error *error);

/*
 * Fails if a headless run is being offered text that it was not told to read. A pipe's writer gets
 * `patience` seconds to begin.
 */
bool inputs_check_unread(const struct inputs *inputs, double patience, struct error *error);

/* Prints what the user should know of the inputs of a run that went well. */
void inputs_warn(const struct inputs *inputs);
void inputs_free(struct inputs *inputs);

#endif
