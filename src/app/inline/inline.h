/*
 * --inline: plays a text below the cursor, and leaves it there. It reads no keys, and asks nothing.
 */
#ifndef MOTES_APP_INLINE_INLINE_H
#define MOTES_APP_INLINE_INLINE_H

#include "app/inputs.h"

enum status inline_run(struct inputs *inputs, struct error *error);

#endif
