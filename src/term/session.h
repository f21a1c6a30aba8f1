/* Our hold on the terminal: its modes, its output queue, and giving it back as we found it. */
#ifndef MOTES_TERM_SESSION_H
#define MOTES_TERM_SESSION_H

#include <termios.h>

#include "term/caps.h"
#include "term/replies.h"
#include "term/typing.h"

struct session {
	int fd;
	struct caps caps;
	bool passive;
	bool entered;
	bool gone; /* the terminal has hung up */
	struct termios saved;
	struct buffer queue;
	struct buffer farewell; /* made in advance, as a signal handler cannot allocate */
	struct parser parser;
	uint8_t byte;
	bool byte_waits; /* it cut a sequence short, and starts the next */
	struct typing typing;
	struct replies replies;
	double mouse_seen_at;
	bool is_guest;
	bool asked_further, asked_palette;
};

/* Finds the terminal, and leaves it untouched. */
bool session_open(struct session *session, bool passive, struct error *error);
void session_close(struct session *session);

/* For a terminal that --idle has lent us. It has switched screens already. */
void session_borrow(struct session *session);

/*
 * Waits until we are the foreground job, then takes the terminal. False if that never happens.
 * Unless passive, it asks the pacer's first query.
 */
bool session_enter(struct session *session);

/*
 * Gives the terminal back. The shell gets no reply, report or part of a line from us, and all that
 * is typed after those. Safe in a signal handler.
 */
void session_leave(struct session *session);

/* The same after a crash, when the queue may be half made. */
void session_abandon(struct session *session);

/* After a stop that we could not see coming, in which the shell may have reset the modes. */
void session_lost(struct session *session);

/* If another program has changed the line's modes, sets ours again. Returns whether one had. */
bool session_reclaim(struct session *session);

void session_ask(struct session *session, enum purpose purpose);

/* These ask only once. The first returns whether it did, which resets the pen. */
bool session_ask_further(struct session *session, const struct token *identity);
void session_ask_palette(struct session *session);

/* Writes as much of the queue as the terminal takes without blocking. */
void session_flush(struct session *session);

/*
 * Takes the next token, or returns false if no whole one has come. It reads nothing past that
 * token, since what is read can no longer reach the shell.
 */
bool session_read(struct session *session, struct token *token);

#endif
