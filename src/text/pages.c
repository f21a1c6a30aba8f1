/* Which screenful of a text shows, and how a console of the right size is come by. */
#include "base/limits.h"
#include "text/layout.h"
#include "text/stand_in.h"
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
		decoder_keep_mark(&text->decoder);
	}
}

static void keep_above(void *context, const struct line *leaving)
{
	struct text *text = context;

	if (text->above.count == 0)
		rows_resize(&text->above, console_rows(text->console)->cols,
		            console_rows(text->console)->count, 0);
	line_copy(&text->above.lines[text->console->scrolled_since_clear], leaving);
}

/*
 * A program may move the cursor back up to any row that is still on the screen, so we read on until
 * none is.
 */
static void start_console(struct text *text, int cols, int rows)
{
	console_close(text->console);
	rows_free(&text->above);
	text->console = console_open(text->centred ? MAX_COLS : cols, rows, text_line_ends(text),
	                             &text->clusters);
	text->page_cols = cols;
	text->fed = 0;
	text->console->printer.pen = text->dropped.pen;
	if (text->centred)
		console_stop_wrapping(text->console);
	if (text->follows)
		return;
	text->console->on_scroll = keep_above;
	text->console->context = text;
	text->console->most_scrolled = rows;
}

static void fit_console(struct text *text, int cols, int rows)
{
	const struct console *console = text->console;
	bool fits =
		console != NULL && console_rows(console)->count == rows && text->page_cols == cols;

	if (text->console_use == CONSOLE_SESSION && !fits) {
		console_resize(text->console, cols, rows);
		text->page_cols = cols;
	} else if (text->console_use == CONSOLE_OURS &&
	           (!fits || console->line_ends != text_line_ends(text))) {
		start_console(text, cols, rows);
	}
}

void text_lay_out(struct text *text, struct page *page, int cols, int rows, bool stand_in)
{
	page_init(page, cols, rows, &text->clusters);
	if (text_is_given(text)) {
		fit_console(text, cols, rows);
		text_feed(text);
		const struct console *console = text->console;
		int above = text->follows || console->on_alternate
		                    ? 0
		                    : (int)console->scrolled_since_clear;
		struct lines_shown lines = {&text->above, above, console_rows(console)};

		layout_page(lines, page, text->centred);
		page->grid.scrolled = text->follows ? console->scrolled : 0;
		text->is_only_picture = console->has_picture &&
		                        text->console_use != CONSOLE_SESSION &&
		                        layout_extent(lines, rows).rows == 0;
		if (text->is_only_picture && text->console_use == CONSOLE_OURS)
			grid_write(&page->grid, 0, 0, ONLY_PICTURE, 0);
	} else if (stand_in) {
		stand_in_fill(page);
	}
	page_finish(page);
}
