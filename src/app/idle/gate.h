/*
 * Sorts the terminal's input round a sleep. The command gets what the user means it to have, but no
 * key that was only meant to wake the screen, and no reply to a query of ours, however late.
 *
 * Replies come in the order of the queries. So a last query, the fence, goes out as the screen is
 * given back. What comes before its reply was sent before the user could see that screen.
 */
#ifndef MOTES_APP_IDLE_GATE_H
#define MOTES_APP_IDLE_GATE_H

#include "base/buffer.h"
#include "gfx/grid.h"
#include "term/waking.h"

#define ASK_CURSOR "\033[6n"
#define ASK_SIDE_MARGINS "\033[?69$p"

/* The effects never ask where the cursor is, so nothing can be taken for the reply to this. */
#define FENCE "\033[H" ASK_CURSOR

/* All zeros lets everything through. */
struct gate {
	enum {
		GATE_OPEN,
		GATE_SHUT,    /* nothing has come yet that wakes it */
		GATE_TAPPING, /* only waking keys have come, and are being dropped */
		GATE_HOLDING, /* one other key has, which counts only if another follows */
	} state;
	double opens_at;
	struct buffer held;    /* that key, or spaces that may be the start of a paste */
	struct buffer notices; /* kept for the end of the sleep */
	struct mouse_rest mouse;
	bool is_asleep;

	bool awaits_report;     /* to ASK_CURSOR */
	bool takes_replies;     /* they are the effects', up to the fence's */
	bool command_has_asked; /* a query of its own, since ours */
	bool is_overdue;
	double alive_since; /* the first input since a reply has been owed; 0 if there is none */

	struct parser parser;
	struct buffer sequence; /* all the bytes of the one under way */
	size_t spent;           /* of those, so many have been taken for a key already */
	double last_byte_at, last_key_at;

	/* The results. The owner takes them, and clears them. */
	struct buffer to_command, to_effects;
	bool was_touched; /* by the user */
	bool has_report, has_side_margins;
	struct cursor report;
};

void gate_free(struct gate *gate);
void gate_feed(struct gate *gate, const char *bytes, size_t length, double now);

/* Call gate_advance at this time, if nothing comes. */
double gate_deadline(const struct gate *gate);
void gate_advance(struct gate *gate, double now);

/* Call when ASK_CURSOR goes out. */
void gate_expect_report(struct gate *gate);

/* If the effects will ask anything, the sleep must end with FENCE. */
void gate_begin_sleep(struct gate *gate, bool effects_ask, double now);
void gate_end_sleep(struct gate *gate);

static inline bool gate_is_owed(const struct gate *gate)
{
	return gate->awaits_report || gate->takes_replies;
}

#endif
