#include "app/display.h"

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
	/* A query ahead of the first picture measures the round trip of an empty link. */
	if (pacer_send(&display->pacer, session->queue.length, now))
		session_ask(session);
}

void display_free(struct display *display)
{
	encoder_free(&display->encoder);
	buffer_free(&display->update);
}

size_t display_budget(struct display *display, double now)
{
	if (!display->stale || now < display->next_frame)
		return 0;
	display->next_frame =
		display->epoch + (floor((now - display->epoch) * display->fps) + 1) / display->fps;
	return display->session->queue.length > 0 ? 0 : pacer_budget(&display->pacer, now);
}

void display_show(struct display *display, const struct grid *frame, size_t budget, double now)
{
	struct session *session = display->session;
	const struct cap_pair *synchronized = &session->caps.synchronized;

	display->update.length = 0;
	display->stale = !encoder_update(&display->encoder, frame, budget, &display->update);
	if (display->update.length == 0)
		return;
	buffer_add_text(&session->queue, synchronized->on);
	buffer_add(&session->queue, display->update.data, display->update.length);
	buffer_add_text(&session->queue, synchronized->off);
	if (pacer_send(&display->pacer, session->queue.length, now))
		session_ask(session);
}
