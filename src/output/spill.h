/*
 * Keeps xterm from leaving slivers. DejaVu's blocks are a pixel wider than their cell on each side,
 * and xterm clips only at the ends of a run of text. So a block marks whatever is printed beside it
 * in the same run, and the mark stays when the block has gone. A NUL ends a run, and does nothing
 * else.
 */
#ifndef MOTES_OUTPUT_SPILL_H
#define MOTES_OUTPUT_SPILL_H

#include "base/buffer.h"

/* Adds the encoder's bytes, with a NUL wherever a block meets another character. */
void spill_add_guarded(struct buffer *out, const char *bytes, size_t length);

#endif
