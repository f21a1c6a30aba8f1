#include "app/idle/loan.h"

#include "app/idle/gate.h"
#include "output/encoder.h"
#include "output/sgr.h"
#include "term/tty.h"
#include "text/layout.h"

/* Not terminfo's, which may also reset the margins or touch the title. This one saves the cursor.
 */
#define ALTERNATE_ON "\033[?1049h"
#define ALTERNATE_OFF "\033[?1049l"
#define SAVE_CURSOR "\0337"

/* The effects may have any of these when they are stopped. */
#define EFFECTS_MODES                                                                              \
	(1U << MODE_WRAP | 1U << MODE_SYNCHRONIZED | 1U << MODE_MOUSE_DRAGS |                      \
	 1U << MODE_MOUSE_MOTION | 1U << MODE_MOUSE_SGR)

static bool needs_repaint(const struct console_state *screen, struct loan_terms terms)
{
	return screen->may_be_on_alternate || !terms.has_alternate;
}

static bool has_row_margins(const struct console_state *screen)
{
	return screen->margins.row > 0 || screen->margins.end_row < screen->rows->count;
}

static bool has_side_margins(const struct console_state *screen)
{
	return screen->margins.col > 0 || screen->margins.end_col < screen->rows->cols;
}

static bool is_all_ascii(const struct rows *rows)
{
	for (int row = 0; row < rows->count; row++)
		for (int col = 0; col < rows->lines[row]->stored; col++)
			if (rows->lines[row]->cells[col].glyph > '~')
				return false;
	return true;
}

bool loan_is_possible(const struct console *console, struct loan_terms terms)
{
	const struct console_state *screen = console_state(console);
	const struct line *line = screen->rows->lines[screen->cursor.row];

	/* A wrap that is due comes back only by printing the last cell again. */
	bool is_at_edge = screen->cursor.col == screen->margins.end_col - 1 ||
	                  screen->cursor.col == screen->rows->cols - 1;
	bool knows_line = line->fidelity == FIDELITY_EXACT ||
	                  (line->fidelity == FIDELITY_PARTIAL && line->length > 0);
	bool has_margins = has_row_margins(screen) || has_side_margins(screen);

	/* Terminals differ on how they report the cursor in origin mode. */
	if (modes_has(&screen->modes, MODE_ORIGIN) || screen->rendition.extras != 0 ||
	    screen->charsets.is_unsure || !console_is_between(console))
		return false;
	if ((is_at_edge && !knows_line) || (has_margins && screen->doubts_margins))
		return false;
	if (!needs_repaint(screen, terms))
		return terms.knows_cursor || !(is_at_edge || has_margins);
	/* Line drawing is repainted in UTF-8. */
	return terms.knows_cursor && console_fidelity(console) == FIDELITY_EXACT &&
	       (!terms.caps->style.ascii_only || is_all_ascii(screen->rows));
}

static void add_pen(uint64_t pen, struct buffer *out)
{
	out->length =
		(size_t)(sgr_put(buffer_reserve(out, SGR_MAX_BYTES), PEN_UNKNOWN, pen) - out->data);
}

static void add_address(struct cursor at, struct buffer *out)
{
	buffer_printf(out, "\033[%d;%dH", at.row + 1, at.col + 1);
}

/* Puts the terminal in the usual modes, from the command's. It moves the cursor. */
static void add_leave(const struct console_state *screen, struct buffer *out)
{
	modes_add_change(screen->modes.on, MODES_USUAL, out);
	charsets_add_change(screen->charsets, (struct charsets){0}, out);
	buffer_add_text(out, has_row_margins(screen) ? "\033[r" : "");
}

/* Switching screens has overwritten the saved cursor, unless a multiplexer keeps those apart. */
static void add_save_again(const struct console_state *screen, const struct caps *caps,
                           struct buffer *out)
{
	const struct saved_cursor *saved = &screen->saved[0];

	if (caps->is_relayed && !saved->is_explicit)
		return;
	add_address(saved->at, out);
	add_pen(saved->rendition.pen, out);
	charsets_add_change((struct charsets){0}, saved->charsets, out);
	buffer_add_text(out, SAVE_CURSOR);
	charsets_add_change(saved->charsets, (struct charsets){0}, out);
}

