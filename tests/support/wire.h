/* One direction of a network link, with a rate and a delay, on any clock. */
#ifndef MOTES_TESTS_SUPPORT_WIRE_H
#define MOTES_TESTS_SUPPORT_WIRE_H

#include "base/buffer.h"

struct wire {
	double rate;  /* bytes a second */
	double delay; /* one way */
	double busy_until;
	struct buffer bytes;
	struct packet {
		size_t length;
		double sent_at, arrives_at;
	} * packets;
	size_t first, count, capacity;
	size_t taken; /* of the bytes */
};

void wire_send(struct wire *wire, const char *bytes, size_t length, double now);

/* Adds to `out` what has arrived, and returns when the last of it was sent; 0 if nothing has. */
double wire_receive(struct wire *wire, struct buffer *out, double now);

/* When the next packet arrives; INFINITY if there is none. */
double wire_next(const struct wire *wire);

/* Holds back everything that is on it, or is put on it, until then. */
void wire_stall(struct wire *wire, double until);
size_t wire_backlog(const struct wire *wire);
void wire_free(struct wire *wire);

#endif
