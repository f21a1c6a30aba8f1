#include "term/pacer.h"

#include "base/maths.h"

#define QUEUE_TIME 0.06    /* how long an update should take to pass the link's slowest point */
#define ASK_INTERVAL 0.1   /* a link with room to spare is asked no more often */
#define ANSWER_TIMEOUT 0.5 /* a local terminal that takes longer is not going to answer */
#define BURST_TIME 0.035   /* the most credit, in seconds of the rate */
#define HEADROOM 1.15      /* over the measured rate, so that a link that can carry more shows it */
#define OVERDUE 1.0        /* past the shortest trip */
#define FIRST_PICTURE 65536 /* goes out whole to a local terminal, before any answer */
#define FIRST_WINDOW 2048
#define SMALLEST_WINDOW 384
#define LARGEST_WINDOW (512 * 1024)

/* An update waits for room for its whole self or for this much: tiny ones waste their bytes. */
#define FAIR_PART_OF_BURST 0.7
#define FAIR_PART_OF_WINDOW 0.125

/* In bytes a second; INFINITY for none. */
static double cap_at(const struct pacer *pacer, double now)
{
	const struct pacer_setup *setup = &pacer->setup;

	if (setup->bandwidth > 0)
		return setup->bandwidth;
	if (setup->remote)
		return setup->multiplexer || !pacer->answers ? PACER_MODEST_RATE : INFINITY;
	/* Not every slow link says that it is remote. */
	if (!pacer->answers && !setup->passive && now - pacer->started < ANSWER_TIMEOUT)
		return PACER_MODEST_RATE;
	return INFINITY;
}

/* A window sent as one lump would leave the link idle while we wait, so it is spread out. */
static double rate_at(const struct pacer *pacer, double now)
{
	double measured = pacer->answers
	                          ? HEADROOM * pacer->window / (pacer->shortest_trip + QUEUE_TIME)
	                          : INFINITY;

	return lesser(measured, cap_at(pacer, now));
}

static void add_flight(struct pacer *pacer, double now)
{
	pacer->flights[(pacer->first_flight + pacer->flight_count++) % PACER_MAX_FLIGHTS] =
		(struct flight){now, pacer->unasked, pacer->in_flight - pacer->unasked};
	pacer->unasked = 0;
	pacer->last_asked = now;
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
	if (!setup.passive)
		add_flight(pacer, now);
}

static double room_at_rate(struct pacer *pacer, double now)
{
	double rate = rate_at(pacer, now);
	double most = rate * BURST_TIME;

	if (rate == INFINITY)
		return INFINITY;
	if (pacer->credit < most)
		pacer->credit = lesser(pacer->credit + rate * (now - pacer->credited_at), most);
	pacer->credited_at = now;
	return pacer->credit >= lesser(pacer->last_size, most * FAIR_PART_OF_BURST) ? pacer->credit
	                                                                            : 0;
}

static double room_in_window(const struct pacer *pacer)
{
	double room = pacer->window - pacer->in_flight;

	if (!pacer->answers)
		return INFINITY;
	if (pacer->flight_count == 0) /* no reply is coming to make room */
		return greater(room, SMALLEST_WINDOW);
	if (pacer->flight_count == PACER_MAX_FLIGHTS || pacer->roll_call_at > 0 ||
	    room < lesser(pacer->last_size, pacer->window * FAIR_PART_OF_WINDOW))
		return 0;
	return room;
}

size_t pacer_budget(struct pacer *pacer, double now)
{
	double room = lesser(room_at_rate(pacer, now), room_in_window(pacer));

	return (size_t)clamp(room, 0, 1e9);
}

static bool should_ask(const struct pacer *pacer, double now)
{
	if (!pacer->answers || pacer->flight_count == PACER_MAX_FLIGHTS)
		return false;
	/* Each reply wakes us, so they are not asked for while they would change nothing. */
	return pacer->in_flight >= pacer->window / 4 || now - pacer->last_asked >= ASK_INTERVAL;
}

bool pacer_send(struct pacer *pacer, size_t bytes, double now)
{
	double rate = rate_at(pacer, now);

	pacer->last_size = (double)bytes;
	pacer->in_flight += (double)bytes;
	pacer->unasked += (double)bytes;
	/* What the first picture leaves of its allowance lapses. */
	pacer->credit =
		rate == INFINITY ? 0 : lesser(pacer->credit - (double)bytes, rate * BURST_TIME);
	if (!should_ask(pacer, now))
		return false;
	add_flight(pacer, now);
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
	if (pacer->window == SMALLEST_WINDOW && flight->ahead + flight->bytes < FIRST_WINDOW)
		pacer->shortest_trip += clamp(trip - pacer->shortest_trip, 0, 1) / 4;
	pacer->shortest_trip = lesser(pacer->shortest_trip, trip);
	resize_window(pacer, flight, trip);
	pacer->answers = true;
	pacer->in_flight -= flight->bytes;
	pacer->first_flight = (pacer->first_flight + 1) % PACER_MAX_FLIGHTS;
	if (--pacer->flight_count == 0)
		pacer->roll_call_at = 0;
}

bool pacer_wants_roll_call(struct pacer *pacer, double now)
{
	double waited = now - pacer->flights[pacer->first_flight].sent_at;

	if (pacer->flight_count == 0 || waited < pacer->shortest_trip + OVERDUE ||
	    now < pacer->roll_call_at)
		return false;
	pacer->roll_call_at = now + waited; /* ever more rarely, on a link that has stalled */
	return true;
}

void pacer_roll_called(struct pacer *pacer)
{
	if (pacer->roll_call_at == 0)
		return;
	pacer->roll_call_at = pacer->in_flight = pacer->unasked = 0;
	pacer->flight_count = 0;
}
