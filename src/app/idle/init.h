/*
 * --init: the code for an rc file, which starts the shell again under --idle.
 *
 * It comes in two steps. The first is always the same, so it can be kept in a file. It checks what
 * only the shell can know, and then asks us again, with the shell's process id. The second is the
 * exec line, or nothing if the shell should just go on.
 */
#ifndef MOTES_APP_IDLE_INIT_H
#define MOTES_APP_IDLE_INIT_H

#include "app/inputs.h"

/* `words` start with our own name and are parsed already. `command` is what followed --, if any. */
enum status init_print(struct inputs *inputs, char *const *words, char *const *command,
                       struct error *error);

#endif
