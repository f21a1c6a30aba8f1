#include "app/recorder.h"

#include <inttypes.h>
#include <string.h>

#include "input/script.h"

#define FIRST_LINE "# motes recording"

static bool is_recording(const char *first_line)
{
	return strncmp(first_line, FIRST_LINE, strlen(FIRST_LINE)) == 0;
}

bool recorder_open(struct recorder *recorder, const struct settings *settings, struct error *error)
{
	static const struct file_kind kind = {"a recording", is_recording};
	const char *path = settings->values[OPT_RECORD].text;

	*recorder = (struct recorder){0};
	if (path == NULL)
		return true;
	if (!outfile_open(&recorder->out, path, &kind, error))
		return false;
	/* Line by line, so that it is a whole script even after a crash. */
	setvbuf(recorder->out.file, NULL, _IONBF, 0);
	return true;
}

static void write_line(struct recorder *recorder)
{
	if (!outfile_write(&recorder->out, &recorder->line, &recorder->error))
		recorder->failed = true;
}

void recorder_begin(struct recorder *recorder, const struct settings *settings, int cols, int rows,
                    uint64_t seed)
{
	if (recorder->out.file == NULL)
		return;
	buffer_printf(&recorder->line, FIRST_LINE "\nsize %dx%d\nseed %" PRIu64 "\n", cols, rows,
	              seed);
	for (size_t i = 0; i < settings->count; i++) {
		const struct setting *entry = &settings->entries[i];

		if (entry->spec->scope == SCOPE_SIMULATION && i != OPT_SIZE && i != OPT_SEED &&
		    (entry->effect == NULL || scene_list_uses(&settings->scenes, entry->effect)))
			buffer_printf(&recorder->line, "%s %s\n", entry->name,
			              settings->values[i].text);
	}
	write_line(recorder);
}

void recorder_add(struct recorder *recorder, int64_t tick, const struct event *event)
{
	if (recorder->out.file == NULL)
		return;
	if (tick > recorder->last_tick)
		recorder->last_tick = tick;
	script_add_line(&recorder->line, recorder->last_tick, event);
	write_line(recorder);
}

bool recorder_close(struct recorder *recorder, bool ok, int64_t tick, struct error *error)
{
	if (recorder->out.file == NULL)
		return ok;
	recorder_add(recorder, tick, &(struct event){.type = EVENT_QUIT});
	buffer_free(&recorder->line);
	if (ok && recorder->failed)
		*error = recorder->error;
	return outfile_close(&recorder->out, ok && !recorder->failed, error);
}
