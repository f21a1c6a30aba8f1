#include "text/pens.h"

#include "base/colour.h"
#include "gfx/cell.h"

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

uint64_t pen_after_sgr(uint64_t pen, const struct parameters *list)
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
