/*
 * --idle runs as three processes.
 *
 * The keeper is the one that was started. It is the command's parent and holds its pty open, so it
 * does as little as it can, and never looks at a byte of the session. Its child, the relay, passes
 * the bytes and follows the screen; if that dies, a plain one takes its place. The relay's child,
 * the guest, plays the effects. This is what the keeper hands to a relay.
 */
#ifndef MOTES_APP_IDLE_HOST_H
#define MOTES_APP_IDLE_HOST_H

#include "app/inputs.h"
#include "term/caps.h"
#include "term/tty.h"

/* In memory that both share: what would give the screen back, while it is lent. */
struct rescue {
	char bytes[1024];
};

struct host {
	struct inputs *inputs;
	struct caps caps;
	int terminal;
	struct tty_modes modes; /* as we found them */
	struct pty_pair pty;    /* our end of its slave stays open, so the master never hangs up */
	struct rescue *rescue;
	struct error failure; /* of the last relay; empty if there has been none */
};

/*
 * A socket joins the two. The relay sends these errands, and ends when the keeper shuts its side.
 * SIGTSTP has it give the screen back and stop.
 */
enum errand {
	ERRAND_FOLLOW_DIRECTORY = 'f',
	ERRAND_LEAVE_DIRECTORY = 'l', /* is sent back once it is done */
};

/* A relay's exit status, when the terminal has gone. */
enum { RELAY_HUNG_UP = 3 };

/* Both catch these. The keeper passes those that it has no use for on to the command. */
#define HOST_SIGNALS                                                                               \
	SIGCHLD, SIGWINCH, SIGCONT, SIGTSTP, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2,   \
		SIGALRM

#endif
