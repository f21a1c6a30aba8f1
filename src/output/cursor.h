/* Moves of the cursor, in the fewest bytes. The tty must not turn LF into CR LF. */
#ifndef MOTES_OUTPUT_CURSOR_H
#define MOTES_OUTPUT_CURSOR_H

#include <stdbool.h>

#include "base/maths.h"
#include "gfx/grid.h"

enum { CURSOR_MAX_BYTES = 16 };

/* `has_absolute_column` allows CSI n G. Returns the end. */
char *cursor_put_move(char *out, struct cursor from, struct cursor to, bool has_absolute_column);

/* With no address and no LF, for rows whose place is not known, on a tty in its usual modes. */
char *cursor_put_steps(char *out, struct cursor from, struct cursor to);

/* Writes CSI n FINAL, leaving out a 1. */
char *csi_put(char *out, int number, char final);

static inline int csi_length(int number)
{
	return 3 + (number > 1) + (number >= 10) + (number >= 100);
}

/* By LF, reverse index or CSI. */
static inline int cursor_vertical_cost(int down)
{
	return down >= 0 ? min_int(down, csi_length(down)) : min_int(-2 * down, csi_length(-down));
}

/* By BS or CSI. */
static inline int cursor_horizontal_cost(int right)
{
	return right > 0 ? csi_length(right) : min_int(-right, csi_length(-right));
}

#endif
