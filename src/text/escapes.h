/* The escape sequences in users' text: SGR sets the pen, and every other is dropped whole. */
#ifndef MOTES_TEXT_ESCAPES_H
#define MOTES_TEXT_ESCAPES_H

#include <stdbool.h>
#include <stdint.h>

enum { ESC = 0x1b };

/*
 * Skips a sequence, and returns where the text goes on. `introducer` is ESC or a C1 control, and
 * `at` is the byte after it.
 */
const uint8_t *escape_skip(int32_t introducer, const uint8_t *at, const uint8_t *end,
                           uint64_t *pen);

#endif
