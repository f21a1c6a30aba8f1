/*
 * What each control and sequence does. One that is not listed here might have done anything, so it
 * puts the whole screen in doubt until that is cleared or has scrolled away.
 */
#include <string.h>

#include "base/environment.h"
#include "base/option.h"
#include "console/model.h"

enum { ENQUIRY = 0x05, SHIFT_OUT = 0x0e, SHIFT_IN = 0x0f, TAB_WIDTH = 8 };

/* Private modes that act at once, and are not kept. */
enum { COLUMNS = 3, FLASH = 5, SAVE = 1048 };
enum { PLAIN_SWITCH = 47, CLEARING_SWITCH = 1047, SAVING_SWITCH = 1049 };

/* A CSI sequence by its leader, intermediate and final bytes, as one number for a switch. */
#define CSI(leader, intermediate, final) ((leader) << 16 | (intermediate) << 8 | (final))

static int csi_name(const struct piece *piece)
{
	return CSI(piece->leader, piece->intermediate, piece->final);
}

/* A parameter that is missing or 0 has its default. */
static int parameter(const struct piece *piece, int place, int otherwise)
{
	const struct parameters *list = &piece->parameters;

	return place < list->count && list->values[place] > 0 ? list->values[place] : otherwise;
}

/* DECSTR, as tput init sends. The cursor stays, and so do the mouse's modes. */
static void reset_softly(struct console *console)
{
	struct console_state *state = &console->state;

	for (enum mode mode = 0; mode < MODE_SYNCHRONIZED; mode++)
		modes_set(&state->modes, mode, MODES_USUAL >> mode & 1);
	state->rendition = (struct rendition){0};
	state->margins = whole_screen(console);
	/* What tmux captures shifts to line drawing without having chosen it. */
	state->charsets = (struct charsets){
		.sets[1] = (char)(console->options.line_ends == ENDS_AS_SENT ? 0 : '0')};
}

void reset_modes(struct console *console)
{
	struct console_state *state = &console->state;

	state->modes = (struct modes){.saved = MODES_USUAL};
	reset_softly(console);
	state->saved[0] = state->saved[1] = (struct saved_cursor){.charsets = state->charsets};
	console->last_explicit = state->saved[0];
	for (int col = 0; col < MAX_COLS; col++)
		console->tab_stops[col] = col % TAB_WIDTH == 0;
	move_to_address(console, 1, 1);
}

static void switch_screens(struct console *console, int how, bool alternate)
{
	bool changes = alternate != console->state.on_alternate;
	bool was_unsure = console->state.may_be_on_alternate && !console->state.on_alternate;

	if (console->lacks_alternate)
		return;
	if (was_unsure) {
		console_doubt(console);
		console->state.rendition.extras |= EXTRA_UNKNOWN;
	}
	if (how == SAVING_SWITCH && changes && alternate)
		save_cursor(console, false);
	use_screen(console, alternate);
	if (how == SAVING_SWITCH && changes && !alternate)
		restore_cursor(console, false);
	if (how == SAVING_SWITCH && !changes && !alternate)
		doubt_restored_pen(console);
	if (how == SAVING_SWITCH && alternate)
		console->state.saved[1].is_explicit = false;
	/* Terminals differ on what these leave on the screen, and on where the cursor goes. */
	if (how == SAVING_SWITCH ? !changes : alternate)
		note_ambiguity(console);
}

static void set_known_mode(struct console *console, enum mode mode, bool on)
{
	struct console_state *state = &console->state;

	modes_set(&state->modes, mode, on);
	if (mode == MODE_ORIGIN)
		move_to_address(console, 1, 1);
	if (mode == MODE_SIDE_MARGINS && !on) {
		state->margins.col = 0;
		state->margins.end_col = state->rows->cols;
	}
}

