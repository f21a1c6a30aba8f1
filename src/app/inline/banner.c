#include "app/inline/banner.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "fit/contrast.h"
#include "fit/picture.h"
#include "gfx/tile.h"
#include "output/cursor.h"
#include "output/sgr.h"
#include "settings/appearance.h"
#include "term/tty.h"
#include "text/layout.h"

enum { MARGIN = 6, NARROWEST = 24, WORTH_WRITING = 64 * 1024 };

static int seen_length(const struct banner *banner, const struct line *line)
{
	int length = line_end(line, console_rows(banner->content->text->console)->cols);

	while (length > line->length && cell_equal(line_raw_cell(line, length - 1), CELL_EMPTY))
		length--;
	return length;
}

/*
 * Only the colour that the gradient adds is fitted to the terminal. The text's own pass as they
 * are.
 */
static struct cell dyed(const struct banner *banner, struct cell cell, int col)
{
	struct cell with_dye = dye_cell(banner->content->dye, cell, col);

	if (!banner->content->is_dyed || cell_equal(with_dye, cell))
		return cell;
	return (struct cell){cell.glyph, look_text(banner->look, with_dye).pen};
}

static void add_cells(const struct banner *banner, const struct line *line, int length,
                      struct buffer *out)
{
	char *end = buffer_reserve(out, (size_t)(length + 1) * (SGR_MAX_BYTES + GLYPH_MAX_BYTES));
	uint64_t pen = 0;

	for (int col = 0; col < length; col++) {
		struct cell cell = line_raw_cell(line, col);

		if (!banner->is_plain && (cell.glyph & GLYPH_TAIL) == 0) {
			cell = banner->is_drawn ? cell : dyed(banner, cell, col);
			end = sgr_put(end, pen, cell.pen);
			pen = cell.pen;
		}
		end = clusters_put(&banner->content->text->clusters, cell.glyph, end);
	}
	out->length = (size_t)(sgr_put(end, pen, 0) - out->data);
}

/* One that wraps is left to the terminal to wrap, so that it reflows and copies as one line. */
static void add_line(const struct banner *banner, const struct line *line, bool is_last,
                     struct buffer *out)
{
	add_cells(banner, line, seen_length(banner, line), out);
	if (!is_last && !(line->wraps &&
	                  line->length + 1 >= console_rows(banner->content->text->console)->cols))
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
	const struct console_state *state = console_state(banner->content->text->console);
	const struct rows *rows = state->rows;
	struct cursor cursor = state->cursor;
	struct extent extent = layout_extent((struct lines_shown){.screen = rows}, rows->count);

	banner->cols = centred ? rows->cols
	                       : min_int(max_int(extent.cols + MARGIN, NARROWEST), rows->cols);
	banner->rows = extent.rows > 0 ? max_int(extent.rows, cursor.row + (cursor.col > 0)) : 0;
	int indent = centred && state->scrolled == 0 ? (rows->cols - extent.cols) / 2 : 0;

	if (indent > 0)
		console_indent(banner->content->text->console, banner->rows, indent);
	if (state->scrolled == 0)
		banner->content->dye =
			(struct dye){indent, max_int(indent + extent.cols - 1, 1), FINISH_NEON};
}

/* A row is left for the prompt. A terminal with no escapes gets the words themselves. */
static bool find_drawn_box(struct banner *banner, struct extent room, bool centred)
{
	struct content *content = banner->content;

	content->is_big = content->is_big && !banner->is_plain;
	struct extent extent =
		content_measure(content, (struct extent){room.cols, max_int(room.rows - 1, 1)});

	banner->cols = centred ? room.cols : min_int(extent.cols + MARGIN, room.cols);
	banner->rows = extent.rows;
	content->is_big = content->is_big && extent.rows > 0;
	return extent.rows > 0;
}

/* What stays on the screen has no painted background, as the prompt after it has none. */
static void prepare_look(struct banner *banner, const struct settings *settings)
{
	struct colours colours = settings_colours(settings, settings_theme(settings));

	colours.paints_backdrop = false;
	banner->look = xcalloc(1, sizeof *banner->look);
	look_update(banner->look, &banner->style, &colours);
}

bool banner_read(struct banner *banner, struct inputs *inputs, int cols, int rows,
                 struct error *error)
{
	bool centred = inputs->settings->values[OPT_CENTER].on;
	struct text *text = &inputs->text;
	struct console *console = console_open(cols, rows, ENDS_IN_LF, &text->clusters);
	struct console_options *options = console_options(console);

	banner->content = &inputs->content;
	banner->content->dye = (struct dye){.last_col = cols - 1};
	prepare_look(banner, inputs->settings);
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
	banner->is_drawn = find_drawn_box(banner, (struct extent){cols, rows}, centred);
	if (!banner->is_drawn)
		find_box(banner, centred);
	return true;
}

static bool would_be_lost(const struct page *page, const struct colours *colours)
{
	bool is_lost = page->pixels == NULL;

	for (int stop = 0; stop < colours->gradient_count; stop++)
		is_lost = is_lost &&
		          !contrast_suffices(colours->gradients[0][stop], colours->backdrop);
	return is_lost || tiles_are_lost(page, colours);
}

/*
 * A banner cannot ask for the terminal's background. What the likely one would hide is drawn in
 * the colour of text, which shows on any.
 */
static void add_drawing(const struct banner *banner, struct buffer *out)
{
	struct picture picture = {0};
	struct canvas canvas;
	struct page page;

	content_lay_out(banner->content, &page, banner->cols, banner->rows, NEEDS_NOTHING);
	if (would_be_lost(&page, &banner->look->colours)) {
		struct style colourless = banner->style;
		struct colours colours = banner->look->colours;

		colourless.colours = 0;
		look_update(banner->look, &colourless, &colours);
	}
	canvas_init(&canvas, &page);
	picture_update(&picture, &canvas, banner->look);
	for (int row = 0; row < banner->rows; row++) {
		struct line line = {.cells = grid_row(&picture.grid, row), .stored = banner->cols};

		while (line.stored > 0 && cell_equal(line.cells[line.stored - 1], CELL_EMPTY))
			line.stored--;
		add_cells(banner, &line, line.stored, out);
		buffer_add_text(out, "\r\n");
	}
	picture_free(&picture);
	canvas_free(&canvas);
	page_free(&page);
}

static void add_lines(const struct banner *banner, struct buffer *out)
{
	const struct rows *rows = console_rows(banner->content->text->console);
	struct cursor cursor = console_state(banner->content->text->console)->cursor;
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

void banner_add(const struct banner *banner, struct buffer *out)
{
	if (banner->is_drawn)
		add_drawing(banner, out);
	else
		add_lines(banner, out);
}

void banner_free(struct banner *banner)
{
	free(banner->look);
}
