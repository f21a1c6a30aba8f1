/* Erases, inserts, deletes and scrolls. What is emptied takes the pen's background. */
#include "console/model.h"

enum { TO_END, FROM_START, ALL };

static uint64_t background_of(const struct console *console)
{
	return console->state.rendition.pen & PEN_BG_BITS;
}

static void erase_area(struct console *console, struct area area)
{
	rows_erase(console->state.rows, area, background_of(console));
}

/* With a wrap due, xterm edits the last column, and tmux finds nothing there to edit. */
static void end_edit_at_cursor(struct console *console)
{
	if (console->state.wraps_next)
		line_distrust(cursor_line(console), FIDELITY_PARTIAL);
	console->follows_last = console->overstrikes = false;
}

static void erase_columns(struct console *console, int col, int end_col)
{
	int row = console->state.cursor.row;

	erase_area(console,
	           (struct area){col, min_int(end_col, console->state.rows->cols), row, row + 1});
	end_edit_at_cursor(console);
}

void erase_in_row(struct console *console, int how)
{
	int col = console->state.cursor.col;

	if (how <= ALL)
		erase_columns(console, how == TO_END ? col : 0,
		              how == FROM_START ? col + 1 : MAX_COLS);
}

void erase_cells(struct console *console, int count)
{
	erase_columns(console, console->state.cursor.col, console->state.cursor.col + count);
}

/* Nothing that was in doubt is left. */
void clear_screen(struct console *console)
{
	struct console_state *state = &console->state;

	rows_scroll(state->rows, whole_screen(console), state->rows->count, background_of(console));
	state->needs_vt420 = state->needs_vt420 && has_mode(console, MODE_SIDE_MARGINS);
	console->follows_last = console->overstrikes = false;
}

/* For when a real terminal may have been cleared. An empty screen is true as far as it goes. */
void forget_screen(struct console *console)
{
	clear_screen(console);
	note_ambiguity(console);
	console->state.doubts_margins = true;
}

void erase_in_display(struct console *console, int how)
{
	struct console_state *state = &console->state;
	struct area others = whole_screen(console);
	bool is_home = state->cursor.col == 0 && state->cursor.row == 0;

	if (how == ALL || (how == TO_END && is_home)) {
		clear_screen(console);
		if (how == TO_END && console->may_start_lower && !state->on_alternate)
			note_ambiguity(console);
		if (!state->on_alternate)
			state->scrolled_since_clear = 0;
	} else if (how < ALL) {
		if (how == TO_END)
			others.row = state->cursor.row + 1;
		else
			others.end_row = state->cursor.row;
		erase_area(console, others);
		erase_in_row(console, how);
	}
}

static bool is_between_sides(const struct console_state *state)
{
	return state->cursor.col >= state->margins.col &&
	       state->cursor.col < state->margins.end_col;
}

/* Inserts them if the count is negative. */
void delete_cells(struct console *console, int count)
{
	const struct console_state *state = &console->state;
	struct cursor at = state->cursor;

	if (is_between_sides(state))
		rows_shift(state->rows,
		           (struct area){at.col, state->margins.end_col, at.row, at.row + 1}, count,
		           background_of(console));
	end_edit_at_cursor(console);
}

/* Inserts them if the count is negative. */
void delete_lines(struct console *console, int count)
{
	struct console_state *state = &console->state;
	struct area below = state->margins;
	bool is_inside = is_between_sides(state) && state->cursor.row >= below.row &&
	                 state->cursor.row < below.end_row;

	below.row = state->cursor.row;
	if (is_inside)
		rows_scroll(state->rows, below, count, background_of(console));
	/* xterm then goes to the start of the line. tmux stays, and acts outside the margins too.
	 */
	if (!is_inside || state->cursor.col != below.col)
		note_ambiguity(console);
	state->scrolls++;
	console->follows_last = console->overstrikes = false;
}

static void note_leaving(struct console *console, int count)
{
	struct console_state *state = &console->state;

	for (int row = 0; row < count && !console_is_full(console); row++) {
		if (console->options.on_scroll != NULL)
			console->options.on_scroll(console->options.context,
			                           state->rows->lines[row]);
		state->scrolled++;
		state->scrolled_since_clear++;
	}
}

/* Down if the count is negative. */
void scroll_up(struct console *console, int count)
{
	struct console_state *state = &console->state;
	struct area margins = state->margins;

	if (!state->on_alternate && margins.row == 0 && margins.col == 0 &&
	    margins.end_col == state->rows->cols)
		note_leaving(console, min_int(count, margins.end_row));
	rows_scroll(state->rows, margins, count, background_of(console));
	state->scrolls++;
	console->follows_last = console->overstrikes = false;
}

void fill_rectangle(struct console *console, struct area area, uint32_t glyph)
{
	struct console_state *state = &console->state;
	struct cell cell = cell_make(glyph, state->rendition.pen);

	area.end_col = min_int(area.end_col, state->rows->cols);
	area.end_row = min_int(area.end_row, state->rows->count);
	state->needs_vt420 = true;
	console->follows_last = console->overstrikes = false;
	if (area.col >= area.end_col)
		return;
	if (glyph == 0 || cell_is_blank(cell))
		erase_area(console, area);
	else
		rows_fill(state->rows, area, cell);
	/* xterm erases a rectangle with the whole pen. */
	if (glyph == 0 && (state->rendition.pen & ATTR_SEEN_ON_BLANK))
		note_ambiguity(console);
}
