/* --idle: wraps a command, and plays over its screen when nobody is there. */
#ifndef MOTES_APP_IDLE_IDLE_H
#define MOTES_APP_IDLE_IDLE_H

#include "app/inputs.h"

/* Whether the words ask for it, even if others among them are wrong. */
bool idle_is_asked(char *const *words);

/* Ends when and as the command does. It cuts the command off the words. */
_Noreturn void idle_run(struct inputs *inputs, char **words);

#endif
