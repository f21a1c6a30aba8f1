/*
 * Measures the link behind a multiplexer, which answers the pacer's queries itself. A query passed
 * to the real terminal is timed alone, and then behind some padding.
 *
 * The reply goes to whichever pane has the focus. So this is done once, just after the start, and
 * only for as long as that is ours. Otherwise a remote link gets the modest rate.
 */
#ifndef MOTES_TERM_SOUNDING_H
#define MOTES_TERM_SOUNDING_H

#include "term/session.h"

struct sounding {
	struct session *session;
	struct far_end far;
	int replies;       /* so far */
	bool is_under_way; /* meanwhile, pictures would spoil it */
	double asked_at;   /* 0 while no query is out */
	double shortest_trip;
	double rate;       /* 0 if it is not known */
	double stepped_at; /* when the last query went, or its reply came */

	/* The multiplexer is asked of the far end by a process, which no picture waits for. */
	struct command inquiry;
	bool means_to_measure; /* once the first answer has come */
	double inquired_at, checked_at, attached_at;
};

void sounding_start(struct sounding *sounding, struct session *session, bool measures, double now);
void sounding_end(struct sounding *sounding);

/* Moves it on. Call it before each picture, and when the inquiry's descriptor is ready. */
void sounding_advance(struct sounding *sounding, double now);
void sounding_take_reply(struct sounding *sounding, double now);

/* The most bytes a second to send; 0 for no limit. */
double sounding_cap(const struct sounding *sounding);

#endif
