#include "output/cursor.h"

#include <stdlib.h>

#include "base/buffer.h"

char *csi_put(char *out, int number, char final)
{
	*out++ = '\033';
	*out++ = '[';
	if (number != 1)
		out = put_number(out, number);
	*out++ = final;
	return out;
}

static char *put_address(char *out, struct cursor to)
{
	out = csi_put(out, to.row + 1, 'H');
	if (to.col == 0)
		return out;
	out[-1] = ';';
	out = put_number(out, to.col + 1);
	*out++ = 'H';
	return out;
}

static char *put_vertical(char *out, int down)
{
	if (down > 4)
		return csi_put(out, down, 'B');
	if (down < -1)
		return csi_put(out, -down, 'A');
	if (down == -1) {
		*out++ = '\033';
		*out++ = 'M';
	}
	for (; down > 0; down--)
		*out++ = '\n';
	return out;
}

static char *put_horizontal(char *out, int right)
{
	if (right > 0)
		return csi_put(out, right, 'C');
	if (right < -4)
		return csi_put(out, -right, 'D');
	for (; right < 0; right++)
		*out++ = '\b';
	return out;
}

char *cursor_put_move(char *out, struct cursor from, struct cursor to, bool has_absolute_column)
{
	enum { IMPOSSIBLE = 99 };

	if (from.row == CURSOR_LOST)
		return put_address(out, to);
	int relative =
		from.col == CURSOR_LOST ? IMPOSSIBLE : cursor_horizontal_cost(to.col - from.col);
	int from_margin = 1 + cursor_horizontal_cost(to.col);
	int direct = has_absolute_column ? csi_length(to.col + 1) : IMPOSSIBLE;
	int across = min_int(relative, min_int(from_margin, direct));
	int address = csi_length(to.row + 1) + (to.col > 0 ? csi_length(to.col + 1) - 2 : 0);

	if (address <= across + cursor_vertical_cost(to.row - from.row))
		return put_address(out, to);
	/* Across first: that also cancels a wrap that is pending at the last column. */
	if (across == relative) {
		out = put_horizontal(out, to.col - from.col);
	} else if (across == direct) {
		out = csi_put(out, to.col + 1, 'G');
	} else {
		*out++ = '\r';
		out = put_horizontal(out, to.col);
	}
	return put_vertical(out, to.row - from.row);
}

char *cursor_put_steps(char *out, struct cursor from, struct cursor to)
{
	if (from.col == CURSOR_LOST || to.col == 0) {
		*out++ = '\r';
		from.col = 0;
	}
	out = put_horizontal(out, to.col - from.col);
	return to.row == from.row
	               ? out
	               : csi_put(out, abs(to.row - from.row), to.row > from.row ? 'B' : 'A');
}
