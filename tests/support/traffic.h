/* Seeded streams of what tmux, vim, less, htop and the shells send to a terminal. */
#ifndef MOTES_TESTS_SUPPORT_TRAFFIC_H
#define MOTES_TESTS_SUPPORT_TRAFFIC_H

#include "base/buffer.h"
#include "base/random.h"

enum { TRAFFIC_COLS = 40, TRAFFIC_ROWS = 10 };

enum traffic_kind {
	TRAFFIC_COMMON = 1 << 0,
	TRAFFIC_ODD = 1 << 1,     /* what terminals differ on, or our emulator does not model */
	TRAFFIC_MARGINS = 1 << 2, /* side margins and rectangles, as tmux sends to xterm */
};

/* Adds a few characters or sequences that belong together. `kinds` is a set of the above. */
void traffic_add(struct buffer *out, struct random *random, unsigned kinds);

#endif
