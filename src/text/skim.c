#include "text/skim.h"

#include <string.h>

#include "text/pens.h"

/* Where the plain part ends: in it, sequences only set the pen or erase a line. */
static const uint8_t *end_of_plain(const uint8_t *at, const uint8_t *end)
{
	for (const uint8_t *next; (next = memchr(at, ESC, (size_t)(end - at))) != NULL;) {
		if (end - next < 3 || next[1] != '[')
			return next;
		for (at = next + 2; at < end - 1 && *at >= '0' && *at <= ';';)
			at++;
		if (*at != 'm' && *at != 'K')
			return next;
	}
	return end;
}

static bool resets_pen(const uint8_t *at)
{
	return at[0] == ESC && (at[2] == 'm' || (at[2] == '0' && (at[3] == 'm' || at[3] == ';')));
}

uint64_t skim_pen(const uint8_t *start, const uint8_t *end, uint64_t pen)
{
	const uint8_t *at = end - 1;
	struct scanner scanner = {0};

	if (memchr(start, ESC, (size_t)(end - start)) == NULL)
		return pen;
	while (at > start && !resets_pen(at))
		at--;
	while (scanner_next(&scanner, &at, end))
		if (scanner.piece.type == PIECE_CSI && scanner.piece.final == 'm')
			pen = pen_after_sgr(pen, &scanner.piece.parameters);
	return pen;
}

/*
 * Twice the rows are left: enough to reach the bottom from anywhere, and then to fill the screen.
 */
struct skimmed skim(const uint8_t *start, const uint8_t *end, int rows, uint64_t pen)
{
	const uint8_t *resume = end_of_plain(start, end);
	int lines = 0;

	while (resume > start && lines <= 2 * rows)
		lines += *--resume == '\n';
	size_t length = (size_t)(resume - start);

	/* A shift of character set would outlast them too. */
	if (length == 0 || memchr(start, '\016', length) != NULL ||
	    memchr(start, '\017', length) != NULL)
		return (struct skimmed){start, pen, false};
	return (struct skimmed){resume, skim_pen(start, resume, pen),
	                        memchr(start, BEL, length) != NULL};
}
