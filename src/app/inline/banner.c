#include "app/inline/banner.h"

#include "output/cursor.h"
#include "output/sgr.h"
#include "term/tty.h"
#include "text/layout.h"

enum { MARGIN = 6, NARROWEST = 24, WORTH_WRITING = 64 * 1024 };

static int seen_length(const struct line *line)
{
	int length = line->painted;

	while (length > line->length && cell_equal(line->cells[length - 1], CELL_EMPTY))
		length--;
	return length;
}

/* One that wraps is left to the terminal to wrap, so that it reflows and copies as one line. */
static void add_line(const struct banner *banner, const struct line *line, bool is_last,
                     struct buffer *out)
{
	int length = seen_length(line);
	char *end = buffer_reserve(out, (size_t)(length + 1) * (SGR_MAX_BYTES + GLYPH_MAX_BYTES));
	uint64_t pen = 0;

	for (const struct cell *cell = line->cells; cell < line->cells + length; cell++) {
		if (!banner->is_plain) {
			end = sgr_put(end, pen, cell->pen);
			pen = cell->pen;
		}
		end = clusters_put(&banner->text->clusters, cell->glyph, end);
	}
	out->length = (size_t)(sgr_put(end, pen, 0) - out->data);
	if (!is_last &&
	    !(line->wraps && line->length + 1 >= console_rows(banner->text->console)->cols))
		buffer_add_text(out, "\r\n");
}

static void write_above(struct banner *banner)
{
	tty_write(banner->fd, banner->above.data, banner->above.length);
	banner->above.length = 0;
}

static void on_scroll(void *context, const struct line *leaving)
{
	struct banner *banner = context;

	add_line(banner, leaving, false, &banner->above);
	if (banner->above.length > WORTH_WRITING)
		write_above(banner);
}

static void find_box(struct banner *banner, bool centred)
{
	struct rows *rows = banner->text->console->printer.rows;
	struct cursor cursor = printer_cursor(&banner->text->console->printer);
	struct extent extent = layout_extent((struct lines_shown){.screen = rows}, rows->count);

	banner->cols = centred ? rows->cols
	                       : min_int(max_int(extent.cols + MARGIN, NARROWEST), rows->cols);
	banner->rows = extent.rows > 0 ? max_int(extent.rows, cursor.row + (cursor.col > 0)) : 0;
	if (!centred || banner->text->console->scrolled > 0)
		return;
	int indent = (rows->cols - extent.cols) / 2;

	rows_shift(rows, (struct area){0, rows->cols, 0, banner->rows}, -indent, CELL_EMPTY);
	if (cursor.col > 0 && indent > 0) {
		char move[CURSOR_MAX_BYTES];

		*csi_put(move, indent, 'C') = '\0';
		printer_command(&banner->text->console->printer, move);
	}
}

bool banner_read(struct banner *banner, struct inputs *inputs, int cols, int rows,
                 struct error *error)
{
	struct text *text = banner->text = &inputs->text;
	struct console *console = console_open(cols, rows, ENDS_IN_LF, &text->clusters);

	text_adopt(text, console, CONSOLE_FIXED);
	console->on_scroll = banner->fd >= 0 ? on_scroll : NULL;
	console->context = banner;
	if (!inputs_read_content(inputs, error))
		return false;
	console->line_ends = text_line_ends(text);
	text_feed(text);
	console->on_scroll = NULL;
	write_above(banner);
	buffer_free(&banner->above);
	find_box(banner, inputs->settings->values[OPT_CENTER].on);
	return true;
}

void banner_add(const struct banner *banner, struct buffer *out)
{
	const struct rows *rows = console_rows(banner->text->console);
	struct cursor cursor = printer_cursor(&banner->text->console->printer);
	int last = max_int(banner->rows - 1, cursor.row);

	for (int row = 0; row <= last; row++)
		add_line(banner, &rows->lines[row], row == last, out);
	struct cursor end = {min_int(seen_length(&rows->lines[last]), rows->cols - 1), last};

	if (!banner->is_plain && (cursor.row != end.row || cursor.col != end.col)) {
		end.col = CURSOR_LOST;
		char *stop = cursor_put_steps(buffer_reserve(out, CURSOR_MAX_BYTES), end, cursor);

		out->length = (size_t)(stop - out->data);
	}
}
