/* Reads bytes as styled graphemes that are safe to show. */
#ifndef MOTES_TEXT_GRAPHEMES_H
#define MOTES_TEXT_GRAPHEMES_H

#include <stdbool.h>

#include "gfx/cell.h"
#include "gfx/clusters.h"

enum { CODE_END = -1 };

/* A printable character, or in codes[0] a newline, a tab or CODE_END. */
struct grapheme {
	int32_t codes[CLUSTER_MAX_CODES];
	int count;
	int width; /* 1 or 2; 0 for the others */
	uint64_t pen;
};

struct grapheme_reader {
	const uint8_t *at, *end;
	int32_t ahead; /* the next code point, which is drawn with `pen` */
	uint64_t pen;
	size_t line;
	size_t bad_line; /* the first that is not UTF-8; 0 for none */
};

void graphemes_open(struct grapheme_reader *reader, const char *bytes, size_t length);
struct grapheme graphemes_next(struct grapheme_reader *reader);
struct cell grapheme_cell(const struct grapheme *grapheme, struct clusters *clusters);

#endif
