/*
 * Puts characters on rows. libvterm's state layer decides where: it keeps the cursor, wrapping,
 * tabs, margins and character sets. The cells, pens and widths are ours, as its own lose too much.
 *
 * It can hang or crash on odd input, so it gets only whole sequences that we have written.
 */
#ifndef MOTES_TEXT_PRINTER_H
#define MOTES_TEXT_PRINTER_H

#include "text/graphemes.h"
#include "text/rows.h"

struct printer {
	struct VTerm *term;
	struct rows *rows;
	struct clusters *clusters;
	uint64_t pen;
	void (*on_scroll)(void *context, const struct line *leaving); /* off the top */
	void *context;

	struct grapheme last; /* that was printed */
	struct cursor last_at;
	bool follows_last; /* nothing has moved the cursor since */
	bool overstrikes;  /* the next character, if it lands on the last */
	uint32_t glyph;    /* that libvterm is placing a stand-in for; or 0 */
};

/* Starts afresh, at the top left of `rows`. The printer must not move in memory afterwards. */
void printer_reset(struct printer *printer);
void printer_free(struct printer *printer);

void printer_put_ascii(struct printer *printer, const uint8_t *ascii, size_t length);
void printer_put_code(struct printer *printer, int32_t code);
void printer_repeat(struct printer *printer, int count);

/* Gives libvterm a control, or a whole sequence. */
void printer_command(struct printer *printer, const char *bytes);
struct cursor printer_cursor(const struct printer *printer);

#endif
