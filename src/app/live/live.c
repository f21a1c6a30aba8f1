#include "app/live/live.h"

#include <signal.h>
#include <unistd.h>

#include "app/live/controls.h"
#include "app/live/overlay.h"
#include "base/clock.h"
#include "base/wait.h"
#include "output/flashes.h"
#include "term/signals.h"
#include "term/tty.h"

#define HINT_TIME 3.0
#define MODES_INTERVAL 0.25   /* between looks at whether the text's writer has changed the modes */
#define WRITER_LINGERS 2.0    /* it may still do so this long after closing the pipe */
#define LAYOUT_SHARE 0.03     /* of the time, at most, goes on laying out new text */
#define LONGEST_CATCH_UP 0.05 /* of computing, so that input is heard even if we cannot keep up */
#define ESCAPE_TIMEOUT 0.1
#define SPLIT_ESCAPE_TIMEOUT 0.6 /* longer while a reply is owed, as the ESC may be its start */

enum { TOKENS_AT_ONCE = 1024 };
enum { WATCH_TERMINAL, WATCH_SIGNALS, WATCH_TEXT, WATCH_MULTIPLEXER, WATCH_COUNT };

struct live {
	struct inputs *inputs;
	struct session session;
	struct recorder recorder;
	struct engine engine;
	struct display display;
	struct flash_guard *guard;
	struct tempo tempo;
	struct controls controls;
	struct grid view; /* a frame with something laid over it */
	int cols, rows;   /* of the terminal */
	bool fixed_size;  /* a script's header sets the size of the simulation */
	bool text_grew, gives_hints;
	int signal_fd;
	/* Times on the clock; INFINITY for never. */
	double ends_at, hint_ends_at, wakes_at, last_input_at;
	double reflows_at, watches_modes_until;
};

/* For the handler of a crash. */
static struct live *running;

static void rescue(void)
{
	outfile_rescue(&running->recorder.out);
	session_abandon(&running->session);
}

static void follow_size(struct live *live)
{
	int cols = live->cols;
	int rows = live->rows;

	tty_size(live->session.fd, &live->cols, &live->rows);
	/* Even at the old size, since it may have been smaller in between. */
	display_repaint(&live->display);
	if (cols == live->cols && rows == live->rows)
		return;
	mouse_rest_reset(&live->controls.mouse, clock_now());
	if (!live->fixed_size)
		engine_apply(&live->engine, &(struct event){.type = EVENT_RESIZE,
		                                            .col = live->cols,
		                                            .row = live->rows});
}

static bool take_terminal(struct live *live)
{
	if (!session_enter(&live->session))
		return false;
	signals_take(SIGCONT);
	live->tempo.at = live->wakes_at = clock_now();
	display_start(&live->display, &live->session, live->inputs->settings, live->tempo.at);
	return true;
}

/* Returns false if the terminal cannot be had again. */
static bool heed_signals(struct live *live)
{
	bool by_key = live->controls.wants_suspend;
	bool suspends = signals_take(SIGTSTP) || by_key;
	bool was_stopped = signals_take(SIGCONT);

	if (was_stopped)
		session_lost(&live->session);
	if (suspends) {
		live->controls.wants_suspend = false;
		session_leave(&live->session);
		signals_stop(by_key);
	}
	if ((suspends || was_stopped) && !take_terminal(live))
		return false;
	if (signals_take(SIGWINCH) || suspends || was_stopped)
		follow_size(live);
	return true;
}

static void catch_up(struct live *live, double now)
{
	int64_t due = tempo_advance(&live->tempo, now, live->wakes_at);

	live->display.stale |= engine_keep_time(&live->engine);
	while (live->engine.tick < due && !live->engine.finished) {
		live->display.stale |= engine_keep_time(&live->engine);
		live->display.stale |= engine_step(&live->engine);
		if (live->engine.tick < due && clock_now() - now > LONGEST_CATCH_UP) {
			live->tempo.position -= (double)(due - live->engine.tick);
			break;
		}
	}
}

static double escape_deadline(const struct live *live)
{
	const struct session *session = &live->session;

	if (!parser_is_waiting(&session->parser, session->passive))
		return INFINITY;
	return live->last_input_at +
	       (replies_heard(&session->replies) &&
	                        replies_due(&session->replies, live->last_input_at) >
	                                live->last_input_at
	                ? SPLIT_ESCAPE_TIMEOUT
	                : ESCAPE_TIMEOUT);
}

