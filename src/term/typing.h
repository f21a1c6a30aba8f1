/*
 * Follows keys that were dropped, to tell when the line or paste that they belong to is over. The
 * end of a command is another command, so a shell must get a line whole or not at all.
 */
#ifndef MOTES_TERM_TYPING_H
#define MOTES_TERM_TYPING_H

#include "term/parser.h"

/* We do not ask for these marks, but a shell that starts us from its prompt has. */
#define PASTE_START "\033[200~"
#define PASTE_END "\033[201~"

#define REAL_PAUSE 1.0 /* longer than people stop between words */
#define NO_HAND 0.01   /* keys this close together are pasted */

/* All zeros is nothing under way. Safe in a signal handler. */
struct typing {
	bool pasting;  /* between the marks of a bracketed paste */
	bool is_burst; /* only a pause ends it, and not Enter */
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
