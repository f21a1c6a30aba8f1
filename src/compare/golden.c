#include "compare/golden.h"

#include <jansson.h>
#include <string.h>
#include <utf8proc.h>

#include "base/colour.h"
#include "console/console.h"
#include "console/graphemes.h"

void golden_row_from_text(struct row *row, const char *line, struct clusters *clusters)
{
	struct console *console = console_open(COUNT_OF(row->cells), 1, ENDS_IN_LF, clusters);

	console_stop_wrapping(console);
	console_feed(console, line, strlen(line));
	const struct line *shown = console_rows(console)->lines[0];

	for (row->count = 0; row->count < line_end(shown, COUNT_OF(row->cells)); row->count++)
		row->cells[row->count] = line_cell(shown, row->count);
	console_close(console);
}

bool golden_frame_parse(struct golden_frame *frame, const char *line, struct error *error)
{
	json_error_t problem;
	json_int_t tick = 0;

	frame->root = json_loads(line, 0, &problem);
	if (frame->root == NULL ||
	    json_unpack_ex(frame->root, &problem, 0, "{s:I,s:i,s:i,s:o}", "tick", &tick, "cols",
	                   &frame->cols, "rows", &frame->rows, "cells", &frame->cells) != 0)
		return error_set(error, "not one JSON frame to a line (%s); check --format",
		                 problem.text);
	frame->tick = tick;
	if (tick < 0 || json_array_size(frame->cells) != (size_t)frame->rows)
		return error_set(
			error, "the frame's tick or number of rows is wrong; write the file again");
	return true;
}

static bool read_attributes(json_t *names, uint32_t *attrs)
{
	for (size_t i = 0; i < json_array_size(names); i++) {
		const char *name = json_string_value(json_array_get(names, i));
		size_t known = 0;

		while (known < ATTR_COUNT &&
		       (name == NULL || strcmp(name, attributes[known].name) != 0))
			known++;
		if (known == ATTR_COUNT)
			return false;
		*attrs |= attributes[known].bit;
	}
	return true;
}

static bool read_colour(json_t *item, int *colour)
{
	const char *text = json_string_value(item);
	json_int_t number = json_integer_value(item);
	struct error ignored;
	rgb exact = 0;

	if (text == NULL) {
		*colour = (int)number;
		return number >= PEN_DEFAULT && number <= 255;
	}
	bool ok = text[0] == '#' && colour_parse(text, &exact, &ignored);

	*colour = PEN_RGB | (int)exact;
	return ok;
}

/* An empty one is the second half of the cell before it. */
static bool read_glyph(const char *text, struct cell *cell, struct clusters *clusters)
{
	struct grapheme grapheme = {0};
	const uint8_t *at = (const uint8_t *)text;

	for (int32_t code; *at != '\0';) {
		at += utf8proc_iterate(at, -1, &code); /* jansson has checked it */
		if (code < ' ' || (code >= 0x7f && code < 0xa0) ||
		    (grapheme.count > 0 && !grapheme_extend(&grapheme, code)))
			return false;
		if (grapheme.count == 0)
			grapheme = grapheme_begin(code);
	}
	cell->glyph = grapheme.width > 0 ? grapheme_glyph(&grapheme, clusters) : GLYPH_TAIL;
	return true;
}

static bool read_cell(json_t *item, struct cell *cell, struct clusters *clusters)
{
	const char *glyph = json_string_value(json_array_get(item, 0));
	int fg;
	int bg;
	uint32_t attrs = 0;

	if (glyph == NULL || json_array_size(item) < 3 ||
	    !read_colour(json_array_get(item, 1), &fg) ||
	    !read_colour(json_array_get(item, 2), &bg) ||
	    !read_attributes(json_array_get(item, 3), &attrs))
		return false;
	cell->pen = pen_make(fg, bg, attrs);
	return read_glyph(glyph, cell, clusters);
}

bool golden_row_from_json(struct row *row, const struct golden_frame *frame, size_t number,
                          struct clusters *clusters, struct error *error)
{
	json_t *items = json_array_get(frame->cells, number);

	if (frame->cols > MAX_COLS || json_array_size(items) != (size_t)frame->cols)
		return error_set(error, "row %zu does not have %d cells", number, frame->cols);
	for (row->count = 0; row->count < frame->cols; row->count++)
		if (!read_cell(json_array_get(items, (size_t)row->count), &row->cells[row->count],
		               clusters))
			return error_set(error, "row %zu, column %d is not [glyph, fg, bg]", number,
			                 row->count);
	for (int col = 1; col < row->count; col++)
		if (row->cells[col].glyph == GLYPH_TAIL && (row->cells[col - 1].glyph & GLYPH_WIDE))
			row->cells[col].glyph = cell_tail(row->cells[col - 1]).glyph;
	return true;
}

void golden_frame_free(struct golden_frame *frame)
{
	json_decref(frame->root);
}