static void heed_timers(struct live *live, double now)
{
	struct token token;

	if (now >= live->hint_ends_at) {
		live->hint_ends_at = INFINITY;
		live->display.stale = true;
	}
	if (now >= live->controls.readout_ends_at) {
		live->controls.readout_ends_at = INFINITY;
		live->display.stale = true;
	}
	if (live->text_grew && now >= live->reflows_at)
		live->display.stale = true;
	if (live->inputs->text.fd >= 0 && live->inputs->text.is_stream)
		live->watches_modes_until = now + WRITER_LINGERS;
	if (now < live->watches_modes_until && session_reclaim(&live->session))
		display_repaint(&live->display);
	if (now >= escape_deadline(live)) {
		parser_give_up(&live->session.parser, &token);
		controls_handle(&live->controls, &token);
	}
}

/* At most once a frame, however many lines came, and more rarely if it takes long. */
static void reflow(struct live *live)
{
	double start = clock_now();

	if (!live->text_grew || start < live->reflows_at)
		return;
	engine_reflow(&live->engine);
	live->text_grew = false;
	live->reflows_at = start + (clock_now() - start) / LAYOUT_SHARE;
}

static bool shows_hint(const struct live *live)
{
	/* One that stayed would hide the newest line of a text that is followed. */
	bool stays = engine_awaits_play(&live->engine) && !live->inputs->text.follows;

	return live->gives_hints && (live->hint_ends_at != INFINITY || stays);
}

static struct frame frame_in_view(struct live *live)
{
	const struct style *style = &live->controls.style;
	struct grid *view = &live->view;
	bool reading_out = live->controls.readout_ends_at != INFINITY;
	bool hinting = shows_hint(live);
	struct frame frame = engine_frame(&live->engine, style);

	if (!reading_out && !hinting && !live->controls.shows_help &&
	    frame.exact->cols == live->cols && frame.exact->rows == live->rows)
		return frame;
	grid_crop(view, frame.exact, live->cols, live->rows);
	if (live->controls.shows_help)
		overlay_help(view, style);
	else if (reading_out)
		overlay_readout(view, live->controls.readout, style);
	else if (hinting)
		overlay_hint(view, live->engine.scene->plan, live->engine.playlist.count > 1,
		             style);
	grid_mend(view);
	frame.exact = view;
	return frame;
}

static void show_picture(struct live *live)
{
	reflow(live);
	struct frame frame = frame_in_view(live);

	/* One that is held back stays stale, and is tried again at the next slot. */
	if (flash_guard_admits(live->guard, frame.exact, live->controls.style.backdrop,
	                       clock_now()))
		display_show(&live->display, &frame, clock_now());
}

static double next_wake(const struct live *live)
{
	int64_t rest = engine_rest(&live->engine);
	double change = rest == TICK_NEVER
	                        ? INFINITY
	                        : tempo_time_of(&live->tempo,
	                                        live->engine.tick + 1 + (rest > 0 ? rest : 0));
	/* At a low --fps it also wakes between frames, so that steps never pile up. */
	double slot = lesser(live->display.next_update, live->tempo.at + LONGEST_CATCH_UP);
	double frame = greater(live->display.stale ? 0 : change, slot);
	double wake = lesser(lesser(frame, escape_deadline(live)),
	                     lesser(live->ends_at, live->hint_ends_at));

	wake = lesser(wake, live->controls.readout_ends_at);
	if (live->inputs->keeps_real_time)
		wake = lesser(wake,
		              clock_now() +
		                      (double)(1001 - moment_now().milliseconds % 1000) / 1000);
	if (live->text_grew)
		wake = lesser(wake, greater(live->reflows_at, slot));
	if (live->tempo.at < live->watches_modes_until)
		wake = lesser(wake, live->tempo.at + MODES_INTERVAL);
	return wake;
}

static bool read_text(struct live *live, struct error *error)
{
	struct text *text = &live->inputs->text;
	bool ok = text_read(text, error);

	live->text_grew = live->text_grew || !text_fills_page(text);
	/* The writer is done, and may have scribbled on the screen through its standard error. */
	if (text->fd < 0)
		display_repaint(&live->display);
	return ok;
}

/* It stops at a key that gives the terminal back: what follows that is the shell's. */
static void read_input(struct live *live)
{
	const struct controls *controls = &live->controls;
	struct token token;

	for (int count = 0; count < TOKENS_AT_ONCE && !controls->wants_quit &&
	                    !controls->wants_suspend && session_read(&live->session, &token);
	     count++) {
		if (token.type == TOKEN_KEY || token.type == TOKEN_MOUSE)
			controls_handle(&live->controls, &token);
		else if (display_take_reply(&live->display, &token, clock_now()))
			controls_restyle(&live->controls);
	}
}

