/* The process that holds the command. See host.h. */
#ifndef MOTES_APP_IDLE_KEEPER_H
#define MOTES_APP_IDLE_KEEPER_H

#include "app/idle/host.h"

/* Opens the terminal, and a pty like it. */
bool host_open(struct host *host, struct inputs *inputs, struct error *error);

/* Keeps a relay running until the command ends, and then ends as that did. */
_Noreturn void keeper_run(struct host *host, pid_t command);

#endif