static void add_margins(const struct console_state *screen, struct buffer *out)
{
	struct area margins = screen->margins;

	modes_add_change(0, screen->modes.on & 1U << MODE_SIDE_MARGINS, out);
	if (has_side_margins(screen))
		buffer_printf(out, "\033[%d;%ds", margins.col + 1, margins.end_col);
	if (has_row_margins(screen))
		buffer_printf(out, "\033[%d;%dr", margins.row + 1, margins.end_row);
}

static void add_cursor(const struct console *console, struct buffer *out)
{
	const struct console_state *screen = console_state(console);
	const struct line *line = screen->rows->lines[screen->cursor.row];
	struct cursor at = screen->cursor;

	if (screen->wraps_next && (line_raw_cell(line, at.col).glyph & GLYPH_TAIL))
		at.col--;
	add_address(at, out);
	if (!screen->wraps_next)
		return;
	struct cell last = line_raw_cell(line, at.col);

	add_pen(last.pen, out);
	out->length = (size_t)(clusters_put(screen->clusters, last.glyph,
	                                    buffer_reserve(out, GLYPH_MAX_BYTES)) -
	                       out->data);
}

/* The way back from the usual modes. Without `places_cursor`, that is in its place already. */
static void add_enter(const struct console *console, bool places_cursor, struct buffer *out)
{
	const struct console_state *screen = console_state(console);

	add_margins(screen, out);
	if (places_cursor)
		add_cursor(console, out);
	add_pen(screen->rendition.pen, out);
	charsets_add_change((struct charsets){0}, screen->charsets, out);
	modes_add_change(MODES_USUAL, screen->modes.on & ~(1U << MODE_SIDE_MARGINS), out);
}

/* Most terminals bring back the character sets with the cursor, but tmux does not. */
static void add_switch_back(const struct console_state *screen, struct buffer *out)
{
	buffer_add_text(out, ALTERNATE_OFF);
	charsets_add_change(screen->charsets, (struct charsets){0}, out);
}

void loan_add_probe(const struct console *console, const struct caps *caps, struct buffer *out)
{
	const struct console_state *screen = console_state(console);

	buffer_add_text(out, ALTERNATE_ON);
	add_leave(screen, out);
	add_address((struct cursor){screen->cursor.col == 0, screen->cursor.row}, out);
	add_switch_back(screen, out);
	buffer_add_text(out, ASK_CURSOR);
	add_save_again(screen, caps, out);
	add_enter(console, true, out);
}

void loan_begin(struct loan *loan, const struct console *console, struct loan_terms terms,
                struct buffer *out)
{
	const struct console_state *screen = console_state(console);

	*loan = (struct loan){.terms = terms, .copy = console_copy(console)};
	buffer_add_text(out, needs_repaint(screen, terms) ? "" : ALTERNATE_ON);
	add_leave(screen, out);
}

void loan_resize(struct loan *loan, int cols, int rows)
{
	console_resize(loan->copy, cols, rows);
	loan->is_resized = true;
}

static void add_repaint(const struct loan *loan, struct buffer *out)
{
	const struct console_state *screen = console_state(loan->copy);
	struct encoder encoder;
	struct page page;

	page_init(&page, screen->rows->cols, screen->rows->count, screen->clusters);
	layout_page((struct lines_shown){.screen = screen->rows}, &page, false);
	encoder_init(&encoder, loan->terms.caps->screen);
	encoder_update(&encoder, &page.grid, NO_BUDGET, out);
	encoder_free(&encoder);
	page_free(&page);
}

void loan_add_end(const struct loan *loan, bool may_repaint, struct buffer *out)
{
	const struct console_state *screen = console_state(loan->copy);
	bool repaints = needs_repaint(screen, loan->terms);

	/* After a resize, only the terminal knows where its own screen has put the cursor. */
	bool places_cursor = repaints || (loan->terms.knows_cursor && !loan->is_resized);

	buffer_add_text(out, CANCEL_SEQUENCE "\033[m");
	modes_add_change(loan->terms.caps->modern ? EFFECTS_MODES
	                                          : EFFECTS_MODES & ~(1U << MODE_SYNCHRONIZED),
	                 MODES_USUAL, out);
	if (repaints && may_repaint)
		add_repaint(loan, out);
	buffer_add_text(out, loan->terms.knows_cursor ? FENCE : "");
	if (!repaints)
		add_switch_back(screen, out);
	if (!repaints && places_cursor)
		add_save_again(screen, loan->terms.caps, out);
	add_enter(loan->copy, places_cursor, out);
}

void loan_free(struct loan *loan)
{
	console_close(loan->copy);
	loan->copy = NULL;
}
