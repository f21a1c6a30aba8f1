#include "support/wire.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "base/maths.h"

enum { PACKET_BYTES = 256 };

void wire_send(struct wire *wire, const char *bytes, size_t length, double now)
{
	buffer_add(&wire->bytes, bytes, length);
	while (length > 0) {
		size_t part = length < PACKET_BYTES ? length : PACKET_BYTES;

		wire->busy_until = greater(wire->busy_until, now) + (double)part / wire->rate;
		wire->packets = xgrow(wire->packets, &wire->capacity, wire->count + 1,
		                      sizeof *wire->packets);
		wire->packets[wire->count++] =
			(struct packet){part, now, wire->busy_until + wire->delay};
		length -= part;
	}
}

double wire_receive(struct wire *wire, struct buffer *out, double now)
{
	double sent_at = 0;

	for (; wire_next(wire) <= now; wire->first++) {
		const struct packet *packet = &wire->packets[wire->first];

		buffer_add(out, wire->bytes.data + wire->taken, packet->length);
		wire->taken += packet->length;
		sent_at = packet->sent_at;
	}
	if (wire->first == wire->count)
		wire->first = wire->count = wire->taken = wire->bytes.length = 0;
	return sent_at;
}

double wire_next(const struct wire *wire)
{
	return wire->first < wire->count ? wire->packets[wire->first].arrives_at : INFINITY;
}

void wire_stall(struct wire *wire, double until)
{
	wire->busy_until = until;
	for (size_t i = wire->first; i < wire->count; i++) {
		wire->busy_until += (double)wire->packets[i].length / wire->rate;
		wire->packets[i].arrives_at = wire->busy_until + wire->delay;
	}
}

size_t wire_backlog(const struct wire *wire)
{
	return wire->bytes.length - wire->taken;
}

void wire_free(struct wire *wire)
{
	buffer_free(&wire->bytes);
	free(wire->packets);
}
