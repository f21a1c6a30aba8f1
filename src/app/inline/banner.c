#include "app/inline/banner.h"

#include "output/cursor.h"
#include "output/sgr.h"
#include "term/tty.h"
#include "text/layout.h"

enum { MARGIN = 6, NARROWEST = 24, WORTH_WRITING = 64 * 1024 };

static int seen_length(const struct banner *banner, const struct line *line)
{
	int length = line_end(line, console_rows(banner->text->console)->cols);

	while (length > line->length && cell_equal(line_raw_cell(line, length - 1), CELL_EMPTY))
		length--;
	return length;
}

/* One that wraps is left to the terminal to wrap, so that it reflows and copies as one line. */
static void add_line(const struct banner *banner, const struct line *line, bool is_last,
                     struct buffer *out)
{
	int length = seen_length(banner, line);
	char *end = buffer_reserve(out, (size_t)(length + 1) * (SGR_MAX_BYTES + GLYPH_MAX_BYTES));
	uint64_t pen = 0;

	for (int col = 0; col < length; col++) {
		struct cell cell = line_raw_cell(line, col);

		if (!banner->is_plain) {
			end = sgr_put(end, pen, cell.pen);
			pen = cell.pen;
		}
		end = clusters_put(&banner->text->clusters, cell.glyph, end);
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
	const struct console_state *state = console_state(banner->text->console);
	const struct rows *rows = state->rows;
	struct cursor cursor = state->cursor;
	struct extent extent = layout_extent((struct lines_shown){.screen = rows}, rows->count);

	banner->cols = centred ? rows->cols
	                       : min_int(max_int(extent.cols + MARGIN, NARROWEST), rows->cols);
	banner->rows = extent.rows > 0 ? max_int(extent.rows, cursor.row + (cursor.col > 0)) : 0;
	if (centred && state->scrolled == 0)
		console_indent(banner->text->console, banner->rows, (rows->cols - extent.cols) / 2);
}

bool banner_read(struct banner *banner, struct inputs *inputs, int cols, int rows,
                 struct error *error)
{
	struct text *text = banner->text = &inputs->text;
	struct console *console = console_open(cols, rows, ENDS_IN_LF, &text->clusters);
	struct console_options *options = console_options(console);

	text_adopt(text, console, CONSOLE_FIXED);
	options->on_scroll = banner->fd >= 0 ? on_scroll : NULL;
	options->context = banner;
	if (!inputs_read_content(inputs, error))
		return false;
	options->line_ends = text_line_ends(text);
	text_feed(text);
	options->on_scroll = NULL;
	write_above(banner);
	buffer_free(&banner->above);
	find_box(banner, inputs->settings->values[OPT_CENTER].on);
	return true;
}

void banner_add(const struct banner *banner, struct buffer *out)
{
	const struct rows *rows = console_rows(banner->text->console);
	struct cursor cursor = console_state(banner->text->console)->cursor;
	int last = max_int(banner->rows - 1, cursor.row);

	for (int row = 0; row <= last; row++)
		add_line(banner, rows->lines[row], row == last, out);
	struct cursor end = {min_int(seen_length(banner, rows->lines[last]), rows->cols - 1), last};

	if (!banner->is_plain && (cursor.row != end.row || cursor.col != end.col)) {
		end.col = CURSOR_LOST;
		char *stop = cursor_put_steps(buffer_reserve(out, CURSOR_MAX_BYTES), end, cursor);

		out->length = (size_t)(stop - out->data);
	}
}
