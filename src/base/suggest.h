/* Finds the valid name nearest to a mistyped one. */
#ifndef MOTES_BASE_SUGGEST_H
#define MOTES_BASE_SUGGEST_H

#include "base/error.h"

enum { SUGGEST_MAX_NAME = 40 };

struct suggestion {
	const char *typed;
	const char *prefix;                 /* shown before both names */
	char nearest[SUGGEST_MAX_NAME + 1]; /* empty while nothing is close */
	int distance;
};

struct suggestion suggest_for(const char *typed);
void suggest_consider(struct suggestion *suggestion, const char *name);

/* "unknown KIND 'typed'", then the nearest name, or `advice` if none is close. Returns false. */
bool suggest_error(const struct suggestion *suggestion, const char *kind, const char *advice,
                   struct error *error);

#endif