static void set_mode(struct console *console, bool is_private, int number, bool on)
{
	enum mode mode = mode_find(is_private, number);

	if (mode != MODE_COUNT)
		set_known_mode(console, mode, on);
	else if (is_private &&
	         (number == PLAIN_SWITCH || number == CLEARING_SWITCH || number == SAVING_SWITCH))
		switch_screens(console, number, on);
	else if (is_private && number == SAVE && on)
		save_cursor(console, true);
	else if (is_private && number == SAVE)
		restore_cursor(console, true);
	else if (is_private && number == COLUMNS && console->options.line_ends == ENDS_AS_SENT)
		forget_screen(console); /* tput init sends it, and only some terminals then clear */
	else if (modes_note_other(&console->state.modes, is_private, number, on))
		console_doubt(console);
	console->state.alerts += is_private && number == FLASH;
}

/* Returns false if the sequence is not about modes. */
static bool change_modes(struct console *console, const struct piece *piece)
{
	struct modes *modes = &console->state.modes;
	int name = csi_name(piece);

	for (int i = 0; i < piece->parameters.count; i++) {
		int number = piece->parameters.values[i];
		uint32_t bit = 1U << mode_find(true, number);

		if (name == 'h' || name == 'l' || name == CSI('?', 0, 'h') ||
		    name == CSI('?', 0, 'l'))
			set_mode(console, piece->leader == '?', number, piece->final == 'h');
		else if (name == CSI('?', 0, 's'))
			modes->saved = (modes->saved & ~bit) | (modes->on & bit);
		else if (name == CSI('?', 0, 'r'))
			set_mode(console, true, number, (modes->saved & bit) != 0);
		else
			return false;
	}
	return true;
}

/* Returns false if the sequence does not move the cursor. */
static bool move_cursor(struct console *console, const struct piece *piece)
{
	int count = parameter(piece, 0, 1);
	int name = csi_name(piece);

	if (name == 'E' || name == 'F')
		move_to_line_start(console);
	if (name == 'H' || name == 'f')
		move_to_address(console, parameter(piece, 1, 1), count);
	else if (name == 'G' || name == '`')
		move_to_address(console, count, 0);
	else if (name == 'd')
		move_to_address(console, 0, count);
	else if (name == 'A' || name == 'F')
		move_by(console, 0, -count);
	else if (name == 'B' || name == 'E' || name == 'e')
		move_by(console, 0, count);
	else if (name == 'C' || name == 'a')
		move_by(console, count, 0);
	else if (name == 'D')
		move_by(console, -count, 0);
	else if (name == 'I' || name == 'Z')
		move_by_tabs(console, name == 'I' ? count : -count);
	else if (name == 'u')
		restore_cursor(console, true);
	else
		return false;
	return true;
}

/* Top, left, bottom and right, from the parameter `first` on. */
static struct area rectangle_of(const struct piece *piece, int first)
{
	return (struct area){.row = parameter(piece, first, 1) - 1,
	                     .col = parameter(piece, first + 1, 1) - 1,
	                     .end_row = parameter(piece, first + 2, MAX_ROWS),
	                     .end_col = parameter(piece, first + 3, MAX_COLS)};
}

/* Returns false if the sequence does not edit the screen. */
static bool edit_screen(struct console *console, const struct piece *piece)
{
	int count = parameter(piece, 0, 1);
	int name = csi_name(piece);

	if (name == 'K' || name == CSI('?', 0, 'K'))
		erase_in_row(console, parameter(piece, 0, 0));
	else if (name == 'J' || name == CSI('?', 0, 'J'))
		erase_in_display(console, parameter(piece, 0, 0));
	else if (name == 'X')
		erase_cells(console, count);
	else if (name == 'P' || name == '@')
		delete_cells(console, name == 'P' ? count : -count);
	else if (name == 'M' || name == 'L')
		delete_lines(console, name == 'M' ? count : -count);
	else if (name == 'S' || name == 'T')
		scroll_up(console, name == 'S' ? count : -count);
	else if (name == 'b')
		print_again(console, count);
	else if (name == CSI(0, '$', 'z') || name == CSI(0, '$', '{'))
		fill_rectangle(console, rectangle_of(piece, 0), 0);
	else if (name == CSI(0, '$', 'x') && count >= ' ' && count <= '~')
		fill_rectangle(console, rectangle_of(piece, 1), (uint32_t)count);
	else
		return false;
	/* A selective erase spares protected cells, and tmux ignores it altogether. */
	if (piece->leader == '?' || piece->final == '{')
		note_ambiguity(console);
	return true;
}

