/*
 * Decides how many bytes may go out now, so that the picture is never stale.
 *
 * SSH buffers megabytes, so a write says nothing of the link. Instead an update ends with a query,
 * and the terminal's reply shows that all before it has arrived. The bytes in flight are held to
 * what the link carries in a round trip and a little more. Times are in seconds, on any clock.
 */
#ifndef MOTES_TERM_PACER_H
#define MOTES_TERM_PACER_H

#include <stdbool.h>
#include <stddef.h>

enum { PACER_MAX_FLIGHTS = 64 };

/* In bytes a second, for a remote link that cannot be measured. */
#define PACER_MODEST_RATE 12000.0

struct pacer_setup {
	double bandwidth; /* the user's cap in bytes a second; 0 for none */
	bool remote;
	bool multiplexer;
	bool passive; /* it may not ask */
};

struct pacer {
	struct pacer_setup setup;
	double started;
	bool answers; /* the terminal has replied at least once */
	double window;
	double shortest_trip;
	double in_flight, unasked; /* bytes: all, and those after the last query */
	double last_asked, last_size;
	double roll_call_at;        /* when the next may go, while one is unanswered; otherwise 0 */
	double credit, credited_at; /* bytes that the rate allows */

	struct flight {
		double sent_at;
		double bytes;
		double ahead; /* in flight before it */
	} flights[PACER_MAX_FLIGHTS];
	size_t first_flight, flight_count;
};

/* Unless passive, send a query at once: ahead of the first picture it times an empty link. */
void pacer_init(struct pacer *pacer, struct pacer_setup setup, double now);

/* How many bytes may be sent now; 0 means wait. */
size_t pacer_budget(struct pacer *pacer, double now);

/* Accounts for bytes about to be sent, and returns whether a query should follow them. */
bool pacer_send(struct pacer *pacer, size_t bytes, double now);
void pacer_acknowledge(struct pacer *pacer, double now);

/*
 * A reply can be lost, to another reader of the terminal. When one is long overdue, this asks for
 * a roll call: a query of another kind, whose reply shows that none is still on its way.
 */
bool pacer_wants_roll_call(struct pacer *pacer, double now);
void pacer_roll_called(struct pacer *pacer);

#endif
