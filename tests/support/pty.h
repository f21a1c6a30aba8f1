/* A shell command on a pseudo-terminal of its own. */
#ifndef MOTES_TESTS_SUPPORT_PTY_H
#define MOTES_TESTS_SUPPORT_PTY_H

#include <sys/types.h>
#include <termios.h>

struct pty {
	int master; /* does not block */
	int slave;  /* kept open, to see the modes after the command has gone */
	pid_t pid;
	struct termios modes_before;
};

/* The command gets a plain UTF-8 xterm-256color environment, which it may override. */
void pty_start(struct pty *pty, int cols, int rows, const char *command);
void pty_resize(const struct pty *pty, int cols, int rows);

/* Kills the command if it still runs. */
void pty_close(struct pty *pty);

#endif
