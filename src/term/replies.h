/* Counts the replies that the terminal owes us. They come in the order of the queries. */
#ifndef MOTES_TERM_REPLIES_H
#define MOTES_TERM_REPLIES_H

#include "term/parser.h"

enum query { QUERY_STATUS, QUERY_IDENTITY, QUERY_KINDS };

/* All zeros has asked nothing. Safe in a signal handler. */
struct replies {
	int owed[QUERY_KINDS];
	bool answers[QUERY_KINDS];
	enum query last_asked;
	double first_asked_at;
};

/* Counts a query, and returns its bytes. */
const char *replies_ask(struct replies *replies, enum query query, double now);

/* Counts a token if it is a reply, and corrects the type of one that looked like a key. */
void replies_take(struct replies *replies, struct token *token);

/* The query whose reply will best show that all others have come. */
enum query replies_fence(const struct replies *replies);

/* Until when to wait for the reply to the last query; 0 if it has come. */
double replies_due(const struct replies *replies, double waiting_since);

static inline bool replies_heard(const struct replies *replies)
{
	return replies->answers[QUERY_STATUS] || replies->answers[QUERY_IDENTITY];
}

#endif
