#include "output/sgr.h"

#include "base/buffer.h"
#include "gfx/cell.h"

static char *put_parameter(char *out, int number)
{
	out = put_number(out, number);
	*out++ = ';';
	return out;
}

/* `base` is 30 for the foreground and 40 for the background. */
static char *put_colour(char *out, int colour, int base)
{
	if (colour == PEN_DEFAULT)
		return put_parameter(out, base + 9);
	if (colour >= PEN_RGB) {
		out = put_parameter(put_parameter(out, base + 8), 2);
		for (int shift = 16; shift >= 0; shift -= 8)
			out = put_parameter(out, colour >> shift & 0xff);
		return out;
	}
	if (colour < 16)
		return put_parameter(out, colour < 8 ? base + colour : base + 60 + colour - 8);
	return put_parameter(put_parameter(put_parameter(out, base + 8), 5), colour);
}

/* A VT100 can only turn attributes off by a reset. Otherwise it is used where it is shorter. */
static bool needs_reset(uint64_t from, uint64_t to)
{
	return from == PEN_UNKNOWN || (from & ~to & ATTR_ALL) != 0 ||
	       ((to & from & ATTR_ALL) == 0 &&
	        (pen_fg(to) == PEN_DEFAULT || pen_fg(to) != pen_fg(from)) &&
	        pen_bg(to) == PEN_DEFAULT && pen_bg(from) != PEN_DEFAULT);
}

char *sgr_put(char *out, uint64_t from, uint64_t to)
{
	if (from == to)
		return out;
	*out++ = '\033';
	*out++ = '[';
	if (to == 0) {
		*out++ = 'm';
		return out;
	}
	if (needs_reset(from, to)) {
		out = put_parameter(out, 0);
		from = 0;
	}
	for (size_t i = 0; (to & ~from & ATTR_ALL) != 0 && i < ATTR_COUNT; i++)
		if (to & ~from & attributes[i].bit)
			out = put_parameter(out, attributes[i].sgr_on);
	if (pen_fg(to) != pen_fg(from))
		out = put_colour(out, pen_fg(to), 30);
	if (pen_bg(to) != pen_bg(from))
		out = put_colour(out, pen_bg(to), 40);
	out[-1] = 'm';
	return out;
}
