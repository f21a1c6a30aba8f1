/*
 * The modes that a program has put its terminal in, as far as they matter to another that draws
 * there.
 */
#ifndef MOTES_TEXT_MODES_H
#define MOTES_TEXT_MODES_H

#include "base/buffer.h"
#include "text/scanner.h"

/* All zeros is a terminal just reset. */
struct modes {
	uint32_t changed;   /* a bit for each switch that is not in its usual state */
	int top, bottom;    /* of the scrolling region, from 1; both 0 for none */
	char charsets[2];   /* G0 and G1; 0 for ASCII */
	bool shifted;       /* to G1 */
	bool has_key_flags; /* those of kitty's keyboard protocol have been used */
};

/* Takes any control or sequence. */
void modes_note(struct modes *modes, const struct piece *piece);

struct modes modes_after_soft_reset(struct modes modes);

/* Whether the program is in the middle of a synchronized update. */
bool modes_hold_screen(const struct modes *modes);

/* Add what takes a terminal from these modes to the usual ones, and back. Both move the cursor. */
void modes_add_leave(const struct modes *modes, struct buffer *out);
void modes_add_enter(const struct modes *modes, struct buffer *out);

/* The cursor's row as CUP must give it, from 1. */
int modes_address_of(const struct modes *modes, int row);

#endif
