#include "console/modes.h"

#include "base/maths.h"

/* Private modes, which follow CSI ?, have their numbers negated. */
static const int numbers[MODE_COUNT] = {[MODE_ORIGIN] = -6,
                                        [MODE_SIDE_MARGINS] = -69,
                                        [MODE_INSERT] = 4,
                                        [MODE_NEWLINE] = 20,
                                        [MODE_WRAP] = -7,
                                        [MODE_CURSOR] = -25,
                                        [MODE_SYNCHRONIZED] = -2026,
                                        [MODE_MOUSE_X10] = -9,
                                        [MODE_MOUSE_CLICKS] = -1000,
                                        [MODE_MOUSE_DRAGS] = -1002,
                                        [MODE_MOUSE_MOTION] = -1003,
                                        [MODE_MOUSE_UTF8] = -1005,
                                        [MODE_MOUSE_RXVT] = -1015,
                                        [MODE_MOUSE_SGR] = -1006,
                                        [MODE_MOUSE_PIXELS] = -1016};

/* These change only what the terminal sends, or how it looks around the cells. */
static const int harmless[] = {
	12,    34,                                       /* local echo; GNU screen's cursor */
	-1,    -8,    -66,   -67,   -1034, -1035, -1036, /* keys */
	-1037, -1039, -7727, -9001,                      /* more keys */
	-4,    -5,    -12,   -40,   -1010, -1011, -1042, /* smooth scrolling, blinking and so on */
	-1001, -1007,                                    /* the mouse */
	-1004, -2004, -2031, -2048, -5522,               /* reports and pastes */
	-80,   -1070, -8452,                             /* sixels */
	-2027,                                           /* widths, which are doubted anyway */
};

enum { VT52_MODE = -2 };

#define MOUSE_TRACKING                                                                             \
	(1U << MODE_MOUSE_X10 | 1U << MODE_MOUSE_CLICKS | 1U << MODE_MOUSE_DRAGS |                 \
	 1U << MODE_MOUSE_MOTION)

void modes_set(struct modes *modes, enum mode mode, bool on)
{
	uint32_t bit = 1U << mode;

	/* A terminal has only one way of tracking the mouse at a time. */
	modes->on &= ~(bit & MOUSE_TRACKING ? MOUSE_TRACKING : bit);
	modes->on |= on ? bit : 0;
}

static int find(const int *list, int count, int number)
{
	int place = 0;

	while (place < count && list[place] != number)
		place++;
	return place;
}

enum mode mode_find(bool is_private, int number)
{
	return (enum mode)find(numbers, MODE_COUNT, is_private ? -number : number);
}

bool modes_note_other(struct modes *modes, bool is_private, int number, bool on)
{
	number = is_private ? -number : number;
	if (find(harmless, COUNT_OF(harmless), number) < (int)COUNT_OF(harmless))
		return false;
	if (number == VT52_MODE) /* which a reset enters */
		return true;
	int place = find(modes->unknown, modes->unknown_count, number);
	bool was_on = place < modes->unknown_count;

	if (on && !was_on && place < MOST_UNKNOWN_MODES)
		modes->unknown[modes->unknown_count++] = number;
	else if (!on && was_on)
		modes->unknown[place] = modes->unknown[--modes->unknown_count];
	return on || was_on;
}

static void add_each(uint32_t modes, char final, struct buffer *out)
{
	for (int mode = 0; mode < MODE_COUNT; mode++)
		if (modes >> mode & 1)
			buffer_printf(out, "\033[%s%d%c", numbers[mode] < 0 ? "?" : "",
			              numbers[mode] < 0 ? -numbers[mode] : numbers[mode], final);
}

/* Resets come first, as resetting one way of tracking the mouse turns any other off too. */
void modes_add_change(uint32_t from, uint32_t to, struct buffer *out)
{
	add_each(from & ~to, 'l', out);
	add_each(to & ~from, 'h', out);
}

void charsets_add_change(struct charsets from, struct charsets to, struct buffer *out)
{
	for (size_t i = 0; i < COUNT_OF(to.sets); i++)
		if (from.sets[i] != to.sets[i])
			buffer_printf(out, "\033%c%c", i == 0 ? '(' : ')',
			              to.sets[i] != 0 ? to.sets[i] : 'B');
	if (from.shifted != to.shifted)
		buffer_add_text(out, to.shifted ? "\016" : "\017");
}
