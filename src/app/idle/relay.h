/*
 * Passes bytes between the terminal and a command's pty, and neither can hold up the other. While
 * the effects play, the command's output is held back, to be sent untouched when they end.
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
	size_t to_terminal, to_console, to_effects; /* how much of the output has gone there */
	double idle_time, sleeps_at;
	bool has_ended, has_stopped; /* the command */
	bool has_hung_up;            /* the terminal */
	int status;                  /* as from waitpid */
	int passed_signal;           /* the last */
};

/*
 * Opens the terminal and a pty like it. Our end of the slave stays open, so the master never hangs
 * up.
 */
bool relay_open(struct relay *relay, struct error *error);

/* Returns the command's status, as from waitpid. */
int relay_run(struct relay *relay, pid_t command, struct inputs *inputs);

#endif
