/* Counts the replies that the terminal owes us. They come in the order of the queries. */
#ifndef MOTES_TERM_REPLIES_H
#define MOTES_TERM_REPLIES_H

#include "term/parser.h"

enum query { QUERY_STATUS, QUERY_IDENTITY, QUERY_KINDS };

enum purpose {
	FOR_PACING,
	FOR_ROLL_CALL, /* to show which of those have been lost */
	FOR_FENCE,     /* to show that all replies before it have come */
	FOR_SOUNDING,  /* of the terminal beyond a multiplexer, so its reply keeps no order */
};

enum { MOST_OWED = 128 };

/* All zeros has asked nothing. Safe in a signal handler. */
struct replies {
	struct owed {
		uint8_t query;
		bool paces;
	} owed[MOST_OWED];
	size_t first, count;
	bool answers[QUERY_KINDS];
	bool ignores_status; /* as st does */
	bool is_local;       /* as far as is known */
	double first_asked_at;
	double sounding_due; /* 0 if none is owed */
};

/* Counts a query, and returns its bytes. */
const char *replies_ask(struct replies *replies, enum purpose purpose, double now);

/* If a token is a reply, counts it, corrects its type, and notes in it what it settles. */
void replies_take(struct replies *replies, struct token *token);

/* Until when to wait for the replies that are owed; 0 if all have come. */
double replies_due(const struct replies *replies, double waiting_since);

static inline bool replies_heard(const struct replies *replies)
{
	return replies->answers[QUERY_STATUS] || replies->answers[QUERY_IDENTITY];
}

#endif
