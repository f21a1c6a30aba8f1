#include "text/escapes.h"

#include <stddef.h>
#include <string.h>

#include "base/colour.h"
#include "gfx/cell.h"

enum { BEL = 0x07, C1_LEAD = 0xc2, C1_TERMINATOR = 0x9c, MAX_PARAMETERS = 32 };

struct parameters {
	int count;
	int values[MAX_PARAMETERS];
	bool after_colon[MAX_PARAMETERS];
};

/* Reads the colour after a 38, 48 or 58 at `at`, and returns how many parameters it takes. */
static int extended_colour(const struct parameters *list, int at, int *colour)
{
	const int *rest = list->values + at + 1;
	int left = list->count - at - 1;
	int joined = 0;

	while (joined < left && list->after_colon[at + 1 + joined])
		joined++;
	if (joined > 0)
		left = joined;
	if (left >= 2 && rest[0] == 5) {
		if (rest[1] <= 255)
			*colour = rest[1];
		return 2;
	}
	if (left >= 4 && rest[0] == 2) {
		rest += joined >= 5 ? 2 : 1; /* the colon form may name a colour space */
		*colour = PEN_RGB | (int)rgb_make(min_int(rest[0], 255), min_int(rest[1], 255),
		                                  min_int(rest[2], 255));
		return 4;
	}
	return left;
}

static uint32_t with_attribute(uint32_t attrs, int code)
{
	for (size_t i = 0; i < ATTR_COUNT; i++) {
		if (code == attributes[i].sgr_on)
			attrs |= attributes[i].bit;
		else if (code == attributes[i].sgr_off)
			attrs &= ~attributes[i].bit;
	}
	return attrs;
}

/* The colour that a code sets, counting from `base`: 30 for the foreground, 40 for the other. */
static int basic_colour(int colour, int code, int base)
{
	if (code >= base && code < base + 8)
		return code - base;
	if (code >= base + 60 && code < base + 68)
		return code - base - 60 + 8;
	return code == 0 || code == base + 9 ? PEN_DEFAULT : colour;
}

static uint64_t apply_sgr(uint64_t pen, const struct parameters *list)
{
	int fg = pen_fg(pen);
	int bg = pen_bg(pen);
	int underline_colour = PEN_DEFAULT;
	uint32_t attrs = pen_attrs(pen);

	for (int i = 0; i < list->count; i++) {
		int code = list->values[i];

		if (list->after_colon[i])
			continue;
		if (code == 4 && i + 1 < list->count && list->after_colon[i + 1] &&
		    list->values[i + 1] == 0)
			code = 24;
		attrs = code == 0 ? 0 : with_attribute(attrs, code);
		fg = basic_colour(fg, code, 30);
		bg = basic_colour(bg, code, 40);
		if (code == 38 || code == 48 || code == 58)
			i += extended_colour(list, i,
			                     code == 38   ? &fg
			                     : code == 48 ? &bg
			                                  : &underline_colour);
	}
	return pen_make(fg, bg, attrs);
}

static const uint8_t *skip_control_sequence(const uint8_t *at, const uint8_t *end, uint64_t *pen)
{
	struct parameters list = {.count = 1};
	bool plain = true;

	for (; at < end && *at >= ' ' && *at < '@'; at++) {
		int *value = &list.values[list.count - 1];

		if (*at >= '0' && *at <= '9')
			*value = min_int(*value * 10 + (*at - '0'), 99999);
		else if ((*at == ';' || *at == ':') && list.count < MAX_PARAMETERS)
			list.after_colon[list.count++] = *at == ':';
		else
			plain = false;
	}
	if (at == end || *at < '@' || *at > '~')
		return at;
	if (*at == 'm' && plain)
		*pen = apply_sgr(*pen, &list);
	return at + 1;
}

/* A string that is never terminated ends with its line, so a stray byte cannot hide a file. */
static const uint8_t *skip_string(const uint8_t *at, const uint8_t *end)
{
	const uint8_t *line_end = NULL;

	for (; at < end; at++) {
		uint8_t next = at + 1 < end ? at[1] : 0;

		if (*at == BEL)
			return at + 1;
		if ((*at == ESC && next == '\\') || (*at == C1_LEAD && next == C1_TERMINATOR))
			return at + 2;
		if (*at == ESC || (*at == C1_LEAD && next >= 0x80 && next < 0xa0))
			break;
		if (line_end == NULL && (*at == '\n' || *at == '\r'))
			line_end = at;
	}
	return line_end != NULL ? line_end : at;
}

const uint8_t *escape_skip(int32_t introducer, const uint8_t *at, const uint8_t *end, uint64_t *pen)
{
	int kind = introducer - 0x40; /* a C1 control stands for ESC and this letter */

	if (introducer == ESC) {
		const uint8_t *first = at;

		while (at < end && *at >= ' ' && *at < '0')
			at++;
		if (at == end || *at < '0' || *at > '~')
			return at;
		kind = at == first ? *at : '0';
		at++;
	}
	if (kind == '[')
		return skip_control_sequence(at, end, pen);
	/* ESC k is the title string of screen and tmux. */
	return strchr("]PX^_k", kind) != NULL ? skip_string(at, end) : at;
}
