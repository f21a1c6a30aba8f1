/* Tells which key a sequence of bytes is, by libtickit's name for it. */
#ifndef MOTES_TERM_KEYBOARD_H
#define MOTES_TERM_KEYBOARD_H

#include "sim/keys.h"
#include "term/parser.h"

/* All zeros is ready to use. */
struct keyboard {
	struct TickitTerm *term; /* made at the first key, so that start-up does not wait for it */

	enum key found;
};

enum key keyboard_identify(struct keyboard *keyboard, const struct token *token);
void keyboard_free(struct keyboard *keyboard);

#endif
