#include <stdlib.h>

#include "base/alloc.h"
#include "console/model.h"

struct console *console_open(int cols, int rows, enum line_ends line_ends,
                             struct clusters *clusters)
{
	struct console *console = xcalloc(1, sizeof *console);

	console->options.line_ends = line_ends;
	console->scanner.strings_span_lines = line_ends == ENDS_AS_SENT;
	console->is_edited = line_ends == ENDS_AS_SENT;
	console->state.clusters = clusters;
	console->state.rows = &console->screens[0];
	rows_crop(console->state.rows, console->state.rows, cols, rows, 0);
	reset_modes(console);
	console->may_start_lower = true;
	return console;
}

struct console *console_copy(const struct console *original)
{
	struct console *console = xcalloc(1, sizeof *console);

	*console = *original;
	for (size_t i = 0; i < COUNT_OF(console->screens); i++) {
		const struct rows *rows = &original->screens[i];

		console->screens[i] = (struct rows){0};
		rows_crop(&console->screens[i], rows, rows->cols, rows->count, 0);
	}
	console->state.rows = &console->screens[console->state.on_alternate];
	return console;
}

void console_close(struct console *console)
{
	if (console == NULL)
		return;
	rows_free(&console->screens[0]);
	rows_free(&console->screens[1]);
	free(console);
}

struct console_options *console_options(struct console *console)
{
	return &console->options;
}

const struct console_state *console_state(const struct console *console)
{
	return &console->state;
}

bool console_is_between(const struct console *console)
{
	return console->scanner.state == SCAN_GROUND;
}

bool console_is_full(const struct console *console)
{
	return console->options.most_scrolled > 0 &&
	       console->state.scrolled_since_clear >= console->options.most_scrolled;
}

void console_feed(struct console *console, const char *bytes, size_t length)
{
	const struct piece *piece = &console->scanner.piece;
	const uint8_t *start = (const uint8_t *)bytes;
	const uint8_t *at = start;

	while (length > 0 && !console_is_full(console) &&
	       scanner_next(&console->scanner, &at, start + length)) {
		if (piece->type == PIECE_ASCII) {
			print_ascii(console, piece->ascii, piece->length);
		} else if (piece->type == PIECE_CODE) {
			print_code(console, piece->code);
		} else if (piece->type == PIECE_BAD) {
			print_code(console, REPLACEMENT);
			note_ambiguity(console);
			if (console->state.bad_at == 0)
				console->state.bad_at = console->state.taken + (size_t)(at - start);
		} else {
			obey(console, piece);
		}
	}
	console->state.taken += length;
}

void console_finish(struct console *console)
{
	if (console->scanner.state == SCAN_UTF8 || console->scanner.state == SCAN_STRING)
		console_feed(console, "\030", 1);
}

void console_stop_wrapping(struct console *console)
{
	modes_set(&console->state.modes, MODE_WRAP, false);
}

void console_indent(struct console *console, int rows, int indent)
{
	struct console_state *state = &console->state;

	rows_shift(state->rows, (struct area){0, state->rows->cols, 0, rows}, -indent, 0);
	if (state->cursor.col > 0 && indent > 0)
		move_to(console, (struct cursor){state->cursor.col + indent, state->cursor.row});
}

/* Real terminals reflow their lines, each in its own way, so what we keep is only a likeness. */
void console_resize(struct console *console, int cols, int rows)
{
	struct console_state *state = &console->state;
	struct cursor *on_main = state->on_alternate ? &state->saved[0].at : &state->cursor;
	int lost = max_int(on_main->row + 1 - rows, 0);

	for (size_t i = 0; i < COUNT_OF(console->screens); i++) {
		struct rows *screen = &console->screens[i];

		if (screen->count > 0)
			rows_crop(screen, screen, cols, rows, i == 0 ? lost : 0);
		rows_distrust(screen, FIDELITY_PARTIAL);
	}
	on_main->row -= lost;
	state->scrolled += lost;
	console->may_start_lower = true; /* as a terminal may bring rows back from its history */
	state->margins = whole_screen(console);
	move_to(console, state->cursor);
}

enum fidelity console_fidelity(const struct console *console)
{
	return console->state.modes.unknown_count > 0 ? FIDELITY_DOUBTFUL
	                                              : rows_fidelity(console->state.rows);
}

/* Terminals give an emoji of several code points one cell, two or more. */
static bool has_unsure_widths(const struct console *console, int row)
{
	const struct line *line = console->state.rows->lines[row];

	for (int col = 0; col < line->stored; col++)
		if (clusters_reach(console->state.clusters, line->cells[col].glyph) > 0)
			return true;
	return false;
}

/* The rows that this opens at the top hold whatever was there before we began. */
static void start_lower(struct console *console, int down)
{
	struct console_state *state = &console->state;

	rows_scroll(state->rows, whole_screen(console), -down, 0);
	for (int row = 0; row < min_int(down, state->rows->count); row++)
		line_distrust(state->rows->lines[row], FIDELITY_PARTIAL);
	if (state->saved[0].is_explicit || console->has_used_alternate)
		state->saved[0].at.row += down;
}

bool console_check_cursor(struct console *console, struct cursor reported)
{
	struct console_state *state = &console->state;
	int right = reported.col - state->cursor.col;
	int down = reported.row - state->cursor.row;
	bool cols_agree =
		right == 0 || (reported.col > 0 && has_unsure_widths(console, state->cursor.row));
	bool agrees = cols_agree &&
	              (down == 0 || (down > 0 && console->may_start_lower && !state->on_alternate));
	bool wraps_next = state->wraps_next && agrees && right == 0;

	if (!agrees) {
		forget_screen(console);
		state->saved[0].is_explicit = false;
	} else if (down > 0) {
		start_lower(console, down);
	}
	console->may_start_lower = console->may_start_lower && state->on_alternate;
	move_to(console, reported);
	state->wraps_next = wraps_next;
	return agrees;
}

void console_drop_alternate(struct console *console)
{
	use_screen(console, false);
	console->lacks_alternate = true;
	if (console->has_used_alternate)
		console_doubt(console);
}

void console_doubt(struct console *console)
{
	struct console_state *state = &console->state;

	rows_distrust(state->rows, FIDELITY_DOUBTFUL);
	/* Some sequences reset the pen and the margins on the way. */
	if (state->rendition.pen != 0)
		state->rendition.extras |= EXTRA_UNKNOWN;
	state->doubts_margins = true;
}
