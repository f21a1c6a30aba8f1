/* Puts characters on the screen, and wraps. */
#include "console/model.h"

enum { FIRST_LINE_DRAWING = '`' };

/* What the DEC Special Graphics set has in place of ` to ~. */
static const uint16_t line_drawing[] = {
	0x25c6, 0x2592, 0x2409, 0x240c, 0x240d, 0x240a, 0x00b0, 0x00b1, 0x2424, 0x240b, 0x2518,
	0x2510, 0x250c, 0x2514, 0x253c, 0x23ba, 0x23bb, 0x2500, 0x23bc, 0x23bd, 0x251c, 0x2524,
	0x2534, 0x252c, 0x2502, 0x2264, 0x2265, 0x03c0, 0x2260, 0x00a3, 0x00b7};

/* A line ends at the right margin, unless the cursor is already past that. */
static int line_limit(const struct console_state *state)
{
	return state->cursor.col < state->margins.end_col ? state->margins.end_col
	                                                  : state->rows->cols;
}

/* Wraps if a glyph does not fit. Returns false if it still does not. */
static inline bool make_room(struct console *console, int width)
{
	struct console_state *state = &console->state;
	bool fits = state->cursor.col + width <= line_limit(state);

	if (fits && !state->wraps_next)
		return true;
	if (!fits || !has_mode(console, MODE_WRAP))
		line_distrust(cursor_line(console), FIDELITY_PARTIAL);
	if (!has_mode(console, MODE_WRAP) || width > state->margins.end_col - state->margins.col)
		return fits;
	cursor_line(console)->wraps = true;
	move_to_line_start(console);
	move_by_line(console, 1);
	return state->cursor.col + width <= line_limit(state);
}

/* Returns the cells at the cursor for the caller to write, and moves the cursor past them. */
static inline struct cell *take_cells(struct console *console, int count, int width)
{
	struct console_state *state = &console->state;
	int col = state->cursor.col;
	int limit = line_limit(state);

	if (has_mode(console, MODE_INSERT))
		delete_cells(console, -count);
	if (state->rendition.extras != 0 || state->charsets.is_unsure)
		line_distrust(cursor_line(console), FIDELITY_PARTIAL);
	else if (cursor_line(console)->fidelity == FIDELITY_PARTIAL)
		line_renew(cursor_line(console), state->rows->cols, col, col + count);
	console->last_at = (struct cursor){col + count - width, state->cursor.row};
	console->follows_last = true;
	console->overstrikes = false;
	state->cursor.col = min_int(col + count, limit - 1);
	state->wraps_next = col + count == limit && has_mode(console, MODE_WRAP);
	return line_open(cursor_line(console), col, col + count);
}

/* As man writes them: a letter over itself is bold, and one with an underscore is underlined. */
static struct cell overstruck(struct cell under, struct cell over)
{
	uint64_t kept = under.pen & (ATTR_BOLD | ATTR_UNDERLINE);

	if (under.glyph == over.glyph)
		return cell_make(over.glyph, over.pen | kept | ATTR_BOLD);
	if (under.glyph != '_' && over.glyph != '_')
		return over;
	return cell_make(over.glyph == '_' ? under.glyph : over.glyph,
	                 over.pen | kept | ATTR_UNDERLINE);
}

static void write_copies(struct cell *cells, int count, struct cell cell)
{
	struct cell second = cell.glyph & GLYPH_WIDE ? cell_tail(cell) : cell;

	for (int i = 0; i + 1 < count; i += 2) {
		cells[i] = cell;
		cells[i + 1] = second;
	}
	if (count % 2 == 1)
		cells[count - 1] = cell;
}

/* Prints the last grapheme so many times, as much of a row at once as fits. */
static void print_last(struct console *console, int count, uint64_t pen)
{
	struct console_state *state = &console->state;
	struct cell cell = {grapheme_glyph(&console->last, console->state.clusters), pen};

	if (console->overstrikes)
		cell = overstruck(line_raw_cell(cursor_line(console), state->cursor.col), cell);
	int width = cell.glyph & GLYPH_WIDE ? 2 : 1;

	console->follows_last = false;
	while (count > 0 && make_room(console, width)) {
		int copies = min_int(count, (line_limit(state) - state->cursor.col) / width);

		write_copies(take_cells(console, copies * width, width), copies * width, cell);
		count = has_mode(console, MODE_WRAP) ? count - copies : 0;
	}
}

