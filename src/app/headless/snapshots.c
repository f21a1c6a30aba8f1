/* --snapshot, --compare and --update. */
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/headless/run.h"
#include "base/ticks.h"
#include "compare/compare.h"
#include "output/export.h"

struct snapshots {
	struct ticks ticks; /* with no members, the golden file names them */
	enum snapshot_format format;
	struct comparison comparison;
	bool headings;
	bool compares; /* the golden file is open */
	bool updates;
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

static bool ends_in(const char *path, const char *const *endings)
{
	const char *dot = strrchr(path, '.');
	const char *ending = dot != NULL && strchr(dot, '/') == NULL ? dot + 1 : "";

	while (*endings != NULL && strcasecmp(ending, *endings) != 0)
		endings++;
	return *endings != NULL;
}

static enum snapshot_format format_by_name(const char *path)
{
	if (ends_in(path, WORDS("json")))
		return SNAPSHOT_JSON;
	return ends_in(path, WORDS("ansi")) ? SNAPSHOT_ANSI : SNAPSHOT_TEXT;
}

static bool check_name(const char *path, bool has_ticks, struct error *error)
{
	if (exporter_for(path, error) != &cast_exporter)
		return error_set(
			error,
			"'%s' is named as a picture, and only text, ansi and json are compared",
			path);
	if (strcmp(path, "-") == 0 || access(path, F_OK) == 0)
		return true;
	return error_set(error, "cannot read '%s': %s; to make it, add %s--update", path,
	                 strerror(errno), has_ticks ? "" : "--snapshot TICKS and ");
}

static bool holds_nothing(const char *path)
{
	struct stat status;

	return stat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0);
}

static bool is_not_ours(const char *path, struct error *error)
{
	return error_set(
		error,
		"'%s' exists and is not a snapshot for certain; remove it first, or choose another name",
		path);
}

/* A file of ours says so from its first line, even if it has only one frame. */
static void plan_new_file(struct snapshots *self, const struct settings *settings)
{
	if (!settings_given(settings, OPT_FORMAT))
		self->format = format_by_name(settings->values[OPT_COMPARE].text);
	self->headings = self->differs = true;
}

static bool open_golden(struct snapshots *self, struct inputs *inputs, struct error *error)
{
	const char *path = inputs->settings->values[OPT_COMPARE].text;
	struct comparison *comparison = &self->comparison;
	bool has_ticks = self->ticks.members != NULL;
	bool has_format = settings_given(inputs->settings, OPT_FORMAT);

	self->headings = !has_ticks || self->ticks.first != self->ticks.last;
	if (path == NULL)
		return true;
	if (self->updates && has_ticks && holds_nothing(path) &&
	    exporter_for(path, error) == &cast_exporter) {
		plan_new_file(self, inputs->settings);
		return true;
	}
	self->compares = check_name(path, has_ticks, error) &&
	                 compare_open(comparison, path, &inputs->text.clusters, error);
	if (!self->compares)
		return false;
	if (!has_ticks && compare_next_tick(comparison, error) == NO_TICK)
		return error_set(error, "'%s' does not name its ticks; add --snapshot TICKS", path);
	bool changes_format = has_format && self->format != comparison->format;

	if (!has_ticks && changes_format)
		return error_set(error,
		                 "'%s' is in another format; to change that, give --snapshot too",
		                 path);
	/* One that names no ticks can be known only by its likeness to the frame. */
	if (self->updates && !comparison->names_ticks &&
	    (self->headings || self->format == SNAPSHOT_JSON))
		return is_not_ours(path, error);
	comparison->headings = self->headings;
	self->differs = self->updates && changes_format && comparison->names_ticks;
	self->headings = self->headings || (self->updates && comparison->names_ticks);
	if (has_format)
		comparison->format = self->format;
	self->format = comparison->format;
	return true;
}

/* The tick after this one, or NO_TICK. */
static int64_t next_tick(struct snapshots *self, int64_t tick, struct error *error)
{
	if (self->ticks.members == NULL)
		return compare_next_tick(&self->comparison, error);
	return tick < self->ticks.last ? ticks_next(&self->ticks, tick + 1) : NO_TICK;
}

/* A snapshot that is to be replaced may be damaged, unless it is needed for its ticks. */
static enum status heed(struct snapshots *self, enum status status, struct error *error)
{
	const struct comparison *comparison = &self->comparison;
	bool needs_file = self->ticks.members == NULL;

	if (!self->updates || status == STATUS_DONE || (status == STATUS_ERROR && needs_file))
		return status;
	if (!comparison->names_ticks && (self->differs || !compare_is_like_frame(comparison))) {
		is_not_ours(comparison->golden.path, error);
		return STATUS_ERROR;
	}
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
		const struct frame *frame = headless_frame(run, next);

		if (frame == NULL)
			return STATUS_ERROR;
		if (self->compares && !(self->differs && self->ticks.members != NULL))
			status = heed(self,
			              compare_frame(&self->comparison, frame->exact, next, error),
			              error);
		if (!self->compares || self->updates)
			snapshot_add(&run->bytes, frame->exact, self->format, next, self->headings);
		if (!outfile_write(&run->out, &run->bytes, error))
			return STATUS_ERROR;
	}
	return self->compares && status == STATUS_DONE
	               ? heed(self, compare_end(&self->comparison, error), error)
	               : status;
}

/* heed judges by all of it. */
static bool is_golden(const char *first_line)
{
	(void)first_line;
	return true;
}

static enum status produce(struct snapshots *self, struct headless *run, struct error *error)
{
	static const struct file_kind kind = {"a snapshot", is_golden};
	const char *path = run->inputs->settings->values[OPT_COMPARE].text;
	const char *change = self->compares ? "updated" : "created";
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
	if (status == STATUS_DONE && self->updates && !self->differs) { /* so it keeps its date */
		outfile_close(&run->out, false, error);
		outfile_open(&run->out, "-", NULL, error);
	}
	status = headless_end(run, status, error);
	if (self->updates && status == STATUS_DONE) {
		make_printable(name, path);
		printf("%s: %s\n", name, self->differs ? change : "unchanged");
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
