/* What tmux and GNU screen can tell of the terminal beyond them, and a way to reach it. */
#ifndef MOTES_TERM_MULTIPLEXER_H
#define MOTES_TERM_MULTIPLEXER_H

#include "base/buffer.h"
#include "term/command.h"

enum multiplexer { NO_MULTIPLEXER, MULTIPLEXER_TMUX, MULTIPLEXER_SCREEN };

/* As of now: the environment holds only what was so when the pane began. */
struct far_end {
	enum { FAR_UNKNOWN, FAR_LOCAL, FAR_REMOTE } place;
	bool has_focus;  /* what it sends comes to us, and to nobody else */
	char device[64]; /* of tmux's client */
};

static inline bool far_end_is_remote(struct far_end far, bool otherwise)
{
	return far.place == FAR_UNKNOWN ? otherwise : far.place == FAR_REMOTE;
}

/*
 * Which we are really inside, by the terminal on `fd`. Either leaves its variables to other
 * programs.
 */
enum multiplexer multiplexer_find(int fd);

/* Starts a command that asks it. Once that has finished, read its answer. */
void multiplexer_ask(enum multiplexer multiplexer, struct command *command);
struct far_end multiplexer_read(enum multiplexer multiplexer, const char *answer);

/* The time of day when tmux last gained its first client or lost its last. It costs no process. */
double multiplexer_attached_at(void);

/*
 * Sends sequences past it, each short and without ESC \. For GNU screen that goes by way of
 * `queue`.
 */
bool multiplexer_pass(enum multiplexer multiplexer, const struct far_end *far,
                      const char *const *sequences, size_t count, struct buffer *queue);

#endif