static void begin_narrow(struct console *console, int32_t code)
{
	console->last.codes[0] = code;
	console->last.count = console->last.width = 1;
	console->last.has_joiner = false;
}

static void print_one_by_one(struct console *console, const uint8_t *ascii, size_t length)
{
	bool draws_lines = charsets_draw_lines(console->state.charsets);

	for (const uint8_t *at = ascii; at < ascii + length; at++) {
		begin_narrow(console, draws_lines && *at >= FIRST_LINE_DRAWING
		                              ? line_drawing[*at - FIRST_LINE_DRAWING]
		                              : *at);
		print_last(console, 1, console->state.rendition.pen);
	}
}

/* Nearly all of a flood of output comes through this loop. */
void print_ascii(struct console *console, const uint8_t *ascii, size_t length)
{
	struct console_state *state = &console->state;
	uint64_t pen = state->rendition.pen;

	if (console->overstrikes || charsets_draw_lines(state->charsets)) {
		print_one_by_one(console, ascii, length);
		return;
	}
	begin_narrow(console, ascii[length - 1]);
	while (length > 0 && make_room(console, 1)) {
		size_t count = min_size(length, (size_t)(line_limit(state) - state->cursor.col));
		struct cell *cells = take_cells(console, (int)count, 1);

		for (size_t i = 0; i < count; i++)
			cells[i] = (struct cell){ascii[i], pen};
		ascii += count;
		length -= count;
	}
}

/* The last grapheme has gained a code point, and may have grown too wide for its row. */
static void reprint_last(struct console *console, int old_width)
{
	struct cursor at = console->last_at;
	struct line *line = console->state.rows->lines[at.row];
	struct cell cell = {grapheme_glyph(&console->last, console->state.clusters),
	                    line_raw_cell(line, at.col).pen};

	if (console->last.width == old_width) {
		write_copies(line_open(line, at.col, at.col + old_width), old_width, cell);
	} else {
		rows_erase(console->state.rows,
		           (struct area){at.col, at.col + 1, at.row, at.row + 1}, 0);
		move_to(console, at);
		print_last(console, 1, cell.pen);
	}
}

void print_code(struct console *console, int32_t code)
{
	struct grapheme before = console->last;

	if (console->follows_last && grapheme_extend(&console->last, code)) {
		reprint_last(console, before.width);
		/* Terminals agree on accents, but not on what else may join a character. */
		if (!grapheme_is_accent(code))
			line_distrust(cursor_line(console), FIDELITY_PARTIAL);
		return;
	}
	console->last = grapheme_begin(code);
	if (console->last.width > 0) {
		print_last(console, 1, console->state.rendition.pen);
	} else {
		console->last = before;
		line_distrust(cursor_line(console), FIDELITY_PARTIAL);
	}
}

void print_again(struct console *console, int count)
{
	const struct console_state *state = &console->state;

	/* tmux repeats only ASCII that it has just printed, and stops at the end of the row. */
	bool is_plain = console->follows_last && console->last.codes[0] < 0x80 &&
	                !state->wraps_next && state->cursor.col + count <= line_limit(state);

	if (console->last.width > 0)
		print_last(console, min_int(count, MAX_COLS), state->rendition.pen);
	if (!is_plain)
		note_ambiguity(console);
}

/*
 * To overstrike a wide letter, man may go back one step or two. It also expects to get back over a
 * letter in the last column, as over any other.
 */
void print_backspace(struct console *console)
{
	bool strikes = console->follows_last && !console->is_edited;
	bool is_second_step = console->has_backed_twice && console->overstrikes;

	if (strikes)
		move_to(console, console->last_at);
	else if (!is_second_step)
		move_by(console, -1, 0);
	console->overstrikes = strikes || is_second_step;
	console->has_backed_twice = strikes && console->last.width == 2;
}
