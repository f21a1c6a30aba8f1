/*
 * A terminal emulator: what a screen would show of some bytes. It never answers, and nothing gets
 * past it. It follows xterm, and notes in each line's fidelity where a real terminal may differ.
 */
#ifndef MOTES_CONSOLE_CONSOLE_H
#define MOTES_CONSOLE_CONSOLE_H

#include "console/modes.h"
#include "console/pens.h"
#include "console/rows.h"

enum line_ends {
	ENDS_IN_LF,   /* a file's: the tty adds the CR */
	ENDS_IN_CR,   /* an old Mac's */
	ENDS_AS_SENT, /* what a pty gives, in a live session */
};

/* The owner of a console may change these between feeds. */
struct console_options {
	enum line_ends line_ends;
	void (*on_scroll)(void *context, const struct line *leaving); /* off the main screen */
	void *context;
	int most_scrolled; /* since a clear; after that it takes no more. 0 for no limit. */
};

struct saved_cursor {
	struct cursor at;
	struct rendition rendition;
	struct charsets charsets;
	bool is_explicit; /* the program saved it, and not a switch of screens */
};

/* All that can be seen of a console from outside. */
struct console_state {
	struct rows *rows; /* of the screen in use */
	struct clusters *clusters;
	bool on_alternate;
	bool may_be_on_alternate; /* in a real terminal: a reset does not take tmux off it */
	struct cursor cursor;
	bool wraps_next; /* the last column has just been written */
	struct rendition rendition;
	struct charsets charsets;
	struct modes modes;
	struct area margins;
	bool doubts_margins;          /* a real terminal may have reset them */
	struct saved_cursor saved[2]; /* on the main screen, and on the alternate */

	/* Since the screen was cleared, it has had side margins or rectangles, which many lack. */
	bool needs_vt420;
	bool has_picture;
	size_t taken, bad_at; /* bytes; and how many up to the first that is not UTF-8, or 0 */

	/* Rows that have left the top of the main screen: all, and since it was last cleared. */
	int64_t scrolled, scrolled_since_clear;
	uint64_t scrolls; /* of any kind */
	uint64_t queries; /* that a terminal would answer */
	uint64_t alerts;  /* bells, notifications and other messages that should not wait */
};

struct console;

struct console *console_open(int cols, int rows, enum line_ends line_ends,
                             struct clusters *clusters);
struct console *console_copy(const struct console *original);
void console_close(struct console *console);

struct console_options *console_options(struct console *console);
const struct console_state *console_state(const struct console *console);

void console_feed(struct console *console, const char *bytes, size_t length);

/* At the end of a text, shows that a last character was cut short. */
void console_finish(struct console *console);

/* Cuts or pads the rows, and keeps the cursor's in sight. */
void console_resize(struct console *console, int cols, int rows);
void console_stop_wrapping(struct console *console);

/* Moves the first rows to the right, and the cursor too unless it is at the start of a line. */
void console_indent(struct console *console, int rows, int indent);

/* Whether the bytes so far end between sequences. */
bool console_is_between(const struct console *console);
bool console_is_full(const struct console *console);

/* How well the screen matches that of a real terminal which was sent the same bytes. */
enum fidelity console_fidelity(const struct console *console);

/*
 * Takes that terminal's report of its cursor, and moves ours there. If the two cannot be squared,
 * nothing on the screen is sure, so it is emptied and this returns false.
 */
bool console_check_cursor(struct console *console, struct cursor reported);

/* Says that the terminal has no alternate screen, so that programs which ask for it get none. */
void console_drop_alternate(struct console *console);

/* Says that the terminal has been sent something that we know nothing of. */
void console_doubt(struct console *console);

static inline const struct rows *console_rows(const struct console *console)
{
	return console_state(console)->rows;
}

#endif
