/* Runs the effects in a process of their own, so that no fault in them can end the session. */
#ifndef MOTES_APP_IDLE_SLEEPER_H
#define MOTES_APP_IDLE_SLEEPER_H

#include <sys/types.h>

#include "app/idle/loan.h"
#include "app/inputs.h"

struct sleeper {
	enum {
		AWAKE,
		ASLEEP,
		WAKING, /* the screen is back, but the waking input is still being dropped */
	} state;
	struct inputs *inputs;
	struct caps caps;
	int terminal;
	struct console *console; /* what the command has on its screen */
	struct loan loan;
	pid_t effects;
	int feed; /* takes the command's new output to them; -1 if closed */
	int news; /* has a byte when they are done with the screen; likewise */
	double checks_at, recalled_at;
	int checks_unheard; /* in a row, at which input lay waiting */
};

void sleeper_init(struct sleeper *sleeper, struct inputs *inputs, int terminal);

/* The console must be up to date. `private_fd` is closed in the new process. */
void sleeper_start(struct sleeper *sleeper, int private_fd, double now);

/* Asks the effects to end, if they are playing. */
void sleeper_recall(struct sleeper *sleeper, double now);

/* Call at `checks_at`, on news, and when a child has changed state. */
void sleeper_check(struct sleeper *sleeper, double now);
void sleeper_resize(struct sleeper *sleeper, int cols, int rows);

#endif
