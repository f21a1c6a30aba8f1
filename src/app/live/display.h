/* Shows frames on the terminal, as often as --fps and the link allow. Frames are never queued. */
#ifndef MOTES_APP_LIVE_DISPLAY_H
#define MOTES_APP_LIVE_DISPLAY_H

#include "output/encoder.h"
#include "term/pacer.h"
#include "term/session.h"

struct display {
	struct session *session;
	struct encoder encoder;
	struct pacer pacer;
	struct buffer update;
	double fps;
	double epoch; /* frames fall on a grid of times from this one */
	double next_update;
	int rows_sent; /* of a frame that is going out in pieces */
	bool stale;    /* the screen is not known to show the latest state */
};

/* Call each time the session is entered. The display must be all zeros the first time. */
void display_start(struct display *display, struct session *session, double fps, double bandwidth,
                   double now);
void display_free(struct display *display);

/* How many bytes a frame may take now; 0 if none is wanted, or none may go. */
size_t display_budget(struct display *display, double now);
void display_show(struct display *display, const struct grid *frame, size_t budget, double now);

#endif
