#include "app/headless/headless.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "app/engine.h"
#include "base/clock.h"
#include "base/ticks.h"
#include "compare/compare.h"
#include "output/cast.h"
#include "term/signals.h"

#define DEFAULT_EXPORT_SECONDS 10
#define WRITER_STARTS 0.1 /* a pipe that is silent for longer was only inherited */
#define PROGRESS_DELAY 0.5
#define PROGRESS_INTERVAL 0.1

struct headless {
	struct inputs *inputs;
	struct ticks ticks; /* of a snapshot */
	int64_t last_tick;  /* of an export */
	struct style style;
	struct engine engine;
	struct outfile out;
	struct buffer bytes;
};

/* Ticks that are not printed are not drawn. NULL if the run was cut short. */
static const struct grid *frame_at(struct headless *run, int64_t tick)
{
	for (; signals_fatal() == 0 && !run->engine.recorder->failed; engine_step(&run->engine))
		if (run->engine.tick >= tick)
			return engine_frame(&run->engine, &run->style);
	return NULL;
}

static enum status take_snapshots(struct headless *run, struct comparison *comparison,
                                  struct error *error)
{
	const struct ticks *ticks = &run->ticks;
	enum snapshot_format format =
		(enum snapshot_format)run->inputs->settings->values[OPT_FORMAT].word;
	enum status status = STATUS_DONE;

	if (format == SNAPSHOT_TEXT)
		run->style.colours = 0;
	for (int64_t tick = ticks->first; tick <= ticks->last && status == STATUS_DONE;
	     tick = ticks_next(ticks, tick + 1)) {
		const struct grid *frame = frame_at(run, tick);

		if (frame == NULL)
			return STATUS_ERROR;
		if (comparison != NULL)
			status = compare_frame(comparison, frame, tick, error);
		else
			snapshot_add(&run->bytes, frame, format, tick, ticks->first != ticks->last);
		if (!outfile_write(&run->out, &run->bytes, error))
			return STATUS_ERROR;
	}
	return status;
}

static enum status compare_snapshots(struct headless *run, struct error *error)
{
	const struct option_value *values = run->inputs->settings->values;
	struct comparison comparison;

	if (!compare_open(&comparison, values[OPT_COMPARE].text,
	                  (enum snapshot_format)values[OPT_FORMAT].word,
	                  run->ticks.first != run->ticks.last, error))
		return STATUS_ERROR;
	enum status status = take_snapshots(run, &comparison, error);

	if (status == STATUS_DONE)
		status = compare_end(&comparison, error);
	if (status == STATUS_DIFFERENT && !outfile_write(&run->out, &comparison.report, error))
		status = STATUS_ERROR;
	compare_close(&comparison);
	return status;
}

static enum status export_cast(struct headless *run, struct error *error)
{
	double fps = lesser(run->inputs->settings->values[OPT_FPS].number, TICKS_PER_SECOND);
	double report_at = isatty(STDERR_FILENO) ? clock_now() + PROGRESS_DELAY : INFINITY;
	bool reported = false;
	bool ok = true;
	struct cast cast;

	cast_init(&cast);
	for (int64_t number = 0, tick = -1; ok && tick < run->last_tick; number++) {
		tick = min_int(ceil_int((double)number * TICKS_PER_SECOND / fps),
		               (int)run->last_tick);
		const struct grid *frame = frame_at(run, tick);

		if (frame != NULL)
			cast_add_frame(&cast, frame, tick, &run->bytes);
		ok = frame != NULL && outfile_write(&run->out, &run->bytes, error);
		if (clock_now() >= report_at) {
			fprintf(stderr, "\rmotes: exporting, %3" PRId64 "%%",
			        100 * (tick + 1) / (run->last_tick + 1));
			report_at = clock_now() + PROGRESS_INTERVAL;
			reported = true;
		}
	}
	if (reported)
		fprintf(stderr, "\r%24s\r", "");
	cast_finish(&cast, run->last_tick, &run->bytes);
	return ok && outfile_write(&run->out, &run->bytes, error) ? STATUS_DONE : STATUS_ERROR;
}

