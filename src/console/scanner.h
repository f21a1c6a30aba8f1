/*
 * Splits what is written to a terminal into text, controls and whole sequences, wherever it is cut.
 */
#ifndef MOTES_CONSOLE_SCANNER_H
#define MOTES_CONSOLE_SCANNER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { BEL = 0x07, ESC = 0x1b, REPLACEMENT = 0xfffd, MAX_PARAMETERS = 32, STRING_START = 16 };

enum piece_type {
	PIECE_ASCII,   /* a run of printable characters */
	PIECE_CODE,    /* any other character */
	PIECE_BAD,     /* bytes that are not UTF-8 */
	PIECE_CONTROL, /* in `code` */
	PIECE_ESCAPE,
	PIECE_CSI,
	PIECE_STRING, /* `final` is the letter that began it, such as ] for OSC */
};

struct parameters {
	int count;
	int values[MAX_PARAMETERS];
	bool after_colon[MAX_PARAMETERS];
};

struct piece {
	enum piece_type type;
	const uint8_t *ascii;
	size_t length; /* of that, or of a string */
	int32_t code;
	char leader, intermediate, final; /* each 0 if there is none */
	struct parameters parameters;
	char start[STRING_START + 1], last; /* of a string */
};

/* All zeros is between pieces. */
struct scanner {
	enum { SCAN_GROUND, SCAN_UTF8, SCAN_ESCAPE, SCAN_CSI, SCAN_BAD_CSI, SCAN_STRING } state;
	bool strings_span_lines; /* or only pictures do: a stray byte must not hide a file */
	uint8_t bytes[4];
	size_t count; /* of those, in a character */
	struct piece piece;
};

/* Takes bytes from *at until a piece is complete. Returns false when they run out first. */
bool scanner_next(struct scanner *scanner, const uint8_t **at, const uint8_t *end);

/* Whether a string is a sixel, kitty or iTerm picture. */
bool piece_is_picture(const struct piece *piece);

#endif
