/* --export. */
#include <inttypes.h>
#include <unistd.h>

#include "app/headless/run.h"
#include "base/clock.h"
#include "output/export.h"

#define USUAL_SECONDS 10
#define BANNER_STAYS 1.5 /* seconds, at the end of a loop */
#define PROGRESS_DELAY 0.5
#define PROGRESS_INTERVAL 0.1

struct export
{
	const struct exporter *exporter;
	void *state;
	double speed;
	int64_t last_tick; /* of the film, which has TICKS_PER_SECOND whatever the speed */
	int64_t last_step; /* the tick of the engine that it shows then */
	double fps;        /* 0 for the last frame only */
	double reports_at;
	bool has_reported;
};

static int64_t last_step_of(const struct inputs *inputs)
{
	const struct option_value *duration = &inputs->settings->values[OPT_DURATION];
	int64_t last = (int64_t)(option_number_or(duration, USUAL_SECONDS) *
	                                 settings_tick_rate(inputs->settings) +
	                         0.5);
	int64_t end = script_end(&inputs->script);

	return last > end || (duration->text == NULL && inputs->script.quits) ? end : last;
}

/* A script may resize the frames, and a picture has one size: the last, or else the largest. */
static struct export_setup setup_for(const struct headless *run, const struct export *export)
{
	const struct script *script = &run->inputs->script;
	const struct option_value *values = run->inputs->settings->values;
	struct export_setup setup = {
		.cols = run->cols,
		.rows = run->rows,
		.frames = (int64_t)((double)export->last_tick * export->fps / TICKS_PER_SECOND) + 1,
		.last_tick = export->last_tick,
		.fps = export->fps,
		.font = values[OPT_FONT].text,
		.backdrop = run->style.backdrop,
		.foreground = run->style.foreground,
		.rate = option_number_or(&values[OPT_BANDWIDTH], INFINITY),
		.is_exact = values[OPT_EXACT].on};

	for (size_t i = 0; i < script->count && script->cues[i].tick <= export->last_step; i++) {
		const struct event *event = &script->cues[i].event;

		if (event->type == EVENT_RESIZE) {
			setup.cols = max_int((int)event->col, export->fps > 0 ? setup.cols : 0);
			setup.rows = max_int((int)event->row, export->fps > 0 ? setup.rows : 0);
		}
	}
	return setup;
}

static void report(struct export *export, int64_t tick)
{
	if (clock_now() < export->reports_at)
		return;
	fprintf(stderr, "\rmotes: exporting, %3" PRId64 "%%",
	        100 * (tick + 1) / (export->last_tick + 1));
	export->reports_at = clock_now() + PROGRESS_INTERVAL;
	export->has_reported = true;
}

static int64_t tick_of(const struct export *export, int64_t number)
{
	return export->fps > 0 ? min_int(ceil_int((double)number * TICKS_PER_SECOND / export->fps),
	                                 (int)export->last_tick)
	                       : export->last_tick;
}

static bool add_frames(struct headless *run, struct export *export, struct error *error)
{
	for (int64_t number = 0, shown = -1; shown < export->last_tick; number++) {
		int64_t tick = tick_of(export, number);
		/*
		 * In a loop each frame lasts a while, so the last comes early, in place of the one
		 * before.
		 */
		bool is_last = export->exporter->loops &&
		               tick_of(export, number + 1) + 1 >= export->last_tick;

		shown = is_last ? export->last_tick : tick;
		const struct frame *frame = headless_frame(
			run, shown == export->last_tick ? export->last_step
							: (int64_t)((double)shown * export->speed));

		if (frame == NULL)
			return false;
		export->exporter->add_frame(export->state, frame, tick, &run->bytes);
		if (!outfile_write(&run->out, &run->bytes, error))
			return false;
		report(export, tick);
	}
	return true;
}

static bool write_export(struct headless *run, struct export *export, struct error *error)
{
	const struct settings *settings = run->inputs->settings;
	const struct exporter *exporter = export->exporter;
	bool is_usual = !settings_given(settings, OPT_FPS) && !settings->values[OPT_SCREENSAVER].on;
	bool lingers = settings->values[OPT_INLINE].on && exporter->loops;

	export->fps = lesser(is_usual ? exporter->usual_fps : settings->values[OPT_FPS].number,
	                     exporter->most_fps);
	export->reports_at = isatty(STDERR_FILENO) ? clock_now() + PROGRESS_DELAY : INFINITY;
	struct export_setup setup = setup_for(run, export);

	export->state = exporter->open(&setup, error);
	if (export->state == NULL)
		return false;
	bool ok = add_frames(run, export, error);

	if (export->has_reported)
		fprintf(stderr, "\r%24s\r", "");
	exporter->finish(export->state,
	                 export->last_tick +
	                         (lingers ? round_int(BANNER_STAYS * TICKS_PER_SECOND) : 0),
	                 &run->bytes);
	return ok && outfile_write(&run->out, &run->bytes, error);
}

enum status headless_export(struct headless *run, struct error *error)
{
	const char *path = run->inputs->settings->values[OPT_EXPORT].text;
	struct export export = {.exporter = exporter_for(path, error),
	                        .speed = run->inputs->settings->values[OPT_SPEED].number,
	                        .last_step = last_step_of(run->inputs)};

	export.last_tick = (int64_t)((double)export.last_step / export.speed + 0.5);
	if (export.last_tick > MAX_HEADLESS_TICK || export.last_step > MAX_HEADLESS_TICK) {
		error_set(error,
		          "the export is over the limit of 24 hours; give a shorter --duration");
		return STATUS_ERROR;
	}
	if (export.exporter == NULL)
		return STATUS_ERROR;
	if (export.exporter->is_picture)
		run->style = settings_take_picture_style(run->inputs->settings);
	if (!headless_begin(run, path, &export.exporter->kind, error))
		return STATUS_ERROR;
	return headless_end(run, write_export(run, &export, error) ? STATUS_DONE : STATUS_ERROR,
	                    error);
}
