#include "support/emulator.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "base/colour.h"
#include "output/snapshot.h"

static void on_reply(const char *bytes, size_t length, void *replies)
{
	buffer_add(replies, bytes, length);
}

struct emulator *emulator_open(int cols, int rows)
{
	struct emulator *emulator = xcalloc(1, sizeof *emulator);

	*emulator = (struct emulator){.term = vterm_new(rows, cols), .cols = cols, .rows = rows};
	vterm_set_utf8(emulator->term, 1);
	vterm_output_set_callback(emulator->term, on_reply, &emulator->replies);
	emulator->screen = vterm_obtain_screen(emulator->term);
	vterm_screen_enable_altscreen(emulator->screen, 1);
	vterm_screen_reset(emulator->screen, 1);
	return emulator;
}

void emulator_close(struct emulator *emulator)
{
	vterm_free(emulator->term);
	buffer_free(&emulator->held);
	buffer_free(&emulator->replies);
	free(emulator);
}

void emulator_resize(struct emulator *emulator, int cols, int rows)
{
	emulator->cols = cols;
	emulator->rows = rows;
	vterm_set_size(emulator->term, rows, cols);
}

/* Without a last character that is cut short. */
static size_t utf8_whole_length(const struct buffer *buffer)
{
	for (size_t have = 1; have <= 3 && have <= buffer->length; have++) {
		unsigned char byte = (unsigned char)buffer->data[buffer->length - have];
		size_t needed = byte >= 0xf0 ? 4 : byte >= 0xe0 ? 3 : 2;

		if (byte >= 0xc0 && have < needed)
			return buffer->length - have;
		if ((byte & 0xc0) != 0x80)
			break;
	}
	return buffer->length;
}

void emulator_feed(struct emulator *emulator, const char *bytes, size_t length)
{
	struct buffer *held = &emulator->held;

	buffer_add(held, bytes, length);
	size_t whole = utf8_whole_length(held);

	vterm_input_write(emulator->term, held->data, whole);
	buffer_drop_front(held, whole);
}

static int colour_of(const VTermColor *colour)
{
	if (colour->type & VTERM_COLOR_DEFAULT_MASK)
		return PEN_DEFAULT;
	return VTERM_COLOR_IS_RGB(colour)
	               ? PEN_RGB |
	                         (int)rgb_make(colour->rgb.red, colour->rgb.green, colour->rgb.blue)
	               : colour->indexed.idx;
}

static struct cell cell_of(const VTermScreenCell *cell, struct clusters *clusters)
{
	int32_t codes[CLUSTER_MAX_CODES] = {' '};
	int count = 0;
	uint32_t attrs =
		(cell->attrs.bold ? ATTR_BOLD : 0) | (cell->attrs.italic ? ATTR_ITALIC : 0) |
		(cell->attrs.underline ? ATTR_UNDERLINE : 0) |
		(cell->attrs.blink ? ATTR_BLINK : 0) | (cell->attrs.reverse ? ATTR_REVERSE : 0) |
		(cell->attrs.strike ? ATTR_STRIKE : 0);

	/* What is left of a wide glyph whose first half was overwritten. */
	if (cell->chars[0] == UINT32_MAX)
		return (struct cell){GLYPH_TAIL, 0};
	for (; count < VTERM_MAX_CHARS_PER_CELL && cell->chars[count] != 0; count++)
		codes[count] = (int32_t)cell->chars[count];
	return cell_make(clusters_glyph(clusters, codes, count > 0 ? count : 1) |
	                         (cell->width == 2 ? GLYPH_WIDE : 0),
	                 pen_make(colour_of(&cell->fg), colour_of(&cell->bg), attrs));
}

void emulator_read(const struct emulator *emulator, struct grid *grid, struct clusters *clusters)
{
	grid_reset(grid, emulator->cols, emulator->rows);
	grid->clusters = clusters;
	for (VTermPos at = {0}; at.row < grid->rows; at.row++) {
		struct cell *cells = grid_row(grid, at.row);

		for (at.col = 0; at.col < grid->cols; at.col++) {
			VTermScreenCell cell;

			vterm_screen_get_cell(emulator->screen, at, &cell);
			cells[at.col] = at.col > 0 && (cells[at.col - 1].glyph & GLYPH_WIDE)
			                        ? cell_tail(cells[at.col - 1])
			                        : cell_of(&cell, clusters);
		}
	}
}

const char *emulator_text(const struct emulator *emulator, struct buffer *text)
{
	struct grid grid = {0};
	struct clusters clusters = {0};

	emulator_read(emulator, &grid, &clusters);
	text->length = 0;
	snapshot_add(text, &grid, SNAPSHOT_TEXT, 0, false);
	grid_free(&grid);
	clusters_free(&clusters);
	return buffer_text(text);
}
