/*
 * Lends a command's screen to the effects, and puts it back as it was.
 *
 * They play on the alternate screen where that is free, so the terminal itself keeps the main one,
 * with its scrollback, pictures and links. Otherwise the screen is painted again from our copy, and
 * it is lent only if that copy is exact.
 */
#ifndef MOTES_APP_IDLE_LOAN_H
#define MOTES_APP_IDLE_LOAN_H

#include "console/console.h"
#include "term/caps.h"

struct loan_terms {
	const struct caps *caps;
	bool has_alternate; /* the terminal has such a screen */
	bool knows_cursor;  /* it has just said where its cursor is, and the console has heard */
};

struct loan {
	struct loan_terms terms;
	struct console *copy; /* as it was lent */
	bool is_resized;
};

bool loan_is_possible(const struct console *console, struct loan_terms terms);

/*
 * Adds a test of the alternate screen that leaves no trace. The cursor report that it asks for
 * equals the console's cursor only if there is one. GNU screen and mosh have none, whatever
 * terminfo says.
 */
void loan_add_probe(const struct console *console, const struct caps *caps, struct buffer *out);

void loan_begin(struct loan *loan, const struct console *console, struct loan_terms terms,
                struct buffer *out);
void loan_resize(struct loan *loan, int cols, int rows);

/* Adds what gives the screen back, with the fence if the cursor is known. */
void loan_add_end(const struct loan *loan, bool may_repaint, struct buffer *out);
void loan_free(struct loan *loan);

#endif
