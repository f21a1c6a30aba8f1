#include "app/inline/inline.h"

#include <signal.h>
#include <unistd.h>

#include "app/engine.h"
#include "app/inline/banner.h"
#include "base/clock.h"
#include "base/outfile.h"
#include "base/wait.h"
#include "output/stream.h"
#include "term/caps.h"
#include "term/pacer.h"
#include "term/signals.h"
#include "term/tty.h"
#include "text/sniff.h"

#define WRAP_OFF "\033[?7l"
#define WRAP_ON "\033[?7h"
#define SHOW_CURSOR "\033[?25h"

struct show {
	struct banner banner;
	struct caps caps;
	struct tty_modes modes;
	struct engine engine;
	struct stream stream;
	struct pacer pacer;
	struct command inquiry; /* whether tmux's client is remote */
	struct buffer bytes;
	bool is_resized, is_stopped;
};

/* For the handler of a crash. */
static const struct tty_modes *saved_modes;

static void rescue(void)
{
	static const char plain[] = CANCEL_SEQUENCE "\033[m" WRAP_ON SHOW_CURSOR;

	tty_write(STDOUT_FILENO, plain, sizeof plain - 1);
	tty_restore(STDOUT_FILENO, saved_modes);
}

static void send_bytes(struct show *show)
{
	tty_write(STDOUT_FILENO, show->bytes.data, show->bytes.length);
	show->bytes.length = 0;
}

/* Scrolls if it must, and leaves the cursor at the top left of the box, which is then empty. */
static void make_room(struct show *show, int cols)
{
	struct buffer *out = &show->bytes;

	/*
	 * A line's worth of blanks wraps only if something was on the line already, which is so
	 * kept.
	 */
	buffer_printf(out, "%s%*s\r\033[K", show->caps.hidden_cursor.on,
	              show->caps.screen.corner_scrolls ? 0 : cols, "");
	for (int row = 1; row < show->banner.rows; row++)
		buffer_add_text(out, "\n\033[K");
	if (show->banner.rows > 1)
		buffer_printf(out, "\033[%dA", show->banner.rows - 1);
}

/* Between pictures the cursor waits at the top left, where a resize cannot take it from its row. */
static void show_picture(struct show *show, double now)
{
	struct frame frame = engine_frame(&show->engine, &show->banner.style);

	buffer_printf(&show->bytes, "%s" WRAP_OFF, show->caps.synchronized.on);
	stream_add(&show->stream, &frame, pacer_rate(&show->pacer, now), now, &show->bytes);
	screen_park(&show->stream.encoder.screen, &show->bytes);
	buffer_printf(&show->bytes, WRAP_ON "%s", show->caps.synchronized.off);
	pacer_send(&show->pacer, show->bytes.length + stream_surcharge(&show->stream), now);
	send_bytes(show);
}

static void play(struct show *show, const struct settings *settings, int signal_fd)
{
	double start = clock_now();
	double fps = lesser(settings->values[OPT_FPS].number, TICKS_PER_SECOND);
	double tick_rate = settings_tick_rate(settings);
	int64_t span = settings_span(settings);

	while (signals_fatal() == 0) {
		double now = clock_now();
		int64_t due = (int64_t)((now - start) * tick_rate) + 1;

		show->is_resized = signals_take(SIGWINCH) || signals_take(SIGCONT);
		show->is_stopped = signals_take(SIGTSTP);
		if (due >= span || show->is_resized || show->is_stopped)
			return;
		while (show->engine.tick < due) {
			engine_keep_time(&show->engine);
			engine_step(&show->engine);
		}
		if (pacer_has_room(&show->pacer, now))
			show_picture(show, now);
		if (command_has_answered(&show->inquiry))
			show->pacer.setup.remote = far_end_is_remote(
				multiplexer_read(MULTIPLEXER_TMUX, show->inquiry.answer),
				show->caps.remote);
		wait_for(&(struct pollfd){.fd = signal_fd, .events = POLLIN}, 1,
		         start + lesser((floor((now - start) * fps) + 1) / fps,
		                        (double)span / tick_rate));
	}
}

