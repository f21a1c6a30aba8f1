/* --snapshot, --compare and --update. */
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "app/headless/run.h"
#include "base/ticks.h"
#include "compare/compare.h"

struct snapshots {
	struct ticks ticks; /* with no members, the golden file names them */
	enum snapshot_format format;
	struct comparison comparison;
	bool compares, updates;
	bool differs; /* from the file that is being updated */
};

static bool check_tick(const struct inputs *inputs, int64_t tick, struct error *error)
{
	int64_t end = script_end(&inputs->script);

	if (tick > MAX_HEADLESS_TICK)
		return error_set(error, "tick %" PRId64 " is over the limit of 24 hours", tick);
	return tick <= end ||
	       error_set(error,
	                 "tick %" PRId64 " is past the script's quit; use ticks up to %" PRId64,
	                 tick, end);
}

static bool plan_ticks(struct snapshots *self, const struct inputs *inputs, struct error *error)
{
	const char *text = inputs->settings->values[OPT_SNAPSHOT].text;
	int64_t span = settings_span(inputs->settings);

	return text == NULL ||
	       (ticks_parse(&self->ticks, text, span > 0 ? span : script_last_tick(&inputs->script),
	                    error) &&
	        check_tick(inputs, self->ticks.last, error)) ||
	       error_prefix(error, "--snapshot");
}

static enum snapshot_format format_by_name(const char *path)
{
	const char *ending = strrchr(path, '.') != NULL ? strrchr(path, '.') : "";

	if (strcmp(ending, ".json") == 0)
		return SNAPSHOT_JSON;
	return strcmp(ending, ".ansi") == 0 ? SNAPSHOT_ANSI : SNAPSHOT_TEXT;
}

static bool open_golden(struct snapshots *self, struct inputs *inputs, struct error *error)
{
	const char *path = inputs->settings->values[OPT_COMPARE].text;
	struct comparison *comparison = &self->comparison;
	bool has_ticks = self->ticks.members != NULL;

	self->differs = self->updates && has_ticks && access(path, F_OK) != 0;
	self->compares = path != NULL && !self->differs;
	if (self->compares && !compare_open(comparison, path, &inputs->text.clusters, error))
		return self->compares = false;
	if (path != NULL && !settings_given(inputs->settings, OPT_FORMAT))
		self->format = self->compares ? comparison->format : format_by_name(path);
	if (!has_ticks && compare_next_tick(comparison, error) == NO_TICK)
		return error_set(error, "'%s' does not name its ticks; add --snapshot TICKS", path);
	if (!has_ticks && self->format != comparison->format)
		return error_set(error,
		                 "'%s' is in another format; to change that, give --snapshot too",
		                 path);
	comparison->format = self->format;
	comparison->headings = !has_ticks || self->ticks.first != self->ticks.last;
	return true;
}

/* The tick after this one, or NO_TICK. */
static int64_t next_tick(struct snapshots *self, int64_t tick, struct error *error)
{
	if (self->ticks.members == NULL)
		return compare_next_tick(&self->comparison, error);
	return tick < self->ticks.last ? ticks_next(&self->ticks, tick + 1) : NO_TICK;
}

/* A file that is to be replaced may hold anything, unless it is needed for its ticks. */
static enum status heed(struct snapshots *self, enum status status)
{
	bool needs_file = self->ticks.members == NULL;

	if (!self->updates || status == STATUS_DONE || (status == STATUS_ERROR && needs_file))
		return status;
	self->differs = true;
	return STATUS_DONE;
}

static enum status take_frames(struct snapshots *self, struct headless *run, struct error *error)
{
	enum status status = STATUS_DONE;

	for (int64_t tick = NO_TICK, next;
	     status == STATUS_DONE && (next = next_tick(self, tick, error)) != NO_TICK;
	     tick = next) {
		if (!(next > tick ? check_tick(run->inputs, next, error)
		                  : error_set(error, "its ticks do not rise"))) {
			lines_blame(&self->comparison.golden, error);
			return STATUS_ERROR;
		}
		const struct grid *frame = headless_frame(run, next);

		if (frame == NULL)
			return STATUS_ERROR;
		if (self->compares && !(self->differs && self->ticks.members != NULL))
			status = heed(self, compare_frame(&self->comparison, frame, next, error));
		if (!self->compares || self->updates)
			snapshot_add(&run->bytes, frame, self->format, next,
			             self->comparison.headings);
		if (!outfile_write(&run->out, &run->bytes, error))
			return STATUS_ERROR;
	}
	return self->compares && status == STATUS_DONE
	               ? heed(self, compare_end(&self->comparison, error))
	               : status;
}

/* It has been read as one already. */
static bool is_golden(const char *first_line)
{
	(void)first_line;
	return true;
}

static enum status produce(struct snapshots *self, struct headless *run, struct error *error)
{
	static const struct file_kind kind = {"a snapshot", is_golden};
	const char *path = run->inputs->settings->values[OPT_COMPARE].text;
	char name[PRINTABLE_SIZE];

	if (self->format == SNAPSHOT_TEXT)
		run->style.colours = 0;
	if (!headless_begin(run, self->updates ? path : "-", &kind, error))
		return STATUS_ERROR;
	enum status status = take_frames(self, run, error);

	if (status == STATUS_DIFFERENT) {
		buffer_add_text(&self->comparison.report,
		                "If the change is meant, run this again with --update.\n");
		status = outfile_write(&run->out, &self->comparison.report, error) ? status
		                                                                   : STATUS_ERROR;
	}
	status = headless_end(run, status, error);
	if (self->updates && status == STATUS_DONE) {
		make_printable(name, path);
		printf("%s: %s\n", name, self->differs ? "updated" : "unchanged");
	}
	return status;
}

enum status headless_snapshots(struct headless *run, struct error *error)
{
	const struct option_value *values = run->inputs->settings->values;
	struct snapshots self = {.format = (enum snapshot_format)values[OPT_FORMAT].word,
	                         .updates = values[OPT_UPDATE].on};
	enum status status =
		plan_ticks(&self, run->inputs, error) && open_golden(&self, run->inputs, error)
			? produce(&self, run, error)
			: STATUS_ERROR;

	if (self.compares)
		compare_close(&self.comparison);
	ticks_free(&self.ticks);
	return status;
}
