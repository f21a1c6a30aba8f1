#include "text/printer.h"

#include <string.h>
#include <vterm.h>

#include "base/limits.h"
#include "base/maths.h"

#define NARROW_STAND_IN "\u00e0"
#define WIDE_STAND_IN "\u65e5"

enum { LONGEST_RUN = 1024 }; /* libvterm decodes a run on its stack */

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

static int on_glyph(VTermGlyphInfo *info, VTermPos at, void *context)
{
	struct printer *printer = context;
	struct rows *rows = printer->rows;
	struct cell cell = {printer->glyph != 0 ? printer->glyph : info->chars[0], printer->pen};

	if (at.row < 0 || at.row >= rows->count || at.col < 0 || at.col >= rows->cols)
		return 1;
	struct line *line = &rows->lines[at.row];

	if (printer->overstrikes && at.row == printer->last_at.row &&
	    at.col == printer->last_at.col)
		cell = overstruck(line->cells[at.col], cell);
	if (at.col == 0 && at.row > 0 && printer->follows_last)
		line[-1].wraps = true;
	if (printer->glyph == 0) {
		printer->last.codes[0] = (int32_t)info->chars[0];
		printer->last.count = printer->last.width = 1;
		printer->last.has_joiner = false;
	}
	line_put(line, rows->cols, at.col, cell);
	printer->last_at = (struct cursor){at.col, at.row};
	printer->follows_last = true;
	printer->overstrikes = false;
	return 1;
}

static struct area area_of(const struct rows *rows, VTermRect rect)
{
	int col = clamp_int(rect.start_col, 0, rows->cols);
	int row = clamp_int(rect.start_row, 0, rows->count);

	return (struct area){col, clamp_int(rect.end_col, col, rows->cols), row,
	                     clamp_int(rect.end_row, row, rows->count)};
}

static struct cell blank_of(const struct printer *printer)
{
	return (struct cell){' ', printer->pen & PEN_BG_BITS};
}

static int on_scroll(VTermRect rect, int up, int left, void *context)
{
	struct printer *printer = context;
	struct area area = area_of(printer->rows, rect);

	for (int row = 0;
	     area.row == 0 && printer->on_scroll != NULL && row < min_int(up, area.end_row); row++)
		printer->on_scroll(printer->context, &printer->rows->lines[row]);
	if (up != 0 && area.end_row > area.row)
		rows_scroll(printer->rows, area, up, blank_of(printer));
	if (left != 0)
		rows_shift(printer->rows, area, left, blank_of(printer));
	return 1;
}

static int on_erase(VTermRect rect, int selective, void *context)
{
	struct printer *printer = context;

	(void)selective;
	rows_erase(printer->rows, area_of(printer->rows, rect), blank_of(printer));
	return 1;
}

void printer_reset(struct printer *printer)
{
	static const VTermStateCallbacks callbacks = {
		.putglyph = on_glyph, .scrollrect = on_scroll, .erase = on_erase};

	printer_free(printer);
	printer->term = vterm_new(printer->rows->count, printer->rows->cols);
	vterm_set_utf8(printer->term, 1);
	vterm_state_reset(vterm_obtain_state(printer->term), 1);
	vterm_state_set_callbacks(vterm_obtain_state(printer->term), &callbacks, printer);
	/* tmux's captures shift to line drawing without having chosen it. */
	printer_command(printer, "\033)0");
}

void printer_free(struct printer *printer)
{
	if (printer->term != NULL)
		vterm_free(printer->term);
	printer->term = NULL;
}

void printer_put_ascii(struct printer *printer, const uint8_t *ascii, size_t length)
{
	for (size_t done = 0; done < length; done += LONGEST_RUN)
		vterm_input_write(printer->term, (const char *)ascii + done,
		                  length - done < LONGEST_RUN ? length - done : LONGEST_RUN);
}

static void put_last(struct printer *printer)
{
	const char *stand_in = printer->last.width == 2 ? WIDE_STAND_IN : NARROW_STAND_IN;

	if (printer->last.width == 0 || printer->last.width > printer->rows->cols)
		return;
	printer->glyph = grapheme_glyph(&printer->last, printer->clusters);
	vterm_input_write(printer->term, stand_in, strlen(stand_in));
	printer->glyph = 0;
}

/* Prints the last again where it was, as it may have grown too wide for the rest of its row. */
static void reprint_last(struct printer *printer, int old_width)
{
	struct cursor at = printer->last_at;
	struct line *line = &printer->rows->lines[at.row];
	uint64_t pen = printer->pen;

	printer->pen = line->cells[at.col].pen;
	if (printer->last.width == old_width) {
		line_put(
			line, printer->rows->cols, at.col,
			cell_make(grapheme_glyph(&printer->last, printer->clusters), printer->pen));
	} else if (printer->last.width <= printer->rows->cols) {
		rows_erase(printer->rows, (struct area){at.col, at.col + 1, at.row, at.row + 1},
		           CELL_EMPTY);
		if (printer_cursor(printer).col > at.col)
			printer_command(printer, "\b");
		put_last(printer);
	}
	printer->pen = pen;
}

void printer_put_code(struct printer *printer, int32_t code)
{
	int old_width = printer->last.width;

	if (printer->follows_last && grapheme_extend(&printer->last, code)) {
		reprint_last(printer, old_width);
	} else if (grapheme_begin(code).width > 0) {
		printer->last = grapheme_begin(code);
		printer->follows_last =
			printer->follows_last && printer->last.width <= printer->rows->cols;
		put_last(printer);
	}
}

void printer_repeat(struct printer *printer, int count)
{
	for (count = min_int(count, MAX_COLS); count > 0; count--)
		put_last(printer);
}

void printer_command(struct printer *printer, const char *bytes)
{
	printer->follows_last = printer->overstrikes = false;
	vterm_input_write(printer->term, bytes, strlen(bytes));
}

struct cursor printer_cursor(const struct printer *printer)
{
	VTermPos at;

	vterm_state_get_cursorpos(vterm_obtain_state(printer->term), &at);
	return (struct cursor){clamp_int(at.col, 0, printer->rows->cols - 1),
	                       clamp_int(at.row, 0, printer->rows->count - 1)};
}
