/*
 * Terminals open a new tab in the directory of their own child, and that is the keeper. So it
 * follows the command, on Linux. But a file system cannot be unmounted while any process is in it.
 */
#ifndef MOTES_APP_IDLE_DIRECTORY_H
#define MOTES_APP_IDLE_DIRECTORY_H

#include "term/tty.h"

/* Goes to the foreground job's directory, unless that job could be about to unmount it. */
void directory_follow(const struct pty_pair *pty, pid_t command);

/* Goes home. */
void directory_leave(void);

#endif
