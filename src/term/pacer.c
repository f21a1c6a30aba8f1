#include "term/pacer.h"

#include "base/maths.h"

#define QUEUE_TIME 0.03  /* the longest that a picture should wait for the one before */
#define ASK_INTERVAL 0.1 /* a link with room to spare is asked no more often */
#define ASK_SHARE 0.008  /* bytes that keep the link busy for this long are always asked about */
#define PROBE_INTERVAL 2.0
#define ANSWER_TIMEOUT 0.5 /* a local terminal that takes longer is not going to answer */
#define MOST_CREDIT 0.02   /* in seconds of the rate: a little over the time between frames */
#define HEADROOM 1.1       /* over the measured rate, so that a link that can carry more shows it */
#define MEMORY 0.5         /* of that rate */
#define NOISE 0.002        /* in the time of any reply */
#define LATE 0.15          /* past its time, a reply stops more pictures */
#define OVERDUE 1.0        /* past the shortest trip */
#define LOWEST_RATE 500.0
#define FEW_BYTES 256 /* tell nothing of the rate, unless they are slow */

/* Not every slow link says that it is remote: it may be far away, or slow to answer at all. */
static bool may_be_slow(const struct pacer *pacer, double now)
{
	if (pacer->setup.remote)
		return true;
	if (pacer->answers)
		return pacer->shortest_trip > QUEUE_TIME;
	return pacer->in_flight > 0 && !pacer->setup.passive &&
	       now - pacer->started < ANSWER_TIMEOUT;
}

static double cap_of(const struct pacer_setup *setup)
{
	return lesser(setup->cap > 0 ? setup->cap : INFINITY,
	              setup->is_frugal ? PACER_FRUGAL_RATE : INFINITY);
}

static double measured_rate(const struct pacer *pacer)
{
	return greater(pacer->carried / pacer->busy, LOWEST_RATE);
}

double pacer_rate(const struct pacer *pacer, double now)
{
	const struct pacer_setup *setup = &pacer->setup;
	double cap = cap_of(setup);

	if (pacer->busy > 0)
		return lesser(measured_rate(pacer), cap);
	return setup->cap == 0 && may_be_slow(pacer, now) ? PACER_MODEST_RATE : cap;
}

static void add_flight(struct pacer *pacer, struct flight flight)
{
	pacer->flights[(pacer->first_flight + pacer->flight_count++) % PACER_MAX_FLIGHTS] = flight;
}

void pacer_init(struct pacer *pacer, struct pacer_setup setup, double now)
{
	*pacer = (struct pacer){
		.setup = setup, .started = now, .shortest_trip = INFINITY, .probed_at = now};
	if (!setup.passive)
		add_flight(pacer, (struct flight){.sent_at = now});
}

static bool has_room_in_flight(const struct pacer *pacer, double rate, double now)
{
	const struct flight *oldest = &pacer->flights[pacer->first_flight];
	double due = greater(oldest->sent_at + pacer->shortest_trip, pacer->replied_at) +
	             oldest->bytes / rate;
	/* What the link has passed of the oldest, though no reply says so yet. */
	double passed = clamp(oldest->bytes - (due - now) * rate, 0, oldest->bytes);

	if (!pacer->answers || pacer->flight_count == 0)
		return true;
	return pacer->flight_count < PACER_MAX_FLIGHTS && now < due + LATE &&
	       (rate == INFINITY ||
	        pacer->in_flight - passed <= rate * (pacer->shortest_trip + QUEUE_TIME));
}

bool pacer_has_room(struct pacer *pacer, double now)
{
	double rate = pacer_rate(pacer, now);
	double pace = pacer->busy > 0 ? lesser(HEADROOM * rate, cap_of(&pacer->setup)) : rate;
	/* What may be in flight depends on the link alone. A cap is kept by the debt. */
	double link_rate = pacer->busy > 0 ? measured_rate(pacer) : rate;

	pacer->debt = rate == INFINITY ? 0
	                               : greater(pacer->debt - pace * (now - pacer->repaid_at),
	                                         -pace * MOST_CREDIT);
	pacer->repaid_at = now;
	return pacer->debt <= 0 && has_room_in_flight(pacer, link_rate, now);
}

/* Only an empty link can tell a route that has grown longer from one that has grown slower. */
bool pacer_probe(struct pacer *pacer, double now)
{
	if (pacer->setup.passive || pacer->flight_count > 0 ||
	    (pacer->answers &&
	     (pacer->unasked.bytes > 0 || now - pacer->probed_at < PROBE_INTERVAL)))
		return false;
	pacer->probed_at = now;
	add_flight(pacer, (struct flight){.sent_at = now});
	return true;
}

/* Each reply wakes us, so they are not asked for while they would change nothing. */
static bool should_ask(const struct pacer *pacer, double now)
{
	const struct flight *unasked = &pacer->unasked;

	if (pacer->setup.passive || pacer->flight_count >= (pacer->answers ? PACER_MAX_FLIGHTS : 2))
		return false;
	return pacer->busy == 0 || now - unasked->began_at >= ASK_INTERVAL ||
	       unasked->bytes >= ASK_SHARE * pacer->carried / pacer->busy;
}

bool pacer_send(struct pacer *pacer, size_t bytes, double now)
{
	struct flight *unasked = &pacer->unasked;

	*unasked = (struct flight){unasked->bytes > 0 ? unasked->began_at : now, now,
	                           unasked->bytes + (double)bytes, (double)bytes};
	pacer->in_flight += (double)bytes;
	pacer->debt += (double)bytes;
	if (!should_ask(pacer, now))
		return false;
	add_flight(pacer, *unasked);
	unasked->bytes = 0;
	return true;
}

/* The link began on bytes when they were sent, or when it was done with those before. */
static double time_spent(const struct pacer *pacer, double sent_at, double now)
{
	double spent = now - greater(sent_at + pacer->shortest_trip, pacer->replied_at);

	return greater(spent - NOISE, spent > 0 ? spent / 8 : 0) + 1e-5;
}

static void measure_rate(struct pacer *pacer, const struct flight *flight, double now)
{
	double for_all = time_spent(pacer, flight->began_at, now);
	double for_last = time_spent(pacer, flight->sent_at, now);
	/* The link may have been idle between its pictures, so the faster reading is the truer. */
	bool was_idle = flight->last_bytes / for_last > flight->bytes / for_all;
	double bytes = was_idle ? flight->last_bytes : flight->bytes;
	double spent = was_idle ? for_last : for_all;
	double kept = MEMORY / (MEMORY + now - pacer->replied_at);

	if (bytes < FEW_BYTES && spent < QUEUE_TIME)
		return;
	pacer->carried = pacer->carried * kept + bytes;
	pacer->busy = pacer->busy * kept + lesser(spent, 4 * MEMORY);
}

void pacer_acknowledge(struct pacer *pacer, double now)
{
	const struct flight *flight = &pacer->flights[pacer->first_flight];
	double trip = now - flight->sent_at;

	if (pacer->flight_count == 0)
		return;
	if (flight->bytes == 0 && trip > pacer->shortest_trip)
		pacer->shortest_trip += lesser(trip - pacer->shortest_trip, 0.5) / 2;
	pacer->shortest_trip = lesser(pacer->shortest_trip, trip);
	if (flight->bytes > 0)
		measure_rate(pacer, flight, now);
	pacer->answers = true;
	pacer->replied_at = now;
	pacer_write_off(pacer);
}

void pacer_write_off(struct pacer *pacer)
{
	if (pacer->flight_count == 0)
		return;
	pacer->in_flight -= pacer->flights[pacer->first_flight].bytes;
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
