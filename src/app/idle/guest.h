/*
 * The process that plays the effects. It draws on a pty of its own and never touches the terminal,
 * so it can be ended at any moment, and no fault in it can harm the session.
 */
#ifndef MOTES_APP_IDLE_GUEST_H
#define MOTES_APP_IDLE_GUEST_H

#include "app/inputs.h"
#include "term/tty.h"

struct guest {
	pid_t pid;
	struct pty_pair pty;
	int feed;      /* takes the command's new output to it; -1 if it wants none */
	int complaint; /* its standard error */
};

struct guest_setup {
	struct inputs *inputs;
	struct console *screen; /* to play over; NULL for the user's page or the built-in one */
	bool is_passive;
	int terminal;   /* gives its pty a size */
	int private_fd; /* is closed in it */
};

bool guest_start(struct guest *guest, struct guest_setup setup, struct error *error);

/* Never blocks. If the guest falls behind, its screen stays as it is from then on. */
void guest_show(struct guest *guest, const char *bytes, size_t length);

/* Returns whether it has ended or stopped. If so, the error says why, or is empty if all is well.
 */
bool guest_has_left(struct guest *guest, struct error *error);
void guest_end(struct guest *guest);

#endif
