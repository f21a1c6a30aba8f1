/* Shows frames on the terminal, as often as --fps and the link allow. Frames are never queued. */
#ifndef MOTES_APP_LIVE_DISPLAY_H
#define MOTES_APP_LIVE_DISPLAY_H

#include "output/stream.h"
#include "settings/settings.h"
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
	bool is_unattended;
	bool has_begun; /* a picture has gone out */
	bool stale;     /* the screen is not known to show the latest state */
};

/* Call each time the session is entered. The display must be all zeros the first time. */
void display_start(struct display *display, struct session *session,
                   const struct settings *settings, double now);
void display_free(struct display *display);

/* Sends all of the next picture, whatever the screen is thought to show. */
void display_repaint(struct display *display);

/* Takes any token but a key or a mouse report. Returns whether it changed the terminal's style. */
bool display_take_reply(struct display *display, const struct token *reply, double now);

/* Whether a picture is wanted, and may go. */
bool display_is_ready(struct display *display, double now);
void display_show(struct display *display, const struct frame *frame, double now);

#endif
