#include "term/replies.h"

#include <string.h>

#define LATEST_REPLY 5.0
#define LATEST_FIRST_REPLY 4.0 /* shorter, as there may be nobody there */

const char *replies_ask(struct replies *replies, enum query query, double now)
{
	if (replies->first_asked_at == 0)
		replies->first_asked_at = now;
	replies->owed[query]++;
	replies->last_asked = query;
	return query == QUERY_STATUS ? "\033[5n" : "\033[c";
}

/* Emacs term answers a status query with one. Otherwise it is F3 with a modifier. */
static bool is_cursor_report(const struct token *token)
{
	return token->type == TOKEN_KEY && strncmp(token->bytes, "\033[", 2) == 0 &&
	       token->bytes[token->length - 1] == 'R';
}

void replies_take(struct replies *replies, struct token *token)
{
	if (replies->owed[QUERY_STATUS] > 0 && is_cursor_report(token))
		token->type = TOKEN_ACKNOWLEDGE;
	if (token->type != TOKEN_ACKNOWLEDGE && token->type != TOKEN_IDENTITY)
		return;
	enum query query = token->type == TOKEN_IDENTITY ? QUERY_IDENTITY : QUERY_STATUS;

	if (replies->owed[query] == 0)
		return;
	replies->answers[query] = true;
	/* Any that are still owed after the very last were lost or ignored. */
	if (--replies->owed[query] == 0 && query == replies->last_asked)
		memset(replies->owed, 0, sizeof replies->owed);
}

enum query replies_fence(const struct replies *replies)
{
	/* More terminals answer for their identity, and fewer of those can have been lost. */
	bool ignores_identity = replies->answers[QUERY_STATUS] && !replies->answers[QUERY_IDENTITY];

	return ignores_identity ? QUERY_STATUS : QUERY_IDENTITY;
}

double replies_due(const struct replies *replies, double waiting_since)
{
	if (replies->owed[replies->last_asked] == 0)
		return 0;
	return replies_heard(replies) ? waiting_since + LATEST_REPLY
	                              : replies->first_asked_at + LATEST_FIRST_REPLY;
}
