#include "term/parser.h"

#include <string.h>

#include "base/environment.h"
#include "base/maths.h"

enum { BEL = 0x07, ESC = 0x1b, LONGEST_STRING = 4096 };
enum {
	BUTTON_BITS = 3,
	RIGHT_BUTTON = 2,
	NO_BUTTON = 3,
	WHEEL_UP = 64,
	WHEEL_DOWN = 65,
	MOTION_BIT = 32,
	EXTRA_BUTTON_BITS = 64 | 128
};

static void take_as(enum token_type type, const struct parser *parser, struct token *token)
{
	token->type = type;
	token->length = parser->length;
	memcpy(token->bytes, parser->bytes, parser->length + 1);
}

static void take_mouse(int code, bool released, int col, int row, struct token *token)
{
	int button = code & (BUTTON_BITS | EXTRA_BUTTON_BITS);
	bool placed = col > 0 && row > 0;

	token->type = TOKEN_MOUSE;
	token->col = placed ? col - 1 : MOUSE_NOWHERE;
	token->row = placed ? row - 1 : MOUSE_NOWHERE;
	if (code & MOTION_BIT)
		token->action = button == NO_BUTTON ? MOUSE_HOVER : MOUSE_DRAG;
	else if (button == NO_BUTTON || (button == 0 && released))
		token->action = MOUSE_RELEASE;
	else if (button == 0)
		token->action = MOUSE_PRESS;
	else if (released)
		token->action = MOUSE_OTHER;
	else if (button == WHEEL_UP || button == WHEEL_DOWN)
		token->action = button == WHEEL_UP ? MOUSE_WHEEL_UP : MOUSE_WHEEL_DOWN;
	else
		token->action = button == RIGHT_BUTTON ? MOUSE_RIGHT_PRESS : MOUSE_OTHER_PRESS;
}

/* Reads the first three parameters of a sequence, and returns its final byte. */
static uint8_t read_numbers(const uint8_t *at, int numbers[3])
{
	for (size_t count = 0; *at < '@' && *at != '\0'; at++) {
		if (*at == ';')
			count++;
		else if (*at >= '0' && *at <= '9' && count < 3)
			numbers[count] = min_int(numbers[count] * 10 + (*at - '0'), 99999);
	}
	return *at;
}

static void take_sgr_mouse(const uint8_t *at, struct token *token)
{
	int numbers[3] = {0};
	bool released = read_numbers(at, numbers) == 'm';
	bool negative = strchr((const char *)at, '-') != NULL;

	take_mouse(numbers[0], released, negative ? 0 : numbers[1], numbers[2], token);
}

static bool is_notice(const char *body, char final)
{
	return strcmp(body, "I") == 0 || strcmp(body, "O") == 0 ||
	       (final == 'n' && starts_with(body, "?997;")) ||
	       (final == 't' && starts_with(body, "48;"));
}

/* Replies that we did not ask for come to nothing. */
static void take_control(const struct parser *parser, struct token *token)
{
	const char *body = (const char *)parser->bytes + 2;
	char final = (char)parser->bytes[parser->length - 1];

	if (body[0] == '<' && (final == 'M' || final == 'm'))
		take_sgr_mouse(parser->bytes + 3, token);
	else if (final == 'n' && body[0] != '?')
		token->type = TOKEN_ACKNOWLEDGE;
	else if (final == 'c' && body[0] == '?')
		take_as(TOKEN_IDENTITY, parser, token);
	else if (final == 'c' && body[0] == '>')
		take_as(TOKEN_DESCRIPTION, parser, token);
	else if (strcmp(body, "?2026;1$y") == 0 || strcmp(body, "?2026;2$y") == 0)
		token->type = TOKEN_SYNCHRONIZED;
	else if (is_notice(body, final))
		token->type = TOKEN_NOTICE;
	else if (strchr("<=>?", body[0]) == NULL && final != 't' && final != 'y')
		take_as(TOKEN_KEY, parser, token);
}

static int hex_digit(uint8_t byte)
{
	return byte <= '9' ? byte & 0xf : ((byte & 7) + 9) & 0xf;
}

/* Each channel of rgb:R/G/B has one to four digits, of which two are enough. */
static bool read_colour(const char *at, rgb *colour)
{
	*colour = 0;
	for (int i = 0; i < 3; i++, at = strchr(at + 1, '/')) {
		if (at == NULL || at[1] == '\0')
			return false;
		bool is_short = at[2] == '/' || at[2] < ' ';

		*colour = *colour << 8 | (rgb)(16 * hex_digit((uint8_t)at[1]) +
		                               hex_digit((uint8_t)at[is_short ? 1 : 2]));
	}
	return true;
}

static void take_string(const struct parser *parser, struct token *token)
{
	const char *bytes = (const char *)parser->bytes;

	token->entry = TOKEN_BACKDROP;
	if (strncmp(bytes, "\033]4;", 4) == 0) {
		token->entry = 0;
		for (const char *at = bytes + 4; *at >= '0' && *at <= '9' && at < bytes + 8; at++)
			token->entry = 10 * token->entry + (*at - '0');
	}
	if (bytes[1] == 'P')
		take_as(TOKEN_DESCRIPTION, parser, token);
	else if ((token->entry != TOKEN_BACKDROP || strncmp(bytes, "\033]11;", 5) == 0) &&
	         token->entry < BASIC_COLOURS && read_colour(strchr(bytes, ':'), &token->colour))
		token->type = TOKEN_COLOUR;
}

