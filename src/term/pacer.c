#include "term/pacer.h"

#include "base/maths.h"

#define QUEUE_TIME 0.05     /* how long bytes should wait at the slowest point of the link */
#define ASK_INTERVAL 0.1    /* a link with room to spare is asked no more often */
#define ANSWER_TIMEOUT 0.5  /* a local terminal that takes longer is not going to answer */
#define BURST_TIME 0.1      /* of credit under a cap */
#define FIRST_PICTURE 65536 /* goes out whole to a local terminal, before any answer */
#define FIRST_WINDOW 2048
#define SMALLEST_WINDOW 384
#define LARGEST_WINDOW (512 * 1024)

/* The cap in bytes a second, or 0 for none. */
static double cap_at(const struct pacer *pacer, double now)
{
	const struct pacer_setup *setup = &pacer->setup;

	if (setup->bandwidth > 0)
		return setup->bandwidth;
	if (setup->remote)
		return setup->multiplexer || !pacer->answers ? PACER_MODEST_RATE : 0;
	/* Not every slow link says that it is remote. */
	return !pacer->answers && !setup->passive && now - pacer->started < ANSWER_TIMEOUT
	               ? PACER_MODEST_RATE
	               : 0;
}

void pacer_init(struct pacer *pacer, struct pacer_setup setup, double now)
{
	*pacer = (struct pacer){.setup = setup,
	                        .started = now,
	                        .window = FIRST_WINDOW,
	                        .shortest_trip = INFINITY,
	                        .credited_at = now};
	pacer->credit = setup.remote || setup.bandwidth > 0 ? cap_at(pacer, now) * BURST_TIME
	                                                    : FIRST_PICTURE;
}

/* Waits for room for a fair piece: tiny updates waste their bytes on pens and moves. */
static double room_under_cap(struct pacer *pacer, double now)
{
	double cap = cap_at(pacer, now);
	double most = cap * BURST_TIME;

	if (cap == 0)
		return INFINITY;
	if (pacer->credit < most)
		pacer->credit = lesser(pacer->credit + cap * (now - pacer->credited_at), most);
	pacer->credited_at = now;
	return pacer->credit >= lesser(pacer->last_size, most * 0.8) ? pacer->credit : 0;
}

static double room_in_window(const struct pacer *pacer)
{
	double room = pacer->window - pacer->in_flight;

	if (!pacer->answers)
		return INFINITY;
	if (pacer->flight_count == 0) /* no reply is coming to make room */
		return greater(room, SMALLEST_WINDOW);
	if (pacer->flight_count == PACER_MAX_FLIGHTS ||
	    room < lesser(pacer->last_size, pacer->window / 4))
		return 0;
	return room;
}

size_t pacer_budget(struct pacer *pacer, double now)
{
	double room = lesser(room_under_cap(pacer, now), room_in_window(pacer));

	return (size_t)clamp(room, 0, 1e9);
}

static bool should_ask(const struct pacer *pacer, double now)
{
	if (pacer->setup.passive || pacer->flight_count == PACER_MAX_FLIGHTS)
		return false;
	if (!pacer->answers)
		return pacer->flight_count == 0; /* one unanswered query is enough */
	/* Each reply wakes us, so they are not asked for while they would change nothing. */
	return pacer->in_flight >= pacer->window / 4 || now - pacer->last_asked >= ASK_INTERVAL;
}

bool pacer_send(struct pacer *pacer, size_t bytes, double now)
{
	bool was_first_picture =
		pacer->credit > cap_at(pacer, now) * BURST_TIME && pacer->flight_count > 0;

	pacer->last_size = (double)bytes;
	pacer->in_flight += (double)bytes;
	pacer->unasked += (double)bytes;
	pacer->credit = was_first_picture ? 0 : pacer->credit - (double)bytes;
	if (!should_ask(pacer, now))
		return false;
	pacer->flights[(pacer->first_flight + pacer->flight_count++) % PACER_MAX_FLIGHTS] =
		(struct flight){now, pacer->unasked, pacer->in_flight - pacer->unasked};
	pacer->unasked = 0;
	pacer->last_asked = now;
	return true;
}

static void resize_window(struct pacer *pacer, const struct flight *flight, double trip)
{
	double carried = flight->ahead + flight->bytes;
	double queued = trip - pacer->shortest_trip;
	double fitting = carried * (pacer->shortest_trip + QUEUE_TIME) / trip;

	/* A quick trip may only mean that we had little to send, so it never shrinks the window. */
	if (queued > QUEUE_TIME)
		pacer->window = lesser(pacer->window, fitting);
	else
		pacer->window =
			greater(pacer->window,
		                queued < QUEUE_TIME / 4 ? greater(fitting, 2 * carried) : fitting);
	pacer->window = clamp(pacer->window, SMALLEST_WINDOW, LARGEST_WINDOW);
}

void pacer_acknowledge(struct pacer *pacer, double now)
{
	if (pacer->flight_count == 0)
		return;
	const struct flight *flight = &pacer->flights[pacer->first_flight];
	double trip = greater(now - flight->sent_at, 1e-6);

	/* So little cannot have queued: if it was slow, the route has grown longer. */
	if (trip < pacer->shortest_trip)
		pacer->shortest_trip = trip;
	else if (pacer->window == SMALLEST_WINDOW &&
	         flight->ahead + flight->bytes < 4 * SMALLEST_WINDOW)
		pacer->shortest_trip += lesser(trip - pacer->shortest_trip, 1) / 4;
	resize_window(pacer, flight, trip);
	pacer->answers = true;
	pacer->in_flight -= flight->bytes;
	pacer->first_flight = (pacer->first_flight + 1) % PACER_MAX_FLIGHTS;
	pacer->flight_count--;
}
