/*
 * A terminal emulator: what a screen would show of some bytes. It never answers, and nothing gets
 * past it.
 */
#ifndef MOTES_TEXT_CONSOLE_H
#define MOTES_TEXT_CONSOLE_H

#include "text/modes.h"
#include "text/printer.h"

enum line_ends {
	ENDS_IN_LF,   /* a file's: the tty adds the CR */
	ENDS_IN_CR,   /* an old Mac's */
	ENDS_AS_SENT, /* what a pty gives, in a live session */
};

struct console {
	enum line_ends line_ends;
	struct scanner scanner;
	struct printer printer;
	struct rows screens[2]; /* the main one, and the alternate */
	bool on_alternate;
	struct modes modes;
	struct saved_cursor {
		struct cursor at;
		uint64_t pen;
		char charset;
		bool is_pending; /* it has not been restored yet */
	} saved[2];
	bool is_edited;        /* by cursor moves, so backspaces are no overstrike */
	bool has_backed_twice; /* at the last backspace, over a wide letter */

	/* Rows that have left the top of the main screen: all, and since it was last cleared. */
	int64_t scrolled, scrolled_since_clear;
	void (*on_scroll)(void *context, const struct line *leaving);
	void *context;
	int most_scrolled; /* since a clear; after that it takes no more. 0 for no limit. */

	size_t taken, bad_at; /* bytes; and how many up to the first that is not UTF-8, or 0 */
	bool has_picture, has_rung, has_asked;
};

struct console *console_open(int cols, int rows, enum line_ends line_ends,
                             struct clusters *clusters);
void console_close(struct console *console);
void console_feed(struct console *console, const char *bytes, size_t length);

void console_stop_wrapping(struct console *console);

/* At the end of a text, shows that a last character was cut short. */
void console_finish(struct console *console);

/* Cuts or pads the rows, and keeps the cursor's in sight. */
void console_resize(struct console *console, int cols, int rows);

static inline const struct rows *console_rows(const struct console *console)
{
	return console->printer.rows;
}

static inline bool console_is_full(const struct console *console)
{
	return console->most_scrolled > 0 &&
	       console->scrolled_since_clear >= console->most_scrolled;
}

/* Whether the bytes so far end between sequences. */
static inline bool console_is_between(const struct console *console)
{
	return console->scanner.state == SCAN_GROUND;
}

#endif
