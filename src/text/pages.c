/* Which screenful of a text shows, and how a console of the right size is come by. */
#include "base/limits.h"
#include "text/layout.h"
#include "text/text.h"

void text_adopt(struct text *text, struct console *console, enum console_use use)
{
	text->console = console;
	text->console_use = use;
	text->page_cols = console_rows(console)->cols;
	text->named = text->follows = true;
	text->centred = false;
	if (use == CONSOLE_SESSION) { /* whose bytes are the terminal's business */
		decoder_close(&text->decoder);
		text_keep_verbatim(text);
	}
}

static void keep_above(void *context, const struct line *leaving)
{
	struct text *text = context;
	const struct console_state *state = console_state(text->console);

	if (text->above.count == 0)
		rows_crop(&text->above, &text->above, state->rows->cols, state->rows->count, 0);
	line_copy(text->above.lines[state->scrolled_since_clear], leaving);
}

/*
 * A program may move the cursor back up to any row that is still on the screen, so we read on until
 * none is.
 */
static void start_console(struct text *text, int cols, int rows)
{
	console_close(text->console);
	rows_free(&text->above);
	text->console = text_open_console(text, (struct extent){cols, rows});
	text->page_cols = cols;
	text->fed = 0;
	if (!text->follows)
		*console_options(text->console) =
			(struct console_options){text_line_ends(text), keep_above, text, rows};
}

static void fit_console(struct text *text, int cols, int rows)
{
	struct console *console = text->console;
	bool fits =
		console != NULL && console_rows(console)->count == rows && text->page_cols == cols;

	if (text->console_use == CONSOLE_SESSION && !fits) {
		console_resize(text->console, cols, rows);
		text->page_cols = cols;
	} else if (text->console_use == CONSOLE_OURS &&
	           (!fits || console_options(console)->line_ends != text_line_ends(text))) {
		start_console(text, cols, rows);
	}
}

struct lines_shown text_lines(struct text *text, int cols, int rows)
{
	fit_console(text, cols, rows);
	text_feed(text);
	const struct console_state *state = console_state(text->console);
	int above = text->follows || state->on_alternate ? 0 : (int)state->scrolled_since_clear;

	return (struct lines_shown){&text->above, above, state->rows};
}

bool text_overflows(const struct text *text)
{
	return console_state(text->console)->scrolled_since_clear > 0;
}

void text_lay_out(struct text *text, struct page *page)
{
	struct lines_shown lines = text_lines(text, page->grid.cols, page->grid.rows);
	const struct console_state *state = console_state(text->console);

	layout_page(lines, page, text->centred);
	page->grid.scrolled = text->follows ? state->scrolled : 0;
	text->is_only_picture = state->has_picture && text->console_use != CONSOLE_SESSION &&
	                        layout_extent(lines, page->grid.rows).rows == 0;
	if (text->is_only_picture && text->console_use == CONSOLE_OURS)
		grid_write(&page->grid, 0, 0, ONLY_PICTURE, 0);
}

void text_set_message(struct text *text, const char *message)
{
	static const char full_reset[] = "\033c";

	text->name = "the message";
	text->named = text->is_message = true;
	text->bytes.length = text->fed = 0;
	buffer_printf(&text->bytes, "%s\n", message);
	if (text->console_use == CONSOLE_OURS) {
		console_close(text->console);
		text->console = NULL;
	} else {
		console_feed(text->console, full_reset, sizeof full_reset - 1);
	}
}
