/* libvterm as the far end: it takes our bytes, answers queries, and tells what it shows. */
#ifndef MOTES_TESTS_SUPPORT_EMULATOR_H
#define MOTES_TESTS_SUPPORT_EMULATOR_H

#include <vterm.h>

#include "gfx/grid.h"

struct emulator {
	VTerm *term;
	VTermScreen *screen;
	int cols, rows;
	struct buffer held; /* half a character, which libvterm would garble */
	struct buffer replies;
};

struct emulator *emulator_open(int cols, int rows);
void emulator_close(struct emulator *emulator);
void emulator_resize(struct emulator *emulator, int cols, int rows);
void emulator_feed(struct emulator *emulator, const char *bytes, size_t length);

/* The screen as a grid, with clusters from the given table. */
void emulator_read(const struct emulator *emulator, struct grid *grid, struct clusters *clusters);

/* The screen as lines of text, in the form of a text snapshot. */
const char *emulator_text(const struct emulator *emulator, struct buffer *text);

#endif
