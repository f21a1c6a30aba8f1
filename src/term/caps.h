/* What the terminal can do, from terminfo and the environment. */
#ifndef MOTES_TERM_CAPS_H
#define MOTES_TERM_CAPS_H

#include "base/error.h"
#include "fit/style.h"
#include "output/screen.h"
#include "term/multiplexer.h"
#include "term/parser.h"

enum { CAP_MAX_BYTES = 64 };

/* A mode, and how to leave it. Both are empty if the terminal lacks it. */
struct cap_pair {
	char on[CAP_MAX_BYTES], off[CAP_MAX_BYTES];
};

struct caps {
	struct screen_caps screen;
	struct style style; /* the best that it can show */
	int sure_colours;   /* without trusting a variable that names a terminal */
	bool is_hearsay;    /* the terminal has not said what it is, by TERM or a reply */
	struct cap_pair alternate_screen, hidden_cursor, synchronized;
	bool mouse;
	bool modern;     /* it ignores queries that it does not know */
	bool is_relayed; /* by a multiplexer, at this end of the link or the other */
	enum multiplexer
		multiplexer; /* at this end, where it answers for itself and not for the link */
	bool remote;
};

bool caps_detect(struct caps *caps, int fd, struct error *error);

/* Takes in what a reply tells of the terminal, and returns whether that changed the style. */
bool caps_learn(struct caps *caps, const struct token *reply);

/* Queries whose replies may tell more, for a terminal with this identity; or "". */
const char *caps_further_queries(const struct caps *caps, const struct token *identity);

#endif
