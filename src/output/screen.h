/* A model of the terminal's screen, and the bytes that change it. */
#ifndef MOTES_OUTPUT_SCREEN_H
#define MOTES_OUTPUT_SCREEN_H

#include "base/buffer.h"
#include "gfx/grid.h"
#include "output/cursor.h"

/* What a terminal can do beyond a VT100. */
struct screen_caps {
	bool absolute_column; /* CSI n G */
	bool erase_cells;     /* CSI n X */
	bool erase_in_colour; /* erasing fills with the pen's background */
	bool delete_lines;    /* CSI n M */
	bool repeats;         /* CSI n b, for any character */
	bool relative;        /* the rows are some below the cursor, and wrapping is off */
	bool blocks_spill;    /* into their neighbours; see spill.h */
	bool is_rewritten;    /* by a multiplexer, which sends the changes on in reading order */
	bool corner_scrolls;  /* so the last cell must stay unwritten */
};

#define SCREEN_CAPS_XTERM                                                                          \
	((struct screen_caps){.absolute_column = true,                                             \
	                      .erase_cells = true,                                                 \
	                      .erase_in_colour = true,                                             \
	                      .delete_lines = true})

struct screen {
	struct screen_caps caps;
	struct grid shown;
	struct cursor cursor;
	uint64_t pen;
};

/* Empties a row of which nothing is known. */
void screen_erase_row(struct screen *screen, int row, struct buffer *out);

/* Goes to the top left, with the plain pen. */
void screen_park(struct screen *screen, struct buffer *out);

/* Moves all rows up. Unlike a line feed, this adds nothing to the scrollback. */
void screen_scroll(struct screen *screen, int count, struct buffer *out);

/* Makes the cells from `start` up to `end_col` equal the frame's. `pen` must suit them all. */
void screen_draw(struct screen *screen, const struct grid *frame, struct cursor start, int end_col,
                 uint64_t pen, struct buffer *out);

#endif
