#include "term/sounding.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/random.h"
#include "term/pacer.h"

#define TIMEOUT 1.5
#define CHECK_INTERVAL 5.0 /* for another terminal having attached */
#define NOISE 0.002
/* A multiplexer puts what we send in its own words, which take up to half as many bytes again. */
#define OUR_SHARE 0.62

enum { BARE_QUERIES = 2, PADS = 20, PAD_BYTES = 200 };

void sounding_start(struct sounding *sounding, struct session *session, bool measures, double now)
{
	*sounding =
		(struct sounding){.session = session, .shortest_trip = INFINITY, .checked_at = now};
	if (session->caps.multiplexer == NO_MULTIPLEXER)
		return;
	sounding->far = multiplexer_ask(session->caps.multiplexer);
	sounding->is_under_way =
		measures && sounding->far.has_focus && sounding->far.place != FAR_LOCAL;
}

/* A command that no terminal has, with digits that compress no better than pictures do. */
static void make_pad(char *pad, struct random *random)
{
	int length = snprintf(pad, PAD_BYTES, "\033]9876;");

	while (length < PAD_BYTES - 1)
		pad[length++] = (char)('0' + random_below(random, 10));
	pad[length++] = '\a';
	pad[length] = '\0';
}

static bool ask(struct sounding *sounding, double now)
{
	struct session *session = sounding->session;
	struct random random = {1};
	char pads[PADS][PAD_BYTES + 1];
	const char *sequences[PADS + 1];
	size_t count = 0;

	for (; sounding->replies == BARE_QUERIES && count < PADS; count++) {
		make_pad(pads[count], &random);
		sequences[count] = pads[count];
	}
	sequences[count++] = replies_ask(&session->replies, FOR_SOUNDING, now);
	sounding->asked_at = now;
	if (multiplexer_pass(session->caps.multiplexer, &sounding->far, sequences, count,
	                     &session->queue))
		return true;
	session->replies.sounding_due = 0;
	return false;
}

static void check_far_end(struct sounding *sounding, double now)
{
	struct far_end far = multiplexer_ask(sounding->session->caps.multiplexer);

	sounding->checked_at = now;
	/* A tmux that is slow to answer has not changed its client. */
	if (far.place == FAR_UNKNOWN && sounding->far.place != FAR_UNKNOWN) {
		sounding->far.has_focus = false;
		return;
	}
	if (strcmp(far.device, sounding->far.device) != 0) {
		sounding->rate = 0;
		sounding->is_under_way = false;
	}
	sounding->far = far;
}

void sounding_advance(struct sounding *sounding, double now)
{
	const struct session *session = sounding->session;

	if (!sounding->is_under_way) {
		if (session->caps.multiplexer == MULTIPLEXER_TMUX &&
		    now - sounding->checked_at > CHECK_INTERVAL)
			check_far_end(sounding, now);
	} else if (now - greater(sounding->asked_at, sounding->checked_at) > TIMEOUT) {
		/* If the padding is what is slow, it is at least this slow. */
		if (sounding->replies == BARE_QUERIES && sounding->asked_at > 0)
			sounding_take_reply(sounding, now);
		sounding->is_under_way = false;
	} else if (sounding->asked_at == 0 && session->replies.count == 0) {
		/* Only now, as the multiplexer's own replies look the same. */
		check_far_end(sounding, now);
		sounding->is_under_way = sounding->is_under_way && sounding->far.has_focus &&
		                         ask(sounding, clock_now());
	}
}

void sounding_take_reply(struct sounding *sounding, double now)
{
	double trip = now - sounding->asked_at;

	if (!sounding->is_under_way)
		return;
	sounding->asked_at = 0;
	sounding->checked_at = now;
	/* One of the bare queries may have queued behind the first picture. */
	if (sounding->replies++ < BARE_QUERIES) {
		sounding->shortest_trip = lesser(sounding->shortest_trip, trip);
		return;
	}
	sounding->rate = PADS * PAD_BYTES / greater(trip - sounding->shortest_trip, NOISE);
	sounding->is_under_way = false;
}

double sounding_cap(const struct sounding *sounding)
{
	const struct caps *caps = &sounding->session->caps;
	bool is_remote = far_end_is_remote(sounding->far, caps->remote);

	if (caps->multiplexer == NO_MULTIPLEXER)
		return 0;
	if (sounding->rate > 0)
		return !is_remote && sounding->rate >= PADS * PAD_BYTES / NOISE
		               ? 0
		               : OUR_SHARE * sounding->rate;
	return is_remote ? PACER_MODEST_RATE : 0;
}
