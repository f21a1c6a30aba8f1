/* A run on a terminal. */
#ifndef MOTES_APP_LIVE_LIVE_H
#define MOTES_APP_LIVE_LIVE_H

#include "app/inputs.h"

/* `host_fd` is -1, or as for session_borrow. With a host, the end of the text ends the run. */
enum status live_run(struct inputs *inputs, int host_fd, struct error *error);

#endif
