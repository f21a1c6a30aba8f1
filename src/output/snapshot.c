#include "output/snapshot.h"

#include <inttypes.h>

#include "output/sgr.h"

enum { MOST_PER_CELL = 128 + GLYPH_MAX_BYTES };

static char *put_text(char *out, const char *text)
{
	while (*text != '\0')
		*out++ = *text++;
	return out;
}

static char *put_json_colour(char *out, int colour)
{
	*out++ = ',';
	if (colour >= PEN_RGB) {
		out = put_text(out, "\"#");
		for (int shift = 20; shift >= 0; shift -= 4)
			*out++ = "0123456789abcdef"[colour >> shift & 0xf];
		return put_text(out, "\"");
	}
	return colour == PEN_DEFAULT ? put_text(out, "-1") : put_number(out, colour);
}

/* Not by jansson, which would allocate four values a cell. A glyph never holds a control. */
static char *put_json_cell(char *out, struct cell cell, const struct clusters *clusters)
{
	char *glyph = put_text(out, "[\"");

	out = clusters_put(clusters, cell.glyph, glyph);
	if (out > glyph && (*glyph == '"' || *glyph == '\\')) {
		*glyph = '\\';
		out = clusters_put(clusters, cell.glyph, glyph + 1);
	}
	*out++ = '"';
	out = put_json_colour(put_json_colour(out, pen_fg(cell.pen)), pen_bg(cell.pen));
	if (cell.pen & ATTR_ALL) {
		out = put_text(out, ",[");
		for (size_t i = 0; i < ATTR_COUNT; i++)
			if (cell.pen & attributes[i].bit)
				out = put_text(put_text(put_text(out, "\""), attributes[i].name),
				               "\",");
		out[-1] = ']';
	}
	*out++ = ']';
	return out;
}

void snapshot_add_cells(struct buffer *out, const struct cell *cells, int count,
                        const struct clusters *clusters, enum snapshot_format format)
{
	char *end = buffer_reserve(out, (size_t)(count + 1) * MOST_PER_CELL);
	uint64_t pen = 0;

	for (int col = 0; col < count; col++) {
		if (format == SNAPSHOT_JSON) {
			end = put_json_cell(col > 0 ? put_text(end, ",") : end, cells[col],
			                    clusters);
			continue;
		}
		if (format == SNAPSHOT_ANSI &&
		    !cell_equal(cells[col], cell_make(cells[col].glyph, pen))) {
			end = sgr_put(end, pen, cells[col].pen);
			pen = cells[col].pen;
		}
		end = clusters_put(clusters, cells[col].glyph, end);
	}
	out->length = (size_t)(sgr_put(end, pen, 0) - out->data);
}

void snapshot_add_row(struct buffer *out, const struct grid *frame, int row,
                      enum snapshot_format format)
{
	const struct cell *cells = grid_row(frame, row);
	int count = frame->cols;

	while (count > 0 && cells[count - 1].glyph == ' ' &&
	       (format == SNAPSHOT_TEXT || cells[count - 1].pen == 0))
		count--;
	snapshot_add_cells(out, cells, count, frame->clusters, format);
}

static void add_json(struct buffer *out, const struct grid *frame, int64_t tick)
{
	buffer_printf(out, "{\"tick\":%" PRId64 ",\"cols\":%d,\"rows\":%d,\"cells\":[", tick,
	              frame->cols, frame->rows);
	for (int row = 0; row < frame->rows; row++) {
		buffer_add_text(out, row > 0 ? ",[" : "[");
		snapshot_add_cells(out, grid_row(frame, row), frame->cols, frame->clusters,
		                   SNAPSHOT_JSON);
		buffer_add_text(out, "]");
	}
	buffer_add_text(out, "]}\n");
}

void snapshot_add(struct buffer *out, const struct grid *frame, enum snapshot_format format,
                  int64_t tick, bool heading)
{
	if (format == SNAPSHOT_JSON) {
		add_json(out, frame, tick);
		return;
	}
	if (heading)
		buffer_printf(out, SNAPSHOT_HEADING_START "%" PRId64 SNAPSHOT_HEADING_END "\n",
		              tick);
	for (int row = 0; row < frame->rows; row++) {
		snapshot_add_row(out, frame, row, format);
		buffer_add_text(out, "\n");
	}
}
