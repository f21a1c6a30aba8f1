#include "console/pens.h"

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

enum {
	SGR_UNDERLINE = 4,
	SGR_USUAL_FONT = 10,
	SGR_DOUBLE_UNDERLINE = 21,
	SGR_NO_UNDERLINE = 24,
	SGR_FOREGROUND = 30,
	SGR_BACKGROUND = 40,
	SGR_OVERLINE = 53,
	SGR_NO_OVERLINE = 55,
	SGR_UNDERLINE_COLOUR = 58,
	SGR_USUAL_UNDERLINE_COLOUR = 59,
};

/* Counted from SGR_FOREGROUND or SGR_BACKGROUND. */
enum { COLOUR_EXTENDED = 8, COLOUR_USUAL = 9, COLOUR_BRIGHT = 60 };

/* Returns whether the code is one of the eight attributes. */
static bool set_attribute(uint64_t *pen, int code)
{
	bool is_known = false;

	for (size_t i = 0; i < ATTR_COUNT; i++) {
		if (code == attributes[i].sgr_on)
			*pen |= attributes[i].bit;
		else if (code == attributes[i].sgr_off)
			*pen &= ~(uint64_t)attributes[i].bit;
		else
			continue;
		is_known = true;
	}
	return is_known;
}

/* `style` is the number after a colon, as in 4:3 for a curly underline; or -1. */
static void set_other(struct rendition *rendition, int code, int style)
{
	if (code == SGR_UNDERLINE || code == SGR_NO_UNDERLINE)
		rendition->extras &= ~(uint32_t)EXTRA_UNDERLINE_STYLE;
	if (code == SGR_DOUBLE_UNDERLINE || (code == SGR_UNDERLINE && style > 1))
		rendition->extras |= EXTRA_UNDERLINE_STYLE;
	if (code == SGR_UNDERLINE && style == 0)
		code = SGR_NO_UNDERLINE;

	if (code == SGR_OVERLINE)
		rendition->extras |= EXTRA_OVERLINE;
	else if (code == SGR_NO_OVERLINE)
		rendition->extras &= ~(uint32_t)EXTRA_OVERLINE;
	else if (code == SGR_USUAL_UNDERLINE_COLOUR)
		rendition->extras &= ~(uint32_t)EXTRA_UNDERLINE_COLOUR;
	else if (!set_attribute(&rendition->pen, code) && code != SGR_DOUBLE_UNDERLINE &&
	         code != SGR_USUAL_FONT)
		rendition->extras |= EXTRA_UNKNOWN;
}

static bool is_colour(int code, int base)
{
	return (code >= base && code <= base + COLOUR_USUAL) ||
	       (code >= base + COLOUR_BRIGHT && code < base + COLOUR_BRIGHT + 8);
}

/* The colour that the parameter at *at sets, which moves past any more that belong to it. */
static int read_colour(const struct parameters *list, int *at, int base, int colour)
{
	int code = list->values[*at] - base;

	if (code == COLOUR_EXTENDED) {
		*at += extended_colour(list, *at, &colour);
		return colour;
	}
	if (code == COLOUR_USUAL)
		return PEN_DEFAULT;
	return code >= COLOUR_BRIGHT ? code - COLOUR_BRIGHT + 8 : code;
}

void rendition_apply(struct rendition *rendition, const struct parameters *list)
{
	for (int i = 0; i < list->count; i++) {
		uint64_t pen = rendition->pen;
		int code = list->values[i];
		int unused = PEN_DEFAULT;

		if (list->after_colon[i])
			continue;
		if (code == 0) {
			*rendition = (struct rendition){0, rendition->extras & EXTRA_LINK};
		} else if (is_colour(code, SGR_FOREGROUND)) {
			rendition->pen =
				pen_make(read_colour(list, &i, SGR_FOREGROUND, pen_fg(pen)),
			                 pen_bg(pen), pen_attrs(pen));
		} else if (is_colour(code, SGR_BACKGROUND)) {
			rendition->pen = pen_make(
				pen_fg(pen), read_colour(list, &i, SGR_BACKGROUND, pen_bg(pen)),
				pen_attrs(pen));
		} else if (code == SGR_UNDERLINE_COLOUR) {
			i += extended_colour(list, i, &unused);
			rendition->extras |= EXTRA_UNDERLINE_COLOUR;
		} else {
			bool has_style = i + 1 < list->count && list->after_colon[i + 1];

			set_other(rendition, code, has_style ? list->values[i + 1] : -1);
		}
	}
}
