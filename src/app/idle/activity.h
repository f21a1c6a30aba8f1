/* Tells from a command's screen whether anything is going on there that a user would want to see.
 */
#ifndef MOTES_APP_IDLE_ACTIVITY_H
#define MOTES_APP_IDLE_ACTIVITY_H

#include "console/console.h"

/* The screen as it was at the last look. All zeros has not looked yet. */
struct activity {
	struct rows rows;
	int cursor_row;
	bool on_alternate;
	uint64_t scrolls;
};

void activity_free(struct activity *activity);

/* Keeps the screen, and returns whether it has really changed since the last look. A clock's tick
 * does not count.
 */
bool activity_update(struct activity *activity, const struct console_state *screen);

/*
 * Whether the cursor is after words that ask for a secret. The tty's modes tell that better, but
 * not of a prompt beyond ssh or tmux.
 */
bool activity_asks_secret(const struct console_state *screen);

#endif
