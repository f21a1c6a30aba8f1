/*
 * Passes bytes between the terminal and a command's pty, and never blocks on either. While the
 * effects play, the command's output is held back, to be sent untouched when they end.
 */
#ifndef MOTES_APP_IDLE_RELAY_H
#define MOTES_APP_IDLE_RELAY_H

#include "app/idle/sleeper.h"
#include "term/tty.h"

struct relay {
	int terminal;
	struct tty_modes modes;
	struct pty_pair pty;
	pid_t command;
	struct sleeper sleeper;

	struct buffer input, output;
	size_t sent, seen, shown; /* of the output: to the terminal, the console, and the effects */
	double idle_time, sleeps_at;
	bool has_ended, has_hung_up;
	int status; /* as from waitpid */
};

/* Fill in the first five, of which the sleeper needs only its caps. Returns the command's status.
 */
int relay_run(struct relay *relay, struct inputs *inputs);

#endif
