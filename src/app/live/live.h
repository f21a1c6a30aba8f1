/* A run on a terminal. */
#ifndef MOTES_APP_LIVE_LIVE_H
#define MOTES_APP_LIVE_LIVE_H

#include "app/inputs.h"

/* A guest plays on a terminal that --idle has lent it, with its inputs already read. */
enum status live_run(struct inputs *inputs, bool is_guest, struct error *error);

#endif
