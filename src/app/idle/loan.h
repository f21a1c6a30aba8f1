/*
 * Lends a command's terminal to the effects, and puts it back as it was.
 *
 * They play on the alternate screen, so the terminal itself keeps the main one, with its
 * scrollback, pictures and links. Our copy of the screen is for when it cannot: the command is on
 * the alternate screen too, or there is none, as in mosh, whatever terminfo says.
 */
#ifndef MOTES_APP_IDLE_LOAN_H
#define MOTES_APP_IDLE_LOAN_H

#include "gfx/page.h"
#include "term/caps.h"
#include "text/console.h"

struct loan {
	struct page screen;
	struct modes modes;
	struct cursor cursor;
	uint64_t pen;
	struct saved_cursor saved; /* on the main screen, where switching screens overwrites it */
	bool wraps_next;           /* the last column has just been written */
	bool was_on_alternate;
};

void loan_begin(struct loan *loan, const struct console *console, const struct caps *caps, int fd);
void loan_resize(struct loan *loan, int cols, int rows);
void loan_end(struct loan *loan, const struct caps *caps, int fd);

#endif