/* Sleeps until there is something to do, and takes the input that came. */
static bool sleep_and_listen(struct live *live, struct error *error)
{
	struct pollfd watched[WATCH_COUNT] = {
		[WATCH_TERMINAL] = {.fd = live->session.fd,
	                            .events = live->session.queue.length > 0 ? POLLIN | POLLOUT
	                                                                     : POLLIN},
		[WATCH_SIGNALS] = {.fd = live->signal_fd, .events = POLLIN},
		[WATCH_TEXT] = {.fd = live->inputs->text.fd, .events = POLLIN},
		[WATCH_MULTIPLEXER] = {.fd = command_fd(&live->display.sounding.inquiry),
	                               .events = POLLIN},
	};

	live->wakes_at = next_wake(live);
	wait_for(watched, WATCH_COUNT, live->wakes_at);
	double now = clock_now();

	/* First, so that input is stamped with the tick in which it came. */
	catch_up(live, now);
	if (watched[WATCH_SIGNALS].revents != 0)
		signals_clear_wakeup();
	if ((watched[WATCH_TERMINAL].revents & ~POLLOUT) != 0) {
		live->last_input_at = now;
		read_input(live);
	}
	if (watched[WATCH_MULTIPLEXER].revents != 0)
		sounding_advance(&live->display.sounding, now);
	heed_timers(live, now);
	return watched[WATCH_TEXT].revents == 0 || read_text(live, error);
}

static bool is_over(const struct live *live)
{
	return live->controls.wants_quit || live->engine.finished || live->recorder.failed ||
	       live->tempo.at >= live->ends_at || signals_fatal() != 0;
}

static bool play(struct live *live, struct error *error)
{
	while (!is_over(live) && !live->session.gone && heed_signals(live)) {
		if (display_is_ready(&live->display, live->tempo.at))
			show_picture(live);
		session_flush(&live->session);
		if (!sleep_and_listen(live, error))
			return false;
	}
	return is_over(live) || error_set(error, "the terminal has gone");
}

static void start(struct live *live)
{
	const struct settings *settings = live->inputs->settings;
	const struct option_value *values = settings->values;
	double now = live->tempo.at;

	tty_size(live->session.fd, &live->cols, &live->rows);
	live->fixed_size = settings->entries[OPT_SIZE].source == FROM_SCRIPT;
	engine_init(&live->engine, live->inputs, &live->recorder,
	            live->fixed_size ? values[OPT_SIZE].cols : live->cols,
	            live->fixed_size ? values[OPT_SIZE].rows : live->rows, settings_seed(settings));
	live->controls = (struct controls){.engine = &live->engine,
	                                   .display = &live->display,
	                                   .tempo = &live->tempo,
	                                   .readout_ends_at = INFINITY};
	live->guard = flash_guard_open();
	controls_restyle(&live->controls);
	mouse_rest_reset(&live->controls.mouse, now);
	live->session.typing.is_burst = values[OPT_SCREENSAVER].on;
	live->ends_at = now + option_number_or(&values[OPT_DURATION], INFINITY);
	live->gives_hints = !settings_given(settings, OPT_SCRIPT) && !values[OPT_SCREENSAVER].on;
	live->hint_ends_at = live->gives_hints ? now + HINT_TIME : INFINITY;
	live->watches_modes_until = live->inputs->text.is_stream ? now + WRITER_LINGERS : 0;
}

static bool run_on_terminal(struct live *live, struct error *error)
{
	if (!take_terminal(live)) {
		error_set(error, "cannot take the terminal; run motes in the foreground");
		return recorder_close(&live->recorder, false, 0, error);
	}
	start(live);
	bool ok = play(live, error);

	/* Whole however the run ended, and before the terminal, which may be slow to leave. */
	ok = recorder_close(&live->recorder, true, live->engine.tick, error) && ok;
	keyboard_free(&live->controls.keyboard);
	flash_guard_close(live->guard);
	display_free(&live->display);
	grid_free(&live->view);
	engine_free(&live->engine);
	return ok;
}

enum status live_run(struct inputs *inputs, bool is_guest, struct error *error)
{
	static struct live live;

	live = (struct live){.inputs = inputs,
	                     .session.fd = -1,
	                     .tempo.speed = inputs->settings->values[OPT_SPEED].number};
	running = &live;
	/* The text first: a missing file is a more useful thing to hear of than no terminal. */
	bool ok = (is_guest || inputs_read_content(inputs, error)) &&
	          session_open(&live.session, inputs->settings->values[OPT_PASSIVE].on, error);

	if (ok && is_guest)
		session_borrow(&live.session);
	if (ok) {
		live.signal_fd = signals_catch_all(rescue);
		error_on_fatal(rescue);
		ok = recorder_open(&live.recorder, inputs->settings, error) &&
		     run_on_terminal(&live, error);
	}
	session_close(&live.session);
	/* Only now, or a shell that it stops would prompt on a terminal that is still ours. */
	if (live.controls.job_signal != 0)
		kill(0, live.controls.job_signal);
	return ok ? STATUS_DONE : STATUS_ERROR;
}