/* Row by row: in tmux, erasing below from the top of the screen adds it all to the scrollback. */
static void clear_box(struct show *show)
{
	struct buffer *out = &show->bytes;

	buffer_add_text(out, "\r\033[K");
	if (show->banner.rows > 1 || show->is_resized)
		buffer_add_text(out, "\n\033[J\033[A");
}

static void animate(struct show *show, struct inputs *inputs, int cols)
{
	const struct option_value *values = inputs->settings->values;
	struct screen_caps caps = show->caps.screen;
	struct recorder no_recorder = {0};
	int signal_fd = signals_catch_all(rescue);

	saved_modes = &show->modes;
	error_on_fatal(rescue);
	tty_make_quiet(STDOUT_FILENO, &show->modes);
	caps.relative = true;
	caps.delete_lines = caps.corner_scrolls = false;
	stream_init(&show->stream, caps, values[OPT_FPS].number, values[OPT_EXACT].on);
	encoder_start_blank(&show->stream.encoder, show->banner.cols, show->banner.rows);
	pacer_init(&show->pacer,
	           (struct pacer_setup){.cap = option_number_or(&values[OPT_BANDWIDTH], 0),
	                                .remote = show->caps.remote,
	                                .passive = true},
	           clock_now());
	engine_init(&show->engine, inputs, &no_recorder, show->banner.cols, show->banner.rows,
	            settings_seed(inputs->settings));
	make_room(show, cols);
	if (show->caps.multiplexer == MULTIPLEXER_TMUX)
		multiplexer_ask(MULTIPLEXER_TMUX, &show->inquiry);
	play(show, inputs->settings, signal_fd);
	command_end(&show->inquiry);
	clear_box(show);
	banner_add(&show->banner, &show->bytes);
	buffer_add_text(&show->bytes, show->caps.hidden_cursor.off);
	send_bytes(show);
	tty_restore(STDOUT_FILENO, &show->modes);
	error_on_fatal(NULL);
	stream_free(&show->stream);
	engine_free(&show->engine);
	if (show->is_stopped)
		signals_stop(false);
}

/* As cat does, for a file or a pipe. A picture has no text to pass on. */
static bool copy_text(struct inputs *inputs, struct error *error)
{
	struct text *text = &inputs->text;
	struct outfile out;
	bool ok = outfile_open(&out, "-", NULL, error) && inputs_open_page(inputs, error);

	ok = ok && outfile_write(&out, &text->bytes, error); /* a message is there already */
	text_keep_verbatim(text);
	for (bool is_start = true; ok && text->fd >= 0; is_start = false) {
		wait_for(&(struct pollfd){.fd = text->fd, .events = POLLIN}, 1, INFINITY);
		ok = text_read(text, error);
		if (is_start && sniff_is_picture(&text->bytes))
			break;
		ok = ok && outfile_write(&out, &text->bytes, error);
	}
	return outfile_close(&out, ok, error);
}

enum status inline_run(struct inputs *inputs, struct error *error)
{
	struct show show = {.banner.fd = STDOUT_FILENO};
	int cols;
	int rows;

	if (!isatty(STDOUT_FILENO))
		return copy_text(inputs, error) ? STATUS_DONE : STATUS_ERROR;
	bool is_capable = caps_detect(&show.caps, STDOUT_FILENO, error);

	show.banner.is_plain = !is_capable;
	show.banner.style = is_capable ? settings_style(inputs->settings, show.caps.style)
	                               : (struct style){.glyphs = GLYPHS_ASCII};
	tty_size(STDOUT_FILENO, &cols, &rows);
	signals_catch_fatal(); /* so that what has been read is printed */
	if (!banner_read(&show.banner, inputs, cols, rows, error)) {
		banner_free(&show.banner);
		return STATUS_ERROR;
	}
	/* Only now: the text's writer may have had other modes while it ran. */
	if (is_capable && signals_fatal() == 0 && show.banner.rows > 0 &&
	    settings_span(inputs->settings) > 1 && !tty_in_background(STDOUT_FILENO) &&
	    tty_save(STDOUT_FILENO, &show.modes)) {
		animate(&show, inputs, cols);
	} else {
		banner_add(&show.banner, &show.bytes);
		send_bytes(&show);
	}
	banner_free(&show.banner);
	buffer_free(&show.bytes);
	return STATUS_DONE;
}
