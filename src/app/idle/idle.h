/* --idle: wraps a command, and plays over its screen when nobody is there. */
#ifndef MOTES_APP_IDLE_IDLE_H
#define MOTES_APP_IDLE_IDLE_H

#include "app/inputs.h"

/* Whether the words ask for it, even if others among them are wrong. */
bool idle_is_asked(char *const *words);

/*
 * Takes all the words, from our own name on, and cuts the command off them. It returns only from
 * --init. Otherwise it ends when and as the command does.
 */
enum status idle_run(struct inputs *inputs, char **words, struct error *error);

#endif
