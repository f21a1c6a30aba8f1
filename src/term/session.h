/* Our hold on the terminal: its modes, its output queue, and giving it back as we found it. */
#ifndef MOTES_TERM_SESSION_H
#define MOTES_TERM_SESSION_H

#include <termios.h>

#include "term/caps.h"
#include "term/filter.h"

struct session {
	int fd; /* our own opening of the terminal, so that O_NONBLOCK cannot outlive us */
	struct caps caps;
	bool passive;
	bool entered;
	bool gone; /* the terminal has hung up */
	struct termios saved;
	struct buffer queue;
	struct buffer farewell; /* made in advance, as a signal handler cannot allocate */
	struct filter filter;
	int replies_owed;
	bool calling_roll; /* with no status query since */
	bool answers;
	double first_asked;
	bool pasting; /* between the marks of a bracketed paste */
	bool wary;    /* a key ended the run, and more of the same input may follow */
};

/* Finds the terminal, and leaves it untouched. */
bool session_open(struct session *session, bool passive, struct error *error);
void session_close(struct session *session);

/* Waits until we are the foreground job, then takes the terminal. False if that never happens. */
bool session_enter(struct session *session);

/* Gives the terminal back, with no input left for the shell. Safe in a signal handler. */
void session_leave(struct session *session);

/* The same after a crash, when the queue may be half made. */
void session_abandon(struct session *session);

/* After a stop that we could not see coming, in which the shell may have reset the modes. */
void session_lost(struct session *session);

void session_size(const struct session *session, int *cols, int *rows);

/* Queue the queries that TOKEN_ACKNOWLEDGE and TOKEN_IDENTITY answer. */
void session_ask(struct session *session);
void session_call_roll(struct session *session);

/* Writes as much of the queue as the terminal takes without blocking. */
void session_flush(struct session *session);

/* Gives each token that has come to `handle`, if any. Returns whether one was a key. */
bool session_read(struct session *session, void (*handle)(void *context, const struct token *token),
                  void *context);

#endif
