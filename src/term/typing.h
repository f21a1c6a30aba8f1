/*
 * Follows keys that were dropped, to tell when the line or paste that they belong to is over. The
 * end of a command is another command, so a shell must get a line whole or not at all.
 */
#ifndef MOTES_TERM_TYPING_H
#define MOTES_TERM_TYPING_H

#include "term/parser.h"

/* All zeros is nothing under way. Safe in a signal handler. */
struct typing {
	bool pasting;  /* between the marks of a bracketed paste */
	bool is_brisk; /* a shorter pause ends a line */
	double last_key_at;
	double ends_at; /* unless more comes */
};

/* Takes every key. One that was put to use starts no line, but may continue one. */
void typing_add(struct typing *typing, const struct token *key, bool used, double now);

static inline bool typing_is_paste(const struct typing *typing, double now)
{
	return typing->pasting && now < typing->ends_at;
}

#endif
