#include "app/live/display.h"

#include "base/limits.h"

void display_start(struct display *display, struct session *session,
                   const struct settings *settings, double now)
{
	const struct caps *caps = &session->caps;
	const struct option_value *values = settings->values;
	double bandwidth = option_number_or(&values[OPT_BANDWIDTH], 0);

	display_free(display);
	*display =
		(struct display){.session = session,
	                         .bandwidth = bandwidth,
	                         .is_unattended = values[OPT_SCREENSAVER].on || session->is_guest,
	                         .epoch = now,
	                         .stale = true};
	stream_init(&display->stream, caps->screen, values[OPT_FPS].number, values[OPT_EXACT].on);
	session_flush(session);
	pacer_init(
		&display->pacer,
		(struct pacer_setup){.cap = bandwidth,
	                             .remote = caps->remote && caps->multiplexer == NO_MULTIPLEXER,
	                             .passive = session->passive},
		now);
	/* A guest may be ended at any time, and a sounding's reply would then reach the shell. */
	sounding_start(&display->sounding, session,
	               bandwidth == 0 && !session->passive && !session->is_guest, now);
}

void display_free(struct display *display)
{
	sounding_end(&display->sounding);
	stream_free(&display->stream);
	buffer_free(&display->update);
}

void display_repaint(struct display *display)
{
	encoder_forget(&display->stream.encoder);
	display->stale = true;
}

bool display_take_reply(struct display *display, const struct token *reply, double now)
{
	struct session *session = display->session;
	struct screen *screen = &display->stream.encoder.screen;
	bool restyles = caps_learn(&session->caps, reply);

	for (int i = 0; i < reply->paces_lost; i++)
		pacer_write_off(&display->pacer);
	if (reply->paces)
		pacer_acknowledge(&display->pacer, now);
	if (reply->type == TOKEN_SOUNDING)
		sounding_take_reply(&display->sounding, now);
	if (reply->type == TOKEN_IDENTITY && session_ask_further(session, reply))
		screen->pen = 0;
	screen->caps = session->caps.screen;
	if (display->sounding.is_under_way && display->has_begun)
		sounding_advance(&display->sounding, now);
	return restyles;
}

static void wait_for_slot(struct display *display, double now, double rate)
{
	display->next_update = display->epoch + (floor((now - display->epoch) * rate) + 1) / rate;
}

bool display_is_ready(struct display *display, double now)
{
	if (!display->stale || now < display->next_update)
		return false;
	/* --fps limits whole frames. One that is held up or in pieces goes on as soon as it can. */
	wait_for_slot(display, now, greater(display->stream.fps, TICKS_PER_SECOND));
	if (display->has_begun)
		sounding_advance(&display->sounding, now);
	if (display->has_begun && display->sounding.is_under_way)
		return false;
	if (display->bandwidth == 0) {
		display->pacer.setup.cap = sounding_cap(&display->sounding);
		display->pacer.setup.is_frugal =
			display->is_unattended &&
			far_end_is_remote(display->sounding.far, display->session->caps.remote);
	}
	if (pacer_wants_roll_call(&display->pacer, now))
		session_ask(display->session, FOR_ROLL_CALL);
	return display->session->queue.length == 0 && pacer_has_room(&display->pacer, now);
}

void display_show(struct display *display, const struct frame *frame, double now)
{
	struct session *session = display->session;
	const struct cap_pair *synchronized = &session->caps.synchronized;

	display->update.length = 0;
	stream_add(&display->stream, frame, pacer_rate(&display->pacer, now), now,
	           &display->update);
	display->has_begun = true;
	display->stale = !display->stream.is_exact;
	if (!display->stream.is_torn)
		wait_for_slot(display, now, display->stream.fps);
	if (display->update.length == 0)
		return;
	if (pacer_probe(&display->pacer, now))
		session_ask(session, FOR_PACING);
	buffer_add_text(&session->queue, synchronized->on);
	buffer_add(&session->queue, display->update.data, display->update.length);
	buffer_add_text(&session->queue, synchronized->off);
	if (pacer_send(&display->pacer, session->queue.length + stream_surcharge(&display->stream),
	               now))
		session_ask(session, FOR_PACING);
}
