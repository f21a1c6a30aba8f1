/* Frames as an asciicast, version 2. */
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "base/limits.h"
#include "output/export.h"
#include "output/stream.h"

struct cast {
	struct stream stream;
	double rate;
	double busy_until; /* when a link of that rate would have passed all so far, in seconds */
	int64_t last_tick;
	struct buffer held; /* the latest event, which must close the cast if it is the last */
	int64_t held_tick;
	struct buffer fresh;
};

static void *open_cast(const struct export_setup *setup, struct error *error)
{
	struct cast *cast = xcalloc(1, sizeof *cast);

	(void)error;
	stream_init(&cast->stream, SCREEN_CAPS_XTERM, setup->fps, setup->is_exact);
	cast->rate = setup->rate;
	cast->last_tick = setup->last_tick;
	return cast;
}

static void open_event(struct buffer *out, int64_t tick, char kind)
{
	buffer_printf(out, "[%" PRId64 ".%06" PRId64 ", \"%c\", ", tick / TICKS_PER_SECOND,
	              tick % TICKS_PER_SECOND * 1000000 / TICKS_PER_SECOND, kind);
}

static void add_held(struct cast *cast, struct buffer *out)
{
	json_t *text = json_stringn_nocheck(cast->held.data, cast->held.length);
	size_t most = 6 * cast->held.length + 2;

	if (text == NULL)
		error_fatal("out of memory: try a smaller size");
	open_event(out, cast->held_tick, 'o');
	char *end = buffer_reserve(out, most);

	out->length += json_dumpb(text, end, most, JSON_ENCODE_ANY);
	buffer_add_text(out, "]\n");
	json_decref(text);
	cast->held.length = 0;
}

/* The last picture stays on show, so it is never skipped; and with no limit, it is exact. */
static void encode(struct cast *cast, const struct frame *frame, int64_t tick, bool is_last)
{
	double now = (double)tick / TICKS_PER_SECOND;

	cast->fresh.length = 0;
	if (is_last && cast->rate == INFINITY)
		encoder_update(&cast->stream.encoder, frame->exact, NO_BUDGET, &cast->fresh);
	else if (is_last || now >= cast->busy_until)
		stream_add(&cast->stream, frame, cast->rate, now, &cast->fresh);
	cast->busy_until = greater(cast->busy_until, now - 1 / cast->stream.fps) +
	                   (double)cast->fresh.length / cast->rate;
}

static int64_t when_free(const struct cast *cast, int64_t tick)
{
	return max_int((int)tick, ceil_int(cast->busy_until * TICKS_PER_SECOND));
}

static void add_frame(void *state, const struct frame *frame, int64_t tick, struct buffer *out)
{
	struct cast *cast = state;
	const struct grid *shown = &cast->stream.encoder.screen.shown;
	const struct grid *exact = frame->exact;
	bool first = shown->cells == NULL;
	bool resized = shown->cols != exact->cols || shown->rows != exact->rows;
	bool is_last = tick == cast->last_tick;

	if (is_last)
		tick = when_free(cast, tick);
	encode(cast, frame, tick, is_last);
	if (cast->fresh.length == 0)
		return;
	if (first) {
		buffer_printf(out,
		              "{\"version\": 2, \"width\": %d, \"height\": %d, "
		              "\"env\": {\"TERM\": \"xterm-256color\"}}\n",
		              exact->cols, exact->rows);
		buffer_add_text(&cast->held, "\033[?25l");
	} else {
		add_held(cast, out);
	}
	if (resized && !first) {
		open_event(out, tick, 'r');
		buffer_printf(out, "\"%dx%d\"]\n", exact->cols, exact->rows);
	}
	buffer_add(&cast->held, cast->fresh.data, cast->fresh.length);
	cast->held_tick = tick;
}

static void finish(void *state, int64_t tick, struct buffer *out)
{
	struct cast *cast = state;

	/* It lasts until its last picture would have arrived. */
	tick = when_free(cast, tick);
	if (cast->held_tick < tick)
		add_held(cast, out);
	cast->held_tick = tick;
	/* The player's terminal gets its pen and cursor back. */
	buffer_printf(&cast->held, "\033[m\033[%dH\033[?25h",
	              cast->stream.encoder.screen.shown.rows);
	add_held(cast, out);
	stream_free(&cast->stream);
	buffer_free(&cast->held);
	buffer_free(&cast->fresh);
	free(cast);
}

static bool is_header(const char *line)
{
	json_t *header = json_loads(line, 0, NULL);
	bool is_cast = json_is_integer(json_object_get(header, "version")) &&
	               (json_object_get(header, "width") != NULL ||
	                json_object_get(header, "term") != NULL);

	json_decref(header);
	return is_cast;
}

const struct exporter cast_exporter = {
	.kind = {"an asciicast", is_header},
	.usual_fps = TICKS_PER_SECOND,
	.most_fps = TICKS_PER_SECOND,
	.open = open_cast,
	.add_frame = add_frame,
	.finish = finish,
};
