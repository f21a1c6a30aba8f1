/* Everything that a run reads, opened before the screen or any output file is touched. */
#ifndef MOTES_APP_INPUTS_H
#define MOTES_APP_INPUTS_H

#include "input/model.h"
#include "input/script.h"
#include "input/text.h"
#include "settings/settings.h"

struct inputs {
	struct settings *settings;
	char *config_path;
	struct script script;
	struct model model;
	struct text text;
};

void inputs_init(struct inputs *inputs);

/* With the command line already in the settings: reads the script and the config file. */
bool inputs_read_settings(struct inputs *inputs, struct error *error);

/* Reads the model and the text, which may take a while. */
bool inputs_read_content(struct inputs *inputs, struct error *error);
void inputs_free(struct inputs *inputs);

#endif
