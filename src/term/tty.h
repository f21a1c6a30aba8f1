/* The terminal's device: its size, its line's modes, and a pty that stands in for it. */
#ifndef MOTES_TERM_TTY_H
#define MOTES_TERM_TTY_H

#include <sys/types.h>
#include <termios.h>

#include "base/buffer.h"

#define CANCEL_SEQUENCE "\030" /* ends one that was cut short */

/* Standard output's terminal, opened anew so that O_NONBLOCK cannot outlive us. -1 on failure. */
int tty_open(struct error *error);
void tty_size(int fd, int *cols, int *rows);
bool tty_in_background(int fd);

/* Waits for room if it must. False if the terminal has gone, or stalls after a fatal signal. */
bool tty_write(int fd, const char *bytes, size_t length);

struct tty_modes {
	struct termios saved;
};

bool tty_save(int fd, struct tty_modes *modes);
void tty_restore(int fd, const struct tty_modes *modes);

/*
 * Lets every byte pass untouched. The lines that were typed ahead are taken first, as Linux would
 * turn a Ctrl-D among them into NUL. `fd` must not block.
 */
void tty_make_raw(int fd, const struct tty_modes *modes, struct buffer *typed);

/* Whether the reader takes whole lines, and not each key as a line editor does. */
bool tty_reads_lines(int fd);

/* Whether a program has taken the terminal over so wholly that even LF is left as it is. */
bool tty_is_raw(int fd);

/* Whether the reader takes lines unseen, as at a password prompt. */
bool tty_reads_secret(int fd);

/* Keys wait unseen for the next reader, and a signal key drops neither them nor our output. */
void tty_make_quiet(int fd, const struct tty_modes *modes);

enum { PTY_NAME_SIZE = 64 };

struct pty_pair {
	int master, slave; /* the master does not block */
	char name[PTY_NAME_SIZE];
};

/* With the modes and size of the terminal on `fd`. */
bool tty_open_pty(struct pty_pair *pty, int fd, const struct tty_modes *modes, struct error *error);

/* In pixels too, which programs that show pictures need. */
void tty_copy_size(int from, int to);

/* In a child: starts a session on the pty, in place of each standard stream that is a terminal. */
void tty_adopt(const struct pty_pair *pty);

#endif
