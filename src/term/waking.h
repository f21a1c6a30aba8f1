/* Which input wakes a screensaver, and which of that a program should never get. */
#ifndef MOTES_TERM_WAKING_H
#define MOTES_TERM_WAKING_H

#include "term/parser.h"

/* Where the mouse lies. A desk that shakes must not wake anything. */
struct mouse_rest {
	double settles_at;
	bool is_known;
	int col, row;
};

/* Call at the start, and on a resize: those move the mouse's cell without any hand. */
void mouse_rest_reset(struct mouse_rest *rest, double now);

/* Takes each mouse report. */
bool mouse_wakes(struct mouse_rest *rest, const struct token *report, double now);

/* Whether it is of a button going down, or of the wheel. */
bool mouse_is_click(const struct token *report);

enum stroke {
	STROKE_NONE,   /* a key going up, or a modifier alone */
	STROKE_WAKING, /* one that people tap to wake a screen, and that is harmful unseen */
	STROKE_TYPING,
};

/* Knows the usual codes of keys, those of kitty's protocol, and xterm's modifyOtherKeys. */
enum stroke stroke_of(const char *key);

#endif
