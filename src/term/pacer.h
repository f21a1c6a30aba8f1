/*
 * Decides when a picture may go out, so that it is never stale.
 *
 * SSH buffers megabytes, so a write says nothing of the link. Instead a picture ends with a query,
 * and the terminal's reply shows that all before it has arrived. The time that the link spent on it
 * gives the rate, and the bytes in flight are held to what that carries in a round trip and a
 * little more. Times are in seconds, on any clock.
 */
#ifndef MOTES_TERM_PACER_H
#define MOTES_TERM_PACER_H

#include <stdbool.h>
#include <stddef.h>

enum { PACER_MAX_FLIGHTS = 64 };

/* In bytes a second, for a remote link that cannot be measured. */
#define PACER_MODEST_RATE 12000.0
#define PACER_FRUGAL_RATE 64000.0

struct pacer_setup {
	double cap; /* in bytes a second, from the user or a multiplexer; 0 for none */
	bool remote;
	bool passive;   /* it may not ask */
	bool is_frugal; /* nobody is watching, so it keeps to the frugal rate */
};

struct pacer {
	struct pacer_setup setup;
	double started;
	bool answers; /* the terminal has replied at least once */
	double shortest_trip;
	double carried, busy; /* of late: bytes, and the time that the link spent on them */
	double replied_at, probed_at;
	double in_flight;
	double roll_call_at;    /* when the next may go */
	double debt, repaid_at; /* bytes sent ahead of the rate */

	/* The bytes between two queries. */
	struct flight {
		double began_at, sent_at; /* its first picture, and its last */
		double bytes, last_bytes;
	} flights[PACER_MAX_FLIGHTS], unasked;
	size_t first_flight, flight_count;
};

/* Unless passive, send a query at once: ahead of the first picture it times an empty link. */
void pacer_init(struct pacer *pacer, struct pacer_setup setup, double now);

/* What the link is taken to carry, in bytes a second; INFINITY if there is no known limit. */
double pacer_rate(const struct pacer *pacer, double now);
bool pacer_has_room(struct pacer *pacer, double now);

/* Call these before and after a picture. Each returns whether a query should go there. */
bool pacer_probe(struct pacer *pacer, double now);
bool pacer_send(struct pacer *pacer, size_t bytes, double now);

/* The oldest query has been answered; or it never will be. */
void pacer_acknowledge(struct pacer *pacer, double now);
void pacer_write_off(struct pacer *pacer);

/*
 * A reply can be lost, to another reader of the terminal. When one is long overdue, this asks for
 * a roll call: a query of another kind, whose reply shows that none is still on its way.
 */
bool pacer_wants_roll_call(struct pacer *pacer, double now);

#endif
