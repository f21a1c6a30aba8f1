#include "app/idle/loan.h"

#include "output/encoder.h"
#include "output/sgr.h"
#include "output/snapshot.h"
#include "term/tty.h"
#include "text/layout.h"

void loan_begin(struct loan *loan, const struct console *console, const struct caps *caps, int fd)
{
	const struct rows *rows = console_rows(console);
	struct buffer bytes = {0};

	*loan = (struct loan){.modes = console->modes,
	                      .cursor = printer_cursor(&console->printer),
	                      .pen = console->printer.pen,
	                      .saved = console->saved[0],
	                      .wraps_next = console->printer.follows_last &&
	                                    console->printer.last_at.col == rows->cols - 1,
	                      .was_on_alternate = console->on_alternate};
	page_init(&loan->screen, rows->cols, rows->count, console->printer.clusters);
	layout_page((struct lines_shown){.screen = rows}, &loan->screen, false);
	buffer_add_text(&bytes, loan->was_on_alternate ? "" : caps->alternate_screen.on);
	modes_add_leave(&loan->modes, &bytes);
	tty_write(fd, bytes.data, bytes.length);
	buffer_free(&bytes);
}

/* A terminal forgets its scrolling region then, and the command will draw again. */
void loan_resize(struct loan *loan, int cols, int rows)
{
	struct grid cropped = {0};

	grid_crop(&cropped, &loan->screen.grid, cols, rows);
	grid_mend(&cropped);
	grid_free(&loan->screen.grid);
	loan->screen.grid = cropped;
	loan->wraps_next = false;
	loan->modes.top = loan->modes.bottom = 0;
}

/* By steps: our rows differ from the terminal's by however many were used before we began. */
static void save_again(const struct loan *loan, struct buffer *out)
{
	char *end = cursor_put_steps(buffer_reserve(out, 2 * CURSOR_MAX_BYTES + 2), loan->cursor,
	                             loan->saved.at);

	*end++ = '\033';
	*end++ = '7';
	out->length = (size_t)(cursor_put_steps(end, loan->saved.at, loan->cursor) - out->data);
}

void loan_end(struct loan *loan, const struct caps *caps, int fd)
{
	struct encoder encoder;
	struct buffer bytes = {0};

	encoder_init(&encoder, caps->screen);
	encoder_update(&encoder, &loan->screen.grid, NO_BUDGET, &bytes);
	modes_add_enter(&loan->modes, &bytes);
	buffer_printf(&bytes, "\033[%d;%dH", modes_address_of(&loan->modes, loan->cursor.row),
	              loan->cursor.col + 1);
	char *end = sgr_put(buffer_reserve(&bytes, SGR_MAX_BYTES), PEN_UNKNOWN, loan->pen);

	bytes.length = (size_t)(end - bytes.data);
	buffer_add_text(&bytes, loan->was_on_alternate ? "" : caps->alternate_screen.off);
	if (!loan->was_on_alternate && loan->saved.is_pending)
		save_again(loan, &bytes);
	if (loan->wraps_next) /* which any move has cancelled */
		snapshot_add_cells(
			&bytes, grid_row(&loan->screen.grid, loan->cursor.row) + loan->cursor.col,
			1, loan->screen.grid.clusters, SNAPSHOT_TEXT);
	tty_write(fd, bytes.data, bytes.length);
	buffer_free(&bytes);
	encoder_free(&encoder);
	page_free(&loan->screen);
}
