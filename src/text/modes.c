#include "text/modes.h"

#include "base/maths.h"

enum { SHIFT_OUT = 0x0e, SHIFT_IN = 0x0f };
enum { ORIGIN, SYNCHRONIZED };

/* Bracketed paste, the keypad, focus reports and the cursor's shape are never touched. */
static const struct mode_switch {
	const char *leader;
	int number;
	bool usually_on;
} switches[] = {[ORIGIN] = {"?", 6, false},
                [SYNCHRONIZED] = {"?", 2026, false},
                {"", 4, false},     /* insert */
                {"", 20, false},    /* LF returns too */
                {"?", 7, true},     /* wrap */
                {"?", 12, false},   /* the cursor blinks, */
                {"?", 25, true},    /* and shows */
                {"?", 2048, false}, /* reports of resizes */
                {"?", 9, false},    /* the rest are the mouse's */
                {"?", 1000, false},
                {"?", 1002, false},
                {"?", 1003, false},
                {"?", 1005, false},
                {"?", 1015, false},
                {"?", 1006, false},
                {"?", 1016, false}};

/* A terminal has only one way of tracking the mouse at a time. */
static bool is_tracking(int number)
{
	return number == 9 || (number >= 1000 && number <= 1003);
}

static void set_switch(struct modes *modes, char leader, int number, bool on)
{
	for (size_t i = 0; i < COUNT_OF(switches); i++) {
		bool is_it = switches[i].number == number;

		if (switches[i].leader[0] != leader ||
		    !(is_it || (is_tracking(number) && is_tracking(switches[i].number))))
			continue;
		modes->changed &= ~(1U << i);
		modes->changed |= (uint32_t)(is_it && on != switches[i].usually_on) << i;
	}
}

static void note_csi(struct modes *modes, const struct piece *piece)
{
	const struct parameters *list = &piece->parameters;

	if (piece->intermediate != 0)
		return;
	for (int i = 0; (piece->final == 'h' || piece->final == 'l') && i < list->count; i++)
		set_switch(modes, piece->leader, list->values[i], piece->final == 'h');
	if (piece->final == 'r' && piece->leader == 0) {
		modes->top = list->values[0];
		modes->bottom = list->count > 1 ? list->values[1] : 0;
	}
	if (piece->final == 'u' && (piece->leader == '>' || piece->leader == '='))
		modes->has_key_flags = true;
}

void modes_note(struct modes *modes, const struct piece *piece)
{
	if (piece->type == PIECE_CSI)
		note_csi(modes, piece);
	else if (piece->type == PIECE_CONTROL &&
	         (piece->code == SHIFT_OUT || piece->code == SHIFT_IN))
		modes->shifted = piece->code == SHIFT_OUT;
	else if (piece->type == PIECE_ESCAPE &&
	         (piece->intermediate == '(' || piece->intermediate == ')'))
		modes->charsets[piece->intermediate == ')'] =
			(char)(piece->final == 'B' ? 0 : piece->final);
}

struct modes modes_after_soft_reset(struct modes modes)
{
	set_switch(&modes, '\0', 4, false);
	set_switch(&modes, '?', 6, false);
	set_switch(&modes, '?', 7, true);
	set_switch(&modes, '?', 25, true);
	return (struct modes){.changed = modes.changed, .has_key_flags = modes.has_key_flags};
}

bool modes_hold_screen(const struct modes *modes)
{
	return modes->changed >> SYNCHRONIZED & 1;
}

static void add_switches(const struct modes *modes, bool enters, struct buffer *out)
{
	for (size_t i = 0; i < COUNT_OF(switches); i++)
		if (modes->changed >> i & 1)
			buffer_printf(out, "\033[%s%d%c", switches[i].leader, switches[i].number,
			              switches[i].usually_on != enters ? 'h' : 'l');
}

void modes_add_leave(const struct modes *modes, struct buffer *out)
{
	add_switches(modes, false, out);
	buffer_printf(out, "%s%s%s%s", modes->top + modes->bottom > 0 ? "\033[r" : "",
	              modes->charsets[0] != 0 ? "\033(B" : "", modes->shifted ? "\017" : "",
	              modes->has_key_flags ? "\033[>0u" : "");
}

void modes_add_enter(const struct modes *modes, struct buffer *out)
{
	if (modes->top + modes->bottom > 0)
		buffer_printf(out, "\033[%d;%.0dr", max_int(modes->top, 1), modes->bottom);
	for (size_t i = 0; i < COUNT_OF(modes->charsets); i++)
		if (modes->charsets[i] != 0)
			buffer_printf(out, "\033%c%c", "()"[i], modes -> charsets[i]);
	buffer_printf(out, "%s%s", modes->shifted ? "\016" : "",
	              modes->has_key_flags ? "\033[<u" : "");
	add_switches(modes, true, out);
}

int modes_address_of(const struct modes *modes, int row)
{
	return modes->changed >> ORIGIN & 1 ? max_int(row + 2 - max_int(modes->top, 1), 1)
	                                    : row + 1;
}
