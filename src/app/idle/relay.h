/* Passes bytes between the terminal and a command's pty, so that neither can hold up the other. */
#ifndef MOTES_APP_IDLE_RELAY_H
#define MOTES_APP_IDLE_RELAY_H

#include "app/idle/host.h"

/* Runs in a child of the keeper, which is on `keeper_fd`. Returns its exit status. */
int relay_run(struct host *host, int keeper_fd);

#endif
