/* What the command line of a shell says of it. */
#ifndef MOTES_APP_IDLE_SHELL_H
#define MOTES_APP_IDLE_SHELL_H

#include <stdbool.h>

/*
 * Whether the words start bash, zsh or fish for a user to type at, and would do the same a second
 * time. A script or a command makes it false.
 */
bool shell_is_for_typing(char *const *words);

#endif
