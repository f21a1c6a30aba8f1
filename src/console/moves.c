/* Moves the cursor, within the margins and between the two screens. */
#include <stdlib.h>

#include "console/model.h"

void move_to(struct console *console, struct cursor at)
{
	struct console_state *state = &console->state;

	state->cursor = (struct cursor){clamp_int(at.col, 0, state->rows->cols - 1),
	                                clamp_int(at.row, 0, state->rows->count - 1)};
	state->wraps_next = console->follows_last = console->overstrikes = false;
}

/*
 * After the last column, xterm's cursor is still on it and tmux's is past it. A move that depends
 * on the column then ends in different places.
 */
static void move_from_here(struct console *console, struct cursor to)
{
	if (console->state.wraps_next)
		note_ambiguity(console);
	move_to(console, to);
}

/* Both count from 1, and 0 leaves that one as it is. */
void move_to_address(struct console *console, int col, int row)
{
	struct console_state *state = &console->state;
	struct area within =
		has_mode(console, MODE_ORIGIN) ? state->margins : whole_screen(console);
	struct cursor to = state->cursor;

	if (row > 0) {
		to.row = min_int(within.row + row, within.end_row) - 1;
		console->may_start_lower = console->may_start_lower && state->on_alternate;
	}
	if (col > 0) {
		to.col = min_int(within.col + col, within.end_col) - 1;
		move_to(console, to);
	} else {
		move_from_here(console, to);
	}
}

/* A margin stops a move towards it, unless the cursor is beyond it already. */
static int step(int from, int distance, int margin, int end_margin)
{
	if (distance < 0)
		return max_int(from + distance, from >= margin ? margin : 0);
	return from < end_margin ? min_int(from + distance, end_margin - 1) : from + distance;
}

void move_by(struct console *console, int right, int down)
{
	const struct console_state *state = &console->state;
	struct cursor from = state->cursor;
	struct area margins = state->margins;

	/* Some terminals back up over the end of a line that wrapped. */
	if (right < 0 && from.col == 0 && from.row > 0 && state->rows->lines[from.row - 1]->wraps)
		note_ambiguity(console);
	move_from_here(console,
	               (struct cursor){step(from.col, right, margins.col, margins.end_col),
	                               step(from.row, down, margins.row, margins.end_row)});
}

void move_to_line_start(struct console *console)
{
	const struct console_state *state = &console->state;
	int col = state->cursor.col >= state->margins.col ? state->margins.col : 0;

	move_to(console, (struct cursor){col, state->cursor.row});
}

/* Backwards if negative. A wrap that is due stays so after a tab. */
void move_by_tabs(struct console *console, int count)
{
	const struct console_state *state = &console->state;
	int last = state->rows->cols - 1;
	int col = state->cursor.col;

	if (count > 0 && state->wraps_next)
		return;
	for (int left = abs(count); left > 0 && (count > 0 ? col < last : col > 0);) {
		col += count > 0 ? 1 : -1;
		left -= console->tab_stops[col];
	}
	move_by(console, col - state->cursor.col, 0);
}

/* One row down, or up if negative. At the margin it scrolls instead. */
void move_by_line(struct console *console, int down)
{
	const struct console_state *state = &console->state;
	struct cursor at = state->cursor;

	if (at.row != (down > 0 ? state->margins.end_row - 1 : state->margins.row))
		at.row += down;
	else if (at.col >= state->margins.col && at.col < state->margins.end_col)
		scroll_up(console, down);
	move_from_here(console, at);
}

/* Margins with less than two rows or columns between them are refused, as xterm does. */
void set_margins(struct console *console, struct area margins)
{
	struct area whole = whole_screen(console);

	margins.end_col = min_int(margins.end_col, whole.end_col);
	margins.end_row = min_int(margins.end_row, whole.end_row);
	if (margins.end_col - margins.col < min_int(2, whole.end_col) ||
	    margins.end_row - margins.row < min_int(2, whole.end_row))
		return;
	console->state.margins = margins;
	console->state.doubts_margins = false;
	if (margins.col > 0 || margins.end_col < whole.end_col)
		console->state.needs_vt420 = true;
	move_to_address(console, 1, 1);
}

/*
 * xterm has a saved cursor for each screen, which mode 1049 uses too. tmux has one for that mode,
 * and one for programs on both screens. They agree only on the last that a program has saved.
 */
void save_cursor(struct console *console, bool is_explicit)
{
	struct console_state *state = &console->state;

	state->saved[!state->on_alternate].is_explicit = false;
	state->saved[state->on_alternate] = (struct saved_cursor){state->cursor, state->rendition,
	                                                          state->charsets, is_explicit};
	if (is_explicit)
		console->last_explicit = state->saved[state->on_alternate];
}

static bool charsets_differ(struct charsets a, struct charsets b)
{
	return a.sets[0] != b.sets[0] || a.shifted != b.shifted || a.is_unsure || b.is_unsure;
}

/* A real terminal may now have any pen that was saved. That outlasts a clearing of the screen. */
void doubt_restored_pen(struct console *console)
{
	struct console_state *state = &console->state;
	const struct saved_cursor *candidates[] = {&state->saved[0], &state->saved[1],
	                                           &console->last_explicit};

	for (size_t i = 0; i < COUNT_OF(candidates); i++) {
		if (candidates[i]->rendition.pen != state->rendition.pen)
			state->rendition.extras |= EXTRA_UNKNOWN;
		if (charsets_differ(candidates[i]->charsets, state->charsets))
			state->charsets.is_unsure = true;
	}
	note_ambiguity(console);
}

void restore_cursor(struct console *console, bool is_explicit)
{
	struct console_state *state = &console->state;
	const struct saved_cursor *saved = &state->saved[state->on_alternate];

	/* On a switch of screens, tmux leaves the character sets as they are. */
	bool is_unsure = !is_explicit && charsets_differ(saved->charsets, state->charsets);

	move_to(console, saved->at);
	state->rendition = saved->rendition;
	state->charsets = saved->charsets;
	state->charsets.is_unsure = state->charsets.is_unsure || is_unsure;
	if (is_explicit && !saved->is_explicit)
		doubt_restored_pen(console);
}

/* The alternate screen starts empty here. Only mode 1049 promises that of a real one. */
void use_screen(struct console *console, bool alternate)
{
	struct console_state *state = &console->state;
	const struct rows *main_screen = &console->screens[0];

	state->may_be_on_alternate = alternate;
	if (alternate == state->on_alternate)
		return;
	state->on_alternate = alternate;
	state->rows = &console->screens[alternate];
	console->follows_last = console->overstrikes = false;
	if (!alternate)
		return;
	if (state->rows->count == 0)
		rows_crop(state->rows, state->rows, main_screen->cols, main_screen->count, 0);
	rows_scroll(state->rows, whole_screen(console), state->rows->count, 0);
	console->has_used_alternate = true;
}