/* Returns false if the sequence sets no margins or tabs, and saves or resets nothing. */
static bool set_up(struct console *console, const struct piece *piece)
{
	struct area margins = console->state.margins;
	int name = csi_name(piece);

	if (name == 'r') {
		margins.row = parameter(piece, 0, 1) - 1;
		margins.end_row = parameter(piece, 1, MAX_ROWS);
		set_margins(console, margins);
	} else if (name == 's' && has_mode(console, MODE_SIDE_MARGINS)) {
		margins.col = parameter(piece, 0, 1) - 1;
		margins.end_col = parameter(piece, 1, MAX_COLS);
		set_margins(console, margins);
	} else if (name == 's') {
		save_cursor(console, true);
	} else if (name == 'g' && parameter(piece, 0, 0) == 0) {
		console->tab_stops[console->state.cursor.col] = false;
	} else if (name == 'g') {
		memset(console->tab_stops, 0, sizeof console->tab_stops);
	} else if (name == CSI(0, '!', 'p')) {
		reset_softly(console);
	} else {
		return false;
	}
	return true;
}

static bool is_query(const struct piece *piece)
{
	switch (csi_name(piece)) {
	case 'c':
	case 'n':
	case 'x':
	case CSI('>', 0, 'c'):
	case CSI('=', 0, 'c'):
	case CSI('>', 0, 'q'):
	case CSI('?', 0, 'n'):
	case CSI('?', 0, 'm'):
	case CSI('?', 0, 'u'):
	case CSI('?', 0, 'S'):
	case CSI(0, '$', 'p'):
	case CSI('?', '$', 'p'):
		return true;
	case 't':
		return parameter(piece, 0, 0) >= 11 && parameter(piece, 0, 0) <= 21;
	default:
		return false;
	}
}

/* Whether it is known to leave the cells and the cursor's place alone. */
static bool is_harmless(const struct piece *piece)
{
	switch (csi_name(piece)) {
	case 'q':              /* the keyboard's lamps */
	case 't':              /* the window, and its stack of titles */
	case CSI(0, ' ', 'q'): /* the cursor's shape */
	case CSI('?', 0, 'c'): /* the same, on the Linux console */
	case CSI(0, '%', 'm'): /* Vim's test of the parser */
	case CSI(0, '#', 'P'): /* the stack of palettes */
	case CSI(0, '#', 'Q'):
	case CSI('<', 0, 'u'): /* kitty's keyboard protocol */
	case CSI('=', 0, 'u'):
		return true;
	default:
		return piece->leader == '>'; /* xterm's settings for keys, titles and the pointer */
	}
}

static void obey_csi(struct console *console, const struct piece *piece)
{
	if (csi_name(piece) == 'm') {
		rendition_apply(&console->state.rendition, &piece->parameters);
		return;
	}
	if (piece->intermediate == 0 && piece->final != 'm' && piece->final != 'K')
		console->is_edited = true;
	if (edit_screen(console, piece) || move_cursor(console, piece) ||
	    change_modes(console, piece) || set_up(console, piece))
		return;
	if (is_query(piece))
		console->state.queries++;
	else if (!is_harmless(piece))
		console_doubt(console);
}

static void reset_fully(struct console *console)
{
	bool was_on_alternate = console->state.may_be_on_alternate;

	use_screen(console, false);
	reset_modes(console);
	erase_in_display(console, 0);
	console->state.may_be_on_alternate = was_on_alternate;
}

