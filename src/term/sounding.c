#include "term/sounding.h"

#include <stdio.h>
#include <string.h>

#include "base/clock.h"
#include "base/random.h"
#include "term/pacer.h"

#define TIMEOUT 1.5
#define FRESH_TIME 0.5        /* an older answer says nothing of the focus now */
#define CHECK_INTERVAL 5.0    /* between looks at tmux's socket */
#define INQUIRY_INTERVAL 60.0 /* a client that joins another leaves no trace there */
#define NOISE 0.002
/* What a multiplexer makes of our bytes is only estimated, and nothing tells us of a backlog. */
#define OUR_SHARE 0.75

enum { BARE_QUERIES = 2, PADS = 20, PAD_BYTES = 200 };

static void ask_multiplexer(struct sounding *sounding, double now)
{
	sounding->attached_at = multiplexer_attached_at();
	sounding->checked_at = sounding->inquired_at = now;
	multiplexer_ask(sounding->session->caps.multiplexer, &sounding->inquiry);
}

void sounding_start(struct sounding *sounding, struct session *session, bool measures, double now)
{
	*sounding = (struct sounding){
		.session = session, .shortest_trip = INFINITY, .means_to_measure = measures};
	if (session->caps.multiplexer != NO_MULTIPLEXER)
		ask_multiplexer(sounding, now);
}

void sounding_end(struct sounding *sounding)
{
	command_end(&sounding->inquiry);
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

static void take_answer(struct sounding *sounding, double now)
{
	struct session *session = sounding->session;
	struct far_end far = multiplexer_read(session->caps.multiplexer, sounding->inquiry.answer);
	bool is_first = sounding->means_to_measure;

	sounding->means_to_measure = false;
	if (!far.has_focus || now - sounding->inquired_at > FRESH_TIME)
		is_first = sounding->is_under_way = false;
	/* A tmux that gives no answer has not changed its client. */
	if (far.place == FAR_UNKNOWN && sounding->far.place != FAR_UNKNOWN)
		return;
	if (strcmp(far.device, sounding->far.device) != 0) {
		sounding->rate = 0;
		sounding->is_under_way = false;
	}
	sounding->far = far;
	if (far.place == FAR_REMOTE)
		session->replies.is_local = false;
	if (is_first && far.place != FAR_LOCAL) {
		sounding->is_under_way = true;
		sounding->stepped_at = now;
	}
}

/* Another terminal may have attached, over another link. */
static void watch_clients(struct sounding *sounding, double now)
{
	if (sounding->session->caps.multiplexer != MULTIPLEXER_TMUX ||
	    now - sounding->checked_at < CHECK_INTERVAL)
		return;
	sounding->checked_at = now;
	if (multiplexer_attached_at() != sounding->attached_at ||
	    now - sounding->inquired_at > INQUIRY_INTERVAL)
		ask_multiplexer(sounding, now);
}

void sounding_advance(struct sounding *sounding, double now)
{
	if (command_has_answered(&sounding->inquiry))
		take_answer(sounding, now);
	if (!sounding->is_under_way) {
		watch_clients(sounding, now);
	} else if (now - sounding->stepped_at > TIMEOUT) {
		/* If the padding is what is slow, it is at least this slow. */
		if (sounding->replies == BARE_QUERIES && sounding->asked_at > 0)
			sounding_take_reply(sounding, now);
		sounding->is_under_way = false;
	} else if (sounding->asked_at == 0 && sounding->session->replies.count == 0) {
		/* Only now, as the multiplexer's own replies look the same. */
		if (sounding->replies < BARE_QUERIES)
			ask_multiplexer(sounding,
			                now); /* of the focus, in time for the next query */
		sounding->stepped_at = clock_now();
		sounding->is_under_way = ask(sounding, sounding->stepped_at);
	}
}

void sounding_take_reply(struct sounding *sounding, double now)
{
	double trip = now - sounding->asked_at;

	if (!sounding->is_under_way)
		return;
	sounding->asked_at = 0;
	sounding->stepped_at = now;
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
