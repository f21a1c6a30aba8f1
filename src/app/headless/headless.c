#include "app/headless/headless.h"

#include "app/headless/run.h"
#include "app/inline/banner.h"
#include "term/signals.h"

#define WRITER_STARTS 0.1 /* a pipe that is silent for longer was only inherited */

static bool read_content(struct headless *run, struct error *error)
{
	const struct option_value *values = run->inputs->settings->values;
	struct banner banner = {.fd = -1};

	run->cols = values[OPT_SIZE].cols;
	run->rows = values[OPT_SIZE].rows;
	if (!values[OPT_INLINE].on)
		return inputs_read_content(run->inputs, error);
	bool ok = banner_read(&banner, run->inputs, run->cols, run->rows, error);

	run->cols = banner.cols;
	run->rows = max_int(banner.rows, 1);
	banner_free(&banner);
	return ok;
}

static bool open_output(struct headless *run, const char *path, const struct file_kind *kind,
                        struct error *error)
{
	if (!outfile_open(&run->out, path, kind, error))
		return false;
	if (outfile_same_target(&run->out, &run->recorder.out)) {
		error_set(error, "--record and --%s name the same file",
		          settings_given(run->inputs->settings, OPT_EXPORT) ? "export" : "compare");
		return outfile_close(&run->out, false, error);
	}
	/* So that a signal cannot come between making a file and giving it its name. */
	if (run->out.temporary != NULL || run->recorder.out.temporary != NULL)
		signals_catch_fatal();
	return true;
}

bool headless_begin(struct headless *run, const char *path, const struct file_kind *kind,
                    struct error *error)
{
	struct inputs *inputs = run->inputs;

	if (!inputs_check_unread(inputs, WRITER_STARTS, error) || !read_content(run, error) ||
	    !recorder_open(&run->recorder, inputs->settings, error))
		return false;
	if (!open_output(run, path, kind, error))
		return recorder_close(&run->recorder, false, 0, error);
	engine_init(&run->engine, inputs, &run->recorder, run->cols, run->rows,
	            settings_seed(inputs->settings));
	return true;
}

enum status headless_end(struct headless *run, enum status status, struct error *error)
{
	bool ok = status != STATUS_ERROR && inputs_check_unread(run->inputs, 0, error);

	ok = outfile_close(&run->out, ok, error);
	ok = recorder_close(&run->recorder, ok, run->engine.tick, error);
	engine_free(&run->engine);
	buffer_free(&run->bytes);
	return ok ? status : STATUS_ERROR;
}

const struct frame *headless_frame(struct headless *run, int64_t tick)
{
	for (; signals_fatal() == 0 && !run->recorder.failed; engine_step(&run->engine)) {
		if (run->engine.tick >= tick) {
			run->frame = engine_frame(&run->engine, &run->style);
			return &run->frame;
		}
	}
	return NULL;
}

enum status headless_run(struct inputs *inputs, struct error *error)
{
	struct headless run = {.inputs = inputs,
	                       .style = settings_style(inputs->settings, HEADLESS_STYLE)};

	return settings_given(inputs->settings, OPT_EXPORT) ? headless_export(&run, error)
	                                                    : headless_snapshots(&run, error);
}
