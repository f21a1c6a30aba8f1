/* A run on a terminal. */
#ifndef MOTES_APP_LIVE_LIVE_H
#define MOTES_APP_LIVE_LIVE_H

#include "app/inputs.h"

enum status live_run(struct inputs *inputs, struct error *error);

#endif
