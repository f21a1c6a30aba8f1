#include "term/replies.h"

#define LATEST_REPLY 5.0

/* Shorter, as there may be nobody there; and with no link in between, much shorter. */
#define LATEST_FIRST_REPLY 4.0
#define LATEST_LOCAL_REPLY 0.9

static double first_patience(const struct replies *replies)
{
	return replies->is_local ? LATEST_LOCAL_REPLY : LATEST_FIRST_REPLY;
}

static enum query query_for(const struct replies *replies, enum purpose purpose)
{
	if (purpose == FOR_PACING)
		return replies->ignores_status ? QUERY_IDENTITY : QUERY_STATUS;
	/* More terminals answer for their identity, and fewer of those can have been lost. */
	bool ignores_identity = replies->answers[QUERY_STATUS] && !replies->answers[QUERY_IDENTITY];

	return purpose == FOR_SOUNDING || (purpose == FOR_FENCE && ignores_identity)
	               ? QUERY_STATUS
	               : QUERY_IDENTITY;
}

static struct owed *owed_at(struct replies *replies, size_t place)
{
	return &replies->owed[(replies->first + place) % MOST_OWED];
}

const char *replies_ask(struct replies *replies, enum purpose purpose, double now)
{
	enum query query = query_for(replies, purpose);

	if (replies->first_asked_at == 0)
		replies->first_asked_at = now;
	if (purpose == FOR_SOUNDING)
		replies->sounding_due = now + first_patience(replies);
	else if (replies->count < MOST_OWED)
		*owed_at(replies, replies->count++) =
			(struct owed){(uint8_t)query, purpose == FOR_PACING};
	return query == QUERY_STATUS ? "\033[5n" : "\033[c";
}

/* The place of the oldest query of a kind; `count` if none is owed. */
static size_t find_owed(struct replies *replies, enum query query)
{
	size_t place = 0;

	while (place < replies->count && owed_at(replies, place)->query != query)
		place++;
	return place;
}

void replies_take(struct replies *replies, struct token *token)
{
	int col;
	int row;

	/* Emacs term answers a status query with a cursor report. */
	if (token_is_cursor_report(token, &col, &row) &&
	    find_owed(replies, QUERY_STATUS) < replies->count)
		token->type = TOKEN_ACKNOWLEDGE;
	token->paces = false;
	token->paces_lost = 0;
	if (token->type != TOKEN_ACKNOWLEDGE && token->type != TOKEN_IDENTITY)
		return;
	enum query query = token->type == TOKEN_IDENTITY ? QUERY_IDENTITY : QUERY_STATUS;
	size_t place = find_owed(replies, query);

	if (place == replies->count) {
		if (query == QUERY_STATUS && replies->sounding_due > 0) {
			token->type = TOKEN_SOUNDING;
			replies->sounding_due = 0;
		}
		return;
	}
	/* Those before it were lost or ignored. */
	for (size_t i = 0; i < place; i++)
		token->paces_lost += owed_at(replies, i)->paces;
	token->paces = owed_at(replies, place)->paces;
	replies->answers[query] = true;
	replies->ignores_status =
		!replies->answers[QUERY_STATUS] && (replies->ignores_status || place > 0);
	replies->first += place + 1;
	replies->count -= place + 1;
}

double replies_due(const struct replies *replies, double waiting_since)
{
	if (replies->count == 0)
		return replies->sounding_due;
	return replies_heard(replies) ? waiting_since + LATEST_REPLY
	                              : replies->first_asked_at + first_patience(replies);
}
