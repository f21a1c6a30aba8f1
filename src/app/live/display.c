#include "app/live/display.h"

#include "base/limits.h"

void display_start(struct display *display, struct session *session, double fps, double bandwidth,
                   double now)
{
	struct pacer_setup setup = {.bandwidth = bandwidth,
	                            .remote = session->caps.remote,
	                            .multiplexer = session->caps.multiplexer,
	                            .passive = session->passive};

	display_free(display);
	*display = (struct display){.session = session, .fps = fps, .epoch = now, .stale = true};
	encoder_init(&display->encoder, session->caps.screen);
	pacer_init(&display->pacer, setup, now);
	if (!setup.passive)
		session_ask(session, QUERY_STATUS);
	session_flush(session);
}

void display_free(struct display *display)
{
	encoder_free(&display->encoder);
	buffer_free(&display->update);
}

static void wait_for_slot(struct display *display, double now, double rate)
{
	display->next_update = display->epoch + (floor((now - display->epoch) * rate) + 1) / rate;
}

size_t display_budget(struct display *display, double now)
{
	if (!display->stale || now < display->next_update)
		return 0;
	/* --fps limits whole frames. One that is held up or in pieces goes on as soon as it can. */
	wait_for_slot(display, now, greater(display->fps, TICKS_PER_SECOND));
	if (pacer_wants_roll_call(&display->pacer, now))
		session_ask(display->session, QUERY_IDENTITY);
	return display->session->queue.length > 0 ? 0 : pacer_budget(&display->pacer, now);
}

void display_show(struct display *display, const struct grid *frame, size_t budget, double now)
{
	struct session *session = display->session;
	const struct cap_pair *synchronized = &session->caps.synchronized;

	display->update.length = 0;
	int rows = encoder_update(&display->encoder, frame, budget, &display->update);

	display->stale = rows < frame->rows;
	display->rows_sent += rows;
	if (display->rows_sent >= frame->rows) {
		display->rows_sent = 0;
		wait_for_slot(display, now, display->fps);
	}
	if (display->update.length == 0)
		return;
	buffer_add_text(&session->queue, synchronized->on);
	buffer_add(&session->queue, display->update.data, display->update.length);
	buffer_add_text(&session->queue, synchronized->off);
	if (pacer_send(&display->pacer, session->queue.length, now))
		session_ask(session, QUERY_STATUS);
}