static bool plan_ticks(struct headless *run, struct error *error)
{
	const struct option_value *values = run->inputs->settings->values;
	int64_t end = script_end(&run->inputs->script);

	if (values[OPT_SNAPSHOT].text == NULL) {
		run->last_tick =
			round_int(option_number_or(&values[OPT_DURATION], DEFAULT_EXPORT_SECONDS) *
		                  TICKS_PER_SECOND);
		if (run->last_tick > end ||
		    (values[OPT_DURATION].text == NULL && run->inputs->script.quits))
			run->last_tick = end;
		return run->last_tick <= MAX_HEADLESS_TICK ||
		       error_set(
			       error,
			       "the export is over the limit of 24 hours; give a shorter --duration");
	}
	if (!ticks_parse(&run->ticks, values[OPT_SNAPSHOT].text, error))
		return error_prefix(error, "--snapshot");
	return run->ticks.last <= end ||
	       error_set(error,
	                 "--snapshot: tick %" PRId64
	                 " is past the script's quit; use ticks up to %" PRId64,
	                 run->ticks.last, end);
}

static bool promises_another_format(const char *path)
{
	static const char *const endings[] = {
		"apng", "avi", "avif", "bmp", "flv",  "gif",  "heic", "htm", "html", "jpeg",
		"jpg",  "jxl", "m4v",  "mkv", "mov",  "mp4",  "mpeg", "mpg", "ogv",  "pdf",
		"png",  "ppm", "svg",  "tif", "tiff", "webm", "webp", "wmv"};
	const char *dot = strrchr(path, '.');

	for (size_t i = 0; dot != NULL && i < COUNT_OF(endings); i++)
		if (strcasecmp(dot + 1, endings[i]) == 0)
			return true;
	return false;
}

static bool open_output(struct headless *run, const struct outfile *recording, struct error *error)
{
	static const struct file_kind kind = {"an asciicast", cast_is_header};
	const char *export = run->inputs->settings->values[OPT_EXPORT].text;

	if (export != NULL && promises_another_format(export))
		return error_set(
			error,
			"cannot export '%s': only asciicasts are written; name it *.cast, and convert that",
			export);
	if (!outfile_open(&run->out, export != NULL ? export : "-", &kind, error))
		return false;
	if (outfile_same_target(&run->out, recording)) {
		error_set(error, "--record and --export name the same file");
		return outfile_close(&run->out, false, error);
	}
	/* Only so that a half-written file can be removed. */
	if (run->out.temporary != NULL || recording->temporary != NULL)
		signals_catch_fatal();
	return true;
}

static enum status produce(struct headless *run, struct error *error)
{
	const struct option_value *values = run->inputs->settings->values;
	const char *export = values[OPT_EXPORT].text;
	struct recorder recorder;
	enum status status;

	if (!recorder_open(&recorder, run->inputs->settings, error))
		return STATUS_ERROR;
	if (!open_output(run, &recorder.out, error)) {
		recorder_close(&recorder, false, 0, error);
		return STATUS_ERROR;
	}
	engine_init(&run->engine, run->inputs, &recorder, values[OPT_SIZE].cols,
	            values[OPT_SIZE].rows,
	            values[OPT_SEED].text != NULL ? values[OPT_SEED].seed : 1);
	if (export != NULL)
		status = export_cast(run, error);
	else
		status = values[OPT_COMPARE].text != NULL ? compare_snapshots(run, error)
		                                          : take_snapshots(run, NULL, error);
	bool ok = status != STATUS_ERROR && inputs_check_unread(run->inputs, 0, error);

	ok = outfile_close(&run->out, ok, error);
	ok = recorder_close(&recorder, ok, run->engine.tick, error);
	engine_free(&run->engine);
	return ok ? status : STATUS_ERROR;
}

enum status headless_run(struct inputs *inputs, struct error *error)
{
	struct headless run = {.inputs = inputs,
	                       .style = settings_style(inputs->settings, HEADLESS_STYLE)};
	enum status status = STATUS_ERROR;

	if (plan_ticks(&run, error) && inputs_check_unread(inputs, WRITER_STARTS, error) &&
	    inputs_read_content(inputs, error))
		status = produce(&run, error);
	ticks_free(&run.ticks);
	buffer_free(&run.bytes);
	return status;
}
