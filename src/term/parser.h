/*
 * Splits the terminal's input into keys, mouse reports and replies, wherever reads cut it.
 * libtickit cannot: it garbles SGR reports and drops hovers. Safe in a signal handler.
 */
#ifndef MOTES_TERM_PARSER_H
#define MOTES_TERM_PARSER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/colour.h"

enum token_type {
	TOKEN_NONE,
	TOKEN_KEY,
	TOKEN_MOUSE,
	TOKEN_ACKNOWLEDGE,  /* the reply to CSI 5 n */
	TOKEN_IDENTITY,     /* the reply to CSI c */
	TOKEN_SOUNDING,     /* that to CSI 5 n from beyond a multiplexer */
	TOKEN_COLOUR,       /* the reply to OSC 11 or OSC 4 */
	TOKEN_SYNCHRONIZED, /* the terminal has mode 2026 */
	TOKEN_DESCRIPTION,  /* any other reply that tells what the terminal is or can do */
	TOKEN_NOTICE,       /* of a change of focus, theme or size, which nothing asked for */
};

enum mouse_action {
	MOUSE_PRESS,
	MOUSE_RELEASE,
	MOUSE_DRAG,
	MOUSE_HOVER,
	MOUSE_RIGHT_PRESS,
	MOUSE_WHEEL_UP,
	MOUSE_WHEEL_DOWN,
	MOUSE_OTHER_PRESS,
	MOUSE_OTHER,
};

enum { TOKEN_MAX_BYTES = 64, MOUSE_NOWHERE = -1, TOKEN_BACKDROP = -1 };

struct token {
	enum token_type type;
	char bytes[TOKEN_MAX_BYTES + 1]; /* of a key, an identity or a description */
	size_t length;
	enum mouse_action action;
	int col, row; /* from 0; both MOUSE_NOWHERE if the report has none that make sense */
	rgb colour;
	int entry;      /* whose colour that is: a palette number, or TOKEN_BACKDROP */
	bool paces;     /* it answers one of the pacer's queries, */
	int paces_lost; /* and so many before it will get no answer */
};

/* All zeros is a parser between sequences. */
struct parser {
	enum {
		IN_GROUND,
		IN_ESCAPE,
		IN_CONTROL,
		IN_STRING,
		IN_STRING_ESCAPE,
		IN_COUNTED,
		IN_X10_MOUSE,
		IN_UTF8
	} state;
	uint8_t bytes[TOKEN_MAX_BYTES + 1];
	size_t length;
	size_t wanted; /* the whole length, where that is known */
};

/* Takes bytes from *at until a token is complete. Returns false when they run out first. */
bool parser_next(struct parser *parser, const uint8_t **at, const uint8_t *end,
                 struct token *token);

/*
 * Whether what it holds may be a whole key, such as Escape or Alt-[. Nothing else may time out,
 * as slow links split sequences; unless no reports or replies were asked for, and only keys come.
 */
bool parser_is_waiting(const struct parser *parser, bool only_keys);

/* Whether a key is also what a terminal answers to CSI 6 n. F3 with a modifier is, in row 0. */
bool token_is_cursor_report(const struct token *token, int *col, int *row);

/* Ends the sequence under way. The token is a key, or TOKEN_NONE. */
void parser_give_up(struct parser *parser, struct token *token);

#endif
