/* Runs with no terminal: --snapshot, --compare and --export. */
#ifndef MOTES_APP_HEADLESS_HEADLESS_H
#define MOTES_APP_HEADLESS_HEADLESS_H

#include "app/inputs.h"

enum status headless_run(struct inputs *inputs, struct error *error);

#endif