static void obey_plain_escape(struct console *console, char final)
{
	if (final == '7') {
		save_cursor(console, true);
	} else if (final == '8') {
		restore_cursor(console, true);
	} else if (final == 'D' || final == 'E' || final == 'M') {
		if (final == 'E')
			move_to_line_start(console);
		move_by_line(console, final == 'M' ? -1 : 1);
	} else if (final == 'H') {
		console->tab_stops[console->state.cursor.col] = true;
	} else if (final == 'c') {
		reset_fully(console);
	} else if (final == 'Z') {
		console->state.queries++;
	} else if (final == 'g') { /* GNU screen's visible bell */
		console->state.alerts++;
	} else if (strchr("=>\\", final) == NULL) { /* the keypad's modes, and a string's end */
		console_doubt(console);
	}
}

static void obey_escape(struct console *console, const struct piece *piece)
{
	char kind = piece->intermediate;
	char final = piece->final;
	bool chooses_set = kind == '(' || kind == ')';

	/* G2 and G3 do nothing until a shift to them, and UTF-8 is in use already. */
	bool is_known = chooses_set ? final == 'B' || final == '0'
	                            : kind == '*' || kind == '+' || (kind == '%' && final == 'G');

	if (chooses_set)
		console->state.charsets.sets[kind == ')'] = (char)(final == 'B' ? 0 : final);
	if (kind == '(')
		console->state.charsets.is_unsure = !is_known;
	if (kind == 0)
		obey_plain_escape(console, final);
	else if (!is_known)
		console_doubt(console);
}

static void obey_control(struct console *console, int32_t control)
{
	enum line_ends line_ends = console->options.line_ends;
	bool feeds = control == '\n' || control == '\v' || control == '\f';

	if (control == '\r' || (control == '\n' && line_ends == ENDS_IN_LF) ||
	    (feeds && has_mode(console, MODE_NEWLINE)))
		move_to_line_start(console);
	if (feeds || (control == '\r' && line_ends == ENDS_IN_CR))
		move_by_line(console, 1);
	else if (control == '\b')
		print_backspace(console);
	else if (control == '\t')
		move_by_tabs(console, 1);
	else if (control == SHIFT_OUT || control == SHIFT_IN)
		console->state.charsets.shifted = control == SHIFT_OUT;
	else if (control == BEL)
		console->state.alerts++;
	else if (control == ENQUIRY)
		console->state.queries++;
}

static void obey_system_command(struct console *console, const struct piece *piece)
{
	/* Titles, the directory, links, and the marks and variables that shells send with a prompt.
	 */
	const char *const *routine = WORDS("0;", "1;", "2;", "7;", "8;", "133;", "633;",
	                                   "1337;SetUserVar", "1337;CurrentDir", "1337;RemoteHost");
	struct console_state *state = &console->state;

	if (starts_with(piece->start, "8;")) {
		state->rendition.extras &= ~(uint32_t)EXTRA_LINK;
		state->rendition.extras |= piece->last == ';' ? 0 : EXTRA_LINK;
	}
	/* Few of these draw: kitty's large text does, and iTerm can be told to clear itself. */
	if (starts_with_any(piece->start, WORDS("66;", "1337;Clear", "1337;Multipart")))
		console_doubt(console);
	if (starts_with_any(piece->start, routine))
		return;
	state->queries += piece->last == '?';
	state->alerts += piece->last != '?';
}

static void obey_string(struct console *console, const struct piece *piece)
{
	struct console_state *state = &console->state;

	if (piece_is_picture(piece)) {
		state->has_picture = true;
		state->queries += piece->final == '_';
		state->alerts++;
		console_doubt(console);
	} else if (piece->final == ']') {
		obey_system_command(console, piece);
	} else if (piece->final == 'P' && starts_with_any(piece->start, WORDS("$q", "+q"))) {
		state->queries++;
	} else if (piece->final != 'k' && strcmp(piece->start, "zz") != 0) {
		/* Those two are a title and Vim's test of the parser. Others may hold anything. */
		state->alerts++;
		console_doubt(console);
	}
}

void obey(struct console *console, const struct piece *piece)
{
	if (piece->type == PIECE_CONTROL)
		obey_control(console, piece->code);
	else if (piece->type == PIECE_CSI)
		obey_csi(console, piece);
	else if (piece->type == PIECE_ESCAPE)
		obey_escape(console, piece);
	else
		obey_string(console, piece);
}
