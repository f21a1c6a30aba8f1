#include "app/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/wait.h"
#include "settings/page_choice.h"
#include "term/signals.h"

#define FIRST_LINE "# motes recording"
#define LIVE_PATIENCE 1.0

static bool is_recording(const char *first_line)
{
	return strncmp(first_line, FIRST_LINE, strlen(FIRST_LINE)) == 0;
}

bool recorder_open(struct recorder *recorder, const struct settings *settings, struct error *error)
{
	static const struct file_kind kind = {"a recording", is_recording};
	const char *path = settings->values[OPT_RECORD].text;

	*recorder = (struct recorder){.patience = settings_headless(settings) ? INFINITY
	                                                                      : LIVE_PATIENCE};
	if (path == NULL)
		return true;
	if (!outfile_open(&recorder->out, path, &kind, error))
		return false;
	fcntl(fileno(recorder->out.file), F_SETFL, O_NONBLOCK);
	return true;
}

static void fail(struct recorder *recorder, const char *cause)
{
	recorder->failed = true;
	error_set(&recorder->error, "cannot write '%s': %s", recorder->out.name, cause);
}

/* Past stdio, so that the file is a whole script even after a crash. */
static void write_some(struct recorder *recorder)
{
	struct buffer *unwritten = &recorder->unwritten;

	while (unwritten->length > 0 && !recorder->failed) {
		ssize_t count =
			write(fileno(recorder->out.file), unwritten->data, unwritten->length);

		if (count >= 0)
			buffer_drop_front(unwritten, (size_t)count);
		else if (errno == EAGAIN)
			break;
		else
			fail(recorder, strerror(errno));
	}
}

static void write_the_rest(struct recorder *recorder)
{
	while (recorder->unwritten.length > 0 && !recorder->failed) {
		struct pollfd watched = {.fd = fileno(recorder->out.file), .events = POLLOUT};

		wait_for(&watched, 1,
		         clock_now() + (signals_fatal() != 0 ? 0 : recorder->patience));
		if (watched.revents == 0)
			fail(recorder, "its reader has stalled");
		write_some(recorder);
	}
}

static void add_option(struct buffer *header, const struct setting *entry, const char *value)
{
	buffer_printf(header, "%s ", entry->name);
	if (entry->spec->type == OPTION_STRING)
		option_add_quoted(value, header);
	else
		buffer_add_text(header, value);
	buffer_add_text(header, "\n");
}

void recorder_begin(struct recorder *recorder, const struct inputs *inputs, int cols, int rows,
                    uint64_t seed)
{
	const struct settings *settings = inputs->settings;

	if (recorder->out.file == NULL)
		return;
	buffer_printf(&recorder->unwritten, FIRST_LINE "\nsize %dx%d\nseed %" PRIu64 "\n", cols,
	              rows, seed);
	provenance_add_lines(&recorder->unwritten, &inputs->text, inputs->model_path,
	                     settings_big_font(settings),
	                     settings->values[OPT_CLOCK].on ? &inputs->clock_start : NULL);
	for (size_t i = 0; i < settings->count; i++) {
		const struct setting *entry = &settings->entries[i];

		if (entry->spec->scope == SCOPE_SIMULATION && i != OPT_SIZE && i != OPT_SEED &&
		    settings->values[i].text != NULL &&
		    (entry->effect == NULL || scene_list_uses(&settings->scenes, entry->effect)))
			add_option(&recorder->unwritten, entry, settings->values[i].text);
	}
	write_some(recorder);
}

void recorder_add(struct recorder *recorder, int64_t tick, const struct event *event)
{
	if (recorder->out.file == NULL)
		return;
	if (tick > recorder->last_tick)
		recorder->last_tick = tick;
	script_add_line(&recorder->unwritten, recorder->last_tick, event);
	write_some(recorder);
}

bool recorder_close(struct recorder *recorder, bool ok, int64_t tick, struct error *error)
{
	if (recorder->out.file == NULL)
		return ok;
	recorder_add(recorder, tick, &(struct event){.type = EVENT_QUIT});
	write_the_rest(recorder);
	buffer_free(&recorder->unwritten);
	if (recorder->failed)
		*error = recorder->error;
	return outfile_close(&recorder->out, ok && !recorder->failed, error);
}