/* Past the end of the store, each byte replaces the last, so a sequence keeps its final byte. */
static void store(struct parser *parser, uint8_t byte)
{
	if (parser->length < TOKEN_MAX_BYTES)
		parser->length++;
	parser->bytes[parser->length - 1] = byte;
	parser->bytes[parser->length] = '\0';
}

static void expect(struct parser *parser, int state, size_t length)
{
	parser->state = state;
	parser->wanted = length;
}

/* Each of these takes a stored byte, and returns whether it ends the sequence. */

static bool in_ground(struct parser *parser, uint8_t byte, struct token *token)
{
	if (byte == ESC)
		parser->state = IN_ESCAPE;
	else if (byte >= 0xc2 && byte <= 0xf4)
		expect(parser, IN_UTF8, parser->length + (byte >= 0xf0 ? 3 : byte >= 0xe0 ? 2 : 1));
	else
		take_as(TOKEN_KEY, parser, token);
	return token->type == TOKEN_KEY;
}

static bool in_escape(struct parser *parser, uint8_t byte, struct token *token)
{
	if (byte == '[')
		parser->state = IN_CONTROL;
	else if (byte == ']' || byte == 'P')
		expect(parser, IN_STRING, LONGEST_STRING);
	else if (byte == 'O')
		expect(parser, IN_COUNTED, 3);
	else
		return in_ground(parser, byte, token);
	return false;
}

static bool in_control(struct parser *parser, uint8_t byte, struct token *token)
{
	/* rxvt ends its shifted keys with $. */
	bool is_final = byte >= '@' || (byte == '$' && parser->bytes[2] != '?');

	if (parser->length == 3 && byte == 'M')
		expect(parser, IN_X10_MOUSE, 6);
	else if (parser->length == 3 && byte == '[') /* a function key of the Linux console */
		expect(parser, IN_COUNTED, 4);
	else if (is_final)
		take_control(parser, token);
	return is_final && parser->state == IN_CONTROL;
}

static bool in_string(struct parser *parser, uint8_t byte, struct token *token)
{
	if (byte == ESC) {
		parser->state = IN_STRING_ESCAPE;
		return false;
	}
	if (byte == BEL || parser->state == IN_STRING_ESCAPE) {
		take_string(parser, token);
		return true;
	}
	return --parser->wanted == 0;
}

static bool in_counted(const struct parser *parser, struct token *token)
{
	const uint8_t *bytes = parser->bytes;

	if (parser->length < parser->wanted)
		return false;
	if (parser->state == IN_X10_MOUSE)
		take_mouse(max_int(bytes[3] - 32, 0), false, bytes[4] - 32, bytes[5] - 32, token);
	else
		take_as(TOKEN_KEY, parser, token);
	return true;
}

/* Whether a byte cannot belong to the sequence under way, and so starts the next. */
static bool interrupts(const struct parser *parser, uint8_t byte)
{
	switch (parser->state) {
	case IN_GROUND:
		return false;
	case IN_CONTROL:
		return byte < ' ' || byte > '~';
	case IN_STRING:
		return parser->length == 2 ? (byte < '0' || byte > '9') && byte != '>'
		                           : byte < ' ' && byte != BEL && byte != ESC;
	case IN_UTF8:
		return (byte & 0xc0) != 0x80;
	case IN_ESCAPE:
	case IN_STRING_ESCAPE:
	case IN_COUNTED:
	case IN_X10_MOUSE:
		break;
	}
	return byte == ESC;
}

static bool feed_byte(struct parser *parser, uint8_t byte, struct token *token)
{
	/* That ESC did not end the string, but cut it short to start a sequence. */
	if (parser->state == IN_STRING_ESCAPE && byte != '\\') {
		parser->state = IN_ESCAPE;
		parser->length = 1;
	}
	store(parser, byte);
	switch (parser->state) {
	case IN_GROUND:
		return in_ground(parser, byte, token);
	case IN_ESCAPE:
		return in_escape(parser, byte, token);
	case IN_CONTROL:
		return in_control(parser, byte, token);
	case IN_STRING:
	case IN_STRING_ESCAPE:
		return in_string(parser, byte, token);
	case IN_COUNTED:
	case IN_X10_MOUSE:
	case IN_UTF8:
		break;
	}
	return in_counted(parser, token);
}

bool token_is_cursor_report(const struct token *token, int *col, int *row)
{
	int numbers[3] = {0};

	if (token->type != TOKEN_KEY || !starts_with(token->bytes, "\033[") ||
	    token->bytes[token->length - 1] != 'R')
		return false;
	read_numbers((const uint8_t *)token->bytes + 2, numbers);
	*row = numbers[0] - 1;
	*col = numbers[1] - 1;
	return *row >= 0 && *col >= 0;
}

void parser_give_up(struct parser *parser, struct token *token)
{
	token->type = TOKEN_NONE;
	/* Escape, or Alt with a character that also starts sequences. */
	if (parser->length <= 2)
		take_as(TOKEN_KEY, parser, token);
	parser->state = IN_GROUND;
	parser->length = 0;
}

bool parser_next(struct parser *parser, const uint8_t **at, const uint8_t *end, struct token *token)
{
	token->type = TOKEN_NONE;
	while (*at < end && token->type == TOKEN_NONE) {
		if (interrupts(parser, **at)) {
			parser_give_up(parser, token);
		} else if (feed_byte(parser, *(*at)++, token)) {
			parser->state = IN_GROUND;
			parser->length = 0;
		}
	}
	return token->type != TOKEN_NONE;
}

bool parser_is_waiting(const struct parser *parser, bool only_keys)
{
	return parser->state != IN_GROUND &&
	       (only_keys || parser->length <= 2 || parser->state == IN_UTF8);
}
