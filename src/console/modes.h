/* The modes that a program has put its terminal in. */
#ifndef MOTES_CONSOLE_MODES_H
#define MOTES_CONSOLE_MODES_H

#include <stdint.h>

#include "base/buffer.h"

/* Those that change what the emulator does, or that another program must undo before it draws. */
enum mode {
	MODE_ORIGIN,
	MODE_SIDE_MARGINS,
	MODE_INSERT,
	MODE_NEWLINE, /* LF returns too */
	MODE_WRAP,
	MODE_CURSOR, /* it shows */
	MODE_SYNCHRONIZED,
	MODE_MOUSE_X10,
	MODE_MOUSE_CLICKS,
	MODE_MOUSE_DRAGS,
	MODE_MOUSE_MOTION,
	MODE_MOUSE_UTF8,
	MODE_MOUSE_RXVT,
	MODE_MOUSE_SGR,
	MODE_MOUSE_PIXELS,
	MODE_COUNT,
};

enum { MOST_UNKNOWN_MODES = 8 };

struct modes {
	uint32_t on, saved; /* a bit for each enum mode; the second is by XTSAVE */

	/* Those that are set and that we know nothing of, by number; private ones are negative. */
	int unknown[MOST_UNKNOWN_MODES];
	int unknown_count;
};

#define MODES_USUAL (1U << MODE_WRAP | 1U << MODE_CURSOR)

static inline bool modes_has(const struct modes *modes, enum mode mode)
{
	return modes->on >> mode & 1;
}

void modes_set(struct modes *modes, enum mode mode, bool on);

/* The mode with this number after CSI or CSI ?; MODE_COUNT if it is none of ours. */
enum mode mode_find(bool is_private, int number);

/* Takes a mode that is none of ours. Returns whether it may have changed the screen. */
bool modes_note_other(struct modes *modes, bool is_private, int number, bool on);

/* Adds what takes a terminal from one set of modes to another. */
void modes_add_change(uint32_t from, uint32_t to, struct buffer *out);

/* G0 and G1, each by the letter that chose it; 0 is ASCII. */
struct charsets {
	char sets[2];
	bool shifted;   /* to G1 */
	bool is_unsure; /* a real terminal may have another G0 */
};

static inline bool charsets_draw_lines(struct charsets charsets)
{
	return charsets.sets[charsets.shifted] == '0';
}

void charsets_add_change(struct charsets from, struct charsets to, struct buffer *out);

#endif
