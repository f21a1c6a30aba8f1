/* A script that loads must also play. */
#include "fuzz.h"
#include "support/fixture.h"

static bool is_quick(const struct inputs *inputs)
{
	const struct option_value *values = inputs->settings->values;

	for (size_t i = 0; i < inputs->settings->count; i++)
		if (inputs->settings->entries[i].spec->type == OPTION_INTEGER &&
		    values[i].number > 300)
			return false;
	for (size_t i = 0; i < inputs->script.count; i++)
		if (inputs->script.cues[i].event.type == EVENT_RESIZE &&
		    inputs->script.cues[i].event.col * inputs->script.cues[i].event.row > 3000)
			return false;
	return values[OPT_SIZE].cols * values[OPT_SIZE].rows <= 3000;
}

static void play(struct inputs *inputs)
{
	const struct option_value *size = &inputs->settings->values[OPT_SIZE];
	struct recorder recorder = {0};
	struct engine engine;

	engine_init(&engine, inputs, &recorder, size->cols, size->rows, 1);
	while (engine.tick < 20 && !engine.finished)
		engine_step(&engine);
	engine_frame(&engine, &(struct style){.colours = 16});
	engine_free(&engine);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct inputs inputs;
	struct error error;

	inputs_init(&inputs);
	settings_set(inputs.settings, &inputs.settings->entries[OPT_SNAPSHOT], "0", FROM_COMMAND,
	             &error);
	settings_set(inputs.settings, &inputs.settings->entries[OPT_SCRIPT],
	             scratch_bytes("script", data, size), FROM_COMMAND, &error);
	if (inputs_read_settings(&inputs, &error) && is_quick(&inputs))
		play(&inputs);
	inputs_free(&inputs);
	return 0;
}
