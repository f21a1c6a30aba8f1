#include "console/scanner.h"

#include <string.h>
#include <utf8proc.h>

#include "base/environment.h"
#include "base/maths.h"

enum { CANCEL = 0x18, SUBSTITUTE = 0x1a, DELETE = 0x7f, C1_TERMINATOR = 0x9c, C1_LEAD = 0xc2 };

static bool finish(struct scanner *scanner, enum piece_type type)
{
	scanner->piece.type = type;
	scanner->state = SCAN_GROUND;
	return true;
}

static void begin_escape(struct scanner *scanner)
{
	scanner->piece.leader = scanner->piece.intermediate = 0;
	scanner->state = SCAN_ESCAPE;
}

/* Each of these takes one byte, and returns whether it ends a piece. */

static bool in_escape(struct scanner *scanner, uint8_t byte)
{
	struct piece *piece = &scanner->piece;

	piece->final = (char)byte;
	if (byte < '0') {
		piece->intermediate = (char)(piece->intermediate == 0 ? byte : '/');
	} else if (piece->intermediate == 0 && byte == '[') {
		piece->parameters.count = 1;
		piece->parameters.values[0] = 0;
		piece->parameters.after_colon[0] = false;
		scanner->state = SCAN_CSI;
	} else if (piece->intermediate == 0 &&
	           strchr("]PX^_k", byte) != NULL) { /* k is tmux's title */
		memset(piece->start, 0, sizeof piece->start);
		piece->length = 0;
		piece->last = 0;
		scanner->state = SCAN_STRING;
	} else {
		return finish(scanner, PIECE_ESCAPE);
	}
	return false;
}

static bool in_csi(struct scanner *scanner, uint8_t byte)
{
	struct piece *piece = &scanner->piece;
	struct parameters *list = &piece->parameters;
	int *value = &list->values[list->count - 1];

	if (byte >= '@') {
		piece->final = (char)(scanner->state == SCAN_CSI ? byte : 0);
		return finish(scanner, PIECE_CSI);
	}
	if (byte >= '0' && byte <= '9') {
		*value = min_int(*value * 10 + (byte - '0'), 99999);
	} else if ((byte == ';' || byte == ':') && list->count < MAX_PARAMETERS) {
		list->values[list->count] = 0;
		list->after_colon[list->count++] = byte == ':';
	} else if (byte < '0') {
		piece->intermediate = (char)byte;
	} else if (byte >= '<' && piece->leader == 0) {
		piece->leader = (char)byte;
	} else {
		scanner->state = SCAN_BAD_CSI;
	}
	return false;
}

static bool in_string(struct scanner *scanner, uint8_t byte)
{
	struct piece *piece = &scanner->piece;

	if (byte == BEL || (byte == C1_TERMINATOR && (uint8_t)piece->last == C1_LEAD))
		return finish(scanner, PIECE_STRING);
	if (piece->length < STRING_START)
		piece->start[piece->length] = (char)byte;
	piece->length++;
	piece->last = (char)byte;
	return false;
}

static bool in_character(struct scanner *scanner, uint8_t byte)
{
	scanner->bytes[scanner->count++] = byte;
	uint8_t lead = scanner->bytes[0];

	if (lead >= C1_LEAD && lead <= 0xf4 &&
	    scanner->count < (lead >= 0xf0 ? 4U : 2U + (lead >= 0xe0)))
		return false;
	if (utf8proc_iterate(scanner->bytes, (utf8proc_ssize_t)scanner->count,
	                     &scanner->piece.code) <= 0)
		return finish(scanner, PIECE_BAD);
	if (scanner->piece.code >= 0xa0)
		return finish(scanner, PIECE_CODE);
	/* A C1 control stands for ESC and a letter. */
	begin_escape(scanner);
	return in_escape(scanner, (uint8_t)(scanner->piece.code - 0x40));
}

/*
 * Whether a byte cannot belong to the character or string under way, and so starts the next piece.
 */
static bool interrupts(const struct scanner *scanner, uint8_t byte)
{
	if (scanner->state == SCAN_UTF8)
		return (byte & 0xc0) != 0x80;
	return scanner->state == SCAN_STRING &&
	       (byte == ESC || byte == CANCEL || byte == SUBSTITUTE ||
	        ((byte == '\n' || byte == '\r') && !scanner->strings_span_lines &&
	         !piece_is_picture(&scanner->piece)));
}

static bool take_byte(struct scanner *scanner, uint8_t byte)
{
	if (scanner->state == SCAN_STRING)
		return in_string(scanner, byte);
	if (byte >= 0x80) {
		scanner->count = scanner->state == SCAN_UTF8 ? scanner->count : 0;
		scanner->state = SCAN_UTF8;
		return in_character(scanner, byte);
	}
	if (byte == ESC) {
		begin_escape(scanner);
		return false;
	}
	if (byte >= ' ' && byte != DELETE)
		return scanner->state == SCAN_ESCAPE ? in_escape(scanner, byte)
		                                     : in_csi(scanner, byte);
	/* A control acts even in the middle of a sequence. */
	if (byte == CANCEL || byte == SUBSTITUTE)
		scanner->state = SCAN_GROUND;
	scanner->piece.type = PIECE_CONTROL;
	scanner->piece.code = byte;
	return true;
}

/* Where a run of printable ASCII ends. Eight bytes are tested at once, for the sake of floods. */
static const uint8_t *end_of_ascii(const uint8_t *at, const uint8_t *end)
{
	const uint64_t ones = 0x0101010101010101;

	for (uint64_t word; end - at >= 8; at += 8) {
		memcpy(&word, at, sizeof word);
		/* A byte below space borrows, and one from DELETE up carries, into its top bit. */
		if ((word | (word - ' ' * ones) | (word + ones)) & 0x80 * ones)
			break;
	}
	while (at < end && *at >= ' ' && *at < DELETE)
		at++;
	return at;
}

bool scanner_next(struct scanner *scanner, const uint8_t **at, const uint8_t *end)
{
	const uint8_t *next = scanner->state == SCAN_GROUND ? end_of_ascii(*at, end) : *at;

	if (next > *at) {
		scanner->piece.ascii = *at;
		scanner->piece.length = (size_t)(next - *at);
		*at = next;
		return finish(scanner, PIECE_ASCII);
	}
	while (*at < end) {
		if (interrupts(scanner, **at))
			return finish(scanner,
			              scanner->state == SCAN_UTF8 ? PIECE_BAD : PIECE_STRING);
		if (take_byte(scanner, *(*at)++))
			return true;
	}
	return false;
}

bool piece_is_picture(const struct piece *piece)
{
	return (piece->final == 'P' && piece->start[strspn(piece->start, "0123456789;")] == 'q') ||
	       (piece->final == '_' && piece->start[0] == 'G') ||
	       (piece->final == ']' && starts_with(piece->start, "1337;File"));
}
