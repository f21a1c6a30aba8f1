/* Shows frames on the terminal, as often as --fps and the link allow. Frames are never queued. */
#ifndef MOTES_APP_LIVE_DISPLAY_H
#define MOTES_APP_LIVE_DISPLAY_H

#include "output/stream.h"
#include "term/pacer.h"
#include "term/sounding.h"

struct display {
	struct session *session;
	struct stream stream;
	struct pacer pacer;
	struct sounding sounding;
	struct buffer update;
	double bandwidth; /* the user's cap; 0 for none */
	double epoch;     /* frames fall on a grid of times from this one */
	double next_update;
	bool has_begun; /* a picture has gone out */
	bool stale;     /* the screen is not known to show the latest state */
};

/* Call each time the session is entered. The display must be all zeros the first time. */
void display_start(struct display *display, struct session *session, double fps, double bandwidth,
                   double now);
void display_free(struct display *display);

/* Sends all of the next picture, whatever the screen is thought to show. */
void display_repaint(struct display *display);

/* Takes any token but a key or a mouse report. Returns whether it changed the terminal's style. */
bool display_take_reply(struct display *display, const struct token *reply, double now);

/* Whether a picture is wanted, and may go. */
bool display_is_ready(struct display *display, double now);
void display_show(struct display *display, struct frame_pair frames, double now);

static inline int display_coarseness(const struct display *display)
{
	return display->stream.governor.coarseness;
}

#endif
