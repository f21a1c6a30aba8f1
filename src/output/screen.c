#include "output/screen.h"

#include "output/sgr.h"

/*
 * Whether all terminals agree on a glyph's width: Latin, Greek, Cyrillic, boxes, blocks, braille
 * and the main East Asian scripts. After any other the cursor is placed afresh.
 */
static bool has_sure_width(uint32_t glyph)
{
	uint32_t code = glyph & ~(uint32_t)GLYPH_WIDE;

	return (code < 0x530 && code != 0xad) || (code >= 0x2500 && code < 0x25a0) ||
	       (code >= 0x2800 && code < 0x2900) || (code >= 0x3041 && code < 0x3097) ||
	       (code >= 0x30a0 && code < 0x3100) || (code >= 0x4e00 && code < 0x9fa6) ||
	       (code >= 0xac00 && code < 0xd7a4);
}

/* Steps over a cell or two by printing them again, if that is shorter than a move. */
static char *reprint_gap(struct screen *screen, char *out, struct cursor to)
{
	int from = screen->cursor.col;
	const struct cell *shown = grid_row(&screen->shown, to.row);

	if (from == CURSOR_LOST || to.col <= from || to.col - from > 3 ||
	    to.row - screen->cursor.row > 3 || screen->cursor.row - to.row > 1)
		return NULL;
	for (int col = from; col < to.col; col++)
		if (shown[col].glyph >= 0x80 ||
		    !cell_equal(shown[col], cell_make(shown[col].glyph, screen->pen)))
			return NULL;
	out = cursor_put_move(out, screen->cursor, (struct cursor){from, to.row}, false);
	for (int col = from; col < to.col; col++)
		*out++ = (char)shown[col].glyph;
	return out;
}

static inline char *move_to(struct screen *screen, char *out, struct cursor to)
{
	if (screen->cursor.col == to.col && screen->cursor.row == to.row)
		return out;
	char *end = screen->caps.relative ? cursor_put_steps(out, screen->cursor, to)
	                                  : reprint_gap(screen, out, to);

	if (end == NULL)
		end = cursor_put_move(out, screen->cursor, to, screen->caps.absolute_column);
	screen->cursor = to;
	return end;
}

static inline char *take_pen(struct screen *screen, uint64_t pen, char *out)
{
	if (screen->pen != pen)
		out = sgr_put(out, screen->pen, pen);
	screen->pen = pen;
	return out;
}

/* Goes to the start of a row with the plain pen, and adds a command. */
static void act_on_row(struct screen *screen, int row, int count, char final, struct buffer *out)
{
	char *end = take_pen(screen, 0, buffer_reserve(out, SGR_MAX_BYTES + 2 * CURSOR_MAX_BYTES));

	end = move_to(screen, end, (struct cursor){0, row});
	out->length = (size_t)((count > 0 ? csi_put(end, count, final) : end) - out->data);
}

void screen_park(struct screen *screen, struct buffer *out)
{
	act_on_row(screen, 0, 0, '\0', out);
}

void screen_erase_row(struct screen *screen, int row, struct buffer *out)
{
	act_on_row(screen, row, 1, 'K', out);
	for (int col = 0; col < screen->shown.cols; col++)
		grid_row(&screen->shown, row)[col] = CELL_EMPTY;
}

void screen_scroll(struct screen *screen, int count, struct buffer *out)
{
	act_on_row(screen, 0, count, 'M', out);
	grid_scroll(&screen->shown, count);
}

/* Whether the same change is due just below the cursor, as along the edge of a shape. */
static bool goes_on_below(const struct screen *screen, const struct cell *frame)
{
	int cols = screen->shown.cols;
	const struct cell *shown = grid_row(&screen->shown, screen->cursor.row);
	int below = screen->cursor.col + cols;

	return screen->cursor.row + 1 < screen->shown.rows &&
	       cell_equal(frame[below], frame[below - cols]) &&
	       !cell_equal(frame[below], shown[below]);
}

/* Erases the blanks at the cursor if that is shorter than printing them. Otherwise NULL. */
static char *erase_blanks(struct screen *screen, const struct cell *frame, int end_col, char *out)
{
	enum { SHORTEST = 3, MOVE_PAST = 4 };
	struct cell *shown = grid_row(&screen->shown, screen->cursor.row);
	int first = screen->cursor.col;
	int end = first;

	if (frame[first].pen != 0 && !screen->caps.erase_in_colour)
		return NULL;
	while (end < end_col && cell_equal(frame[end], frame[first]))
		end++;
	int count = end - first;

	if (count < SHORTEST)
		return NULL;
	while (end < screen->shown.cols && cell_equal(frame[end], frame[first]))
		end++;
	if (end == screen->shown.cols && (frame[first].pen == 0 || !screen->caps.relative)) {
		out = csi_put(out, 1, 'K');
	} else if (screen->caps.erase_cells &&
	           (count > csi_length(count) + (end < end_col ? MOVE_PAST : 1) ||
	            (first + count == end_col && goes_on_below(screen, frame)))) {
		out = csi_put(out, count, 'X');
		end = first + count;
	} else {
		return NULL;
	}
	for (int col = first; col < end; col++)
		shown[col] = frame[first];
	return out;
}

/* The row is in doubt too, unless wrapping is off. */
static void lose_column(struct screen *screen)
{
	screen->cursor = (struct cursor){CURSOR_LOST,
	                                 screen->caps.relative ? screen->cursor.row : CURSOR_LOST};
}

static inline char *print_cell(struct screen *screen, const struct clusters *clusters,
                               const struct cell *cell, char *out)
{
	struct cursor *cursor = &screen->cursor;
	struct cell *shown = grid_row(&screen->shown, cursor->row) + cursor->col;
	int width = cell->glyph & GLYPH_WIDE ? 2 : 1;
	bool at_edge = cursor->col + width == screen->shown.cols;

	shown[0] = cell[0];
	shown[width - 1] = cell[width - 1];
	if (at_edge && screen->caps.corner_scrolls && cursor->row == screen->shown.rows - 1)
		return out;
	cursor->col += width;
	/* Terminals differ on where the cursor is after the last column. */
	if (at_edge || !has_sure_width(cell->glyph))
		lose_column(screen);
	return clusters_put(clusters, cell->glyph, out);
}

/*
 * Repeats the cell just printed, if that is shorter. It stops short of the edge, where some slip.
 */
static char *repeat_cell(struct screen *screen, const struct cell *frame, int end_col, char *out)
{
	struct cell *shown = grid_row(&screen->shown, screen->cursor.row);
	int first = screen->cursor.col;
	struct cell cell = frame[first - 1];
	int end = first;

	while (end < min_int(end_col, screen->shown.cols - 2) && cell_equal(frame[end], cell))
		end++;
	if (cell.glyph > GLYPH_CODE ||
	    (end - first) * (cell.glyph < 0x800 ? 1 : 3) <= csi_length(end - first))
		return out;
	for (; screen->cursor.col < end; screen->cursor.col++)
		shown[screen->cursor.col] = cell;
	return csi_put(out, end - first, 'b');
}

/*
 * Terminals give an emoji sequence anything from one cell to two for each part. So its own two are
 * blanked first, and all that it could have reached is drawn again after it. Where that would be
 * past the edge, which could scroll the screen, only its first part is sent.
 */
static void draw_from_emoji(struct screen *screen, const struct grid *frame, struct cursor at,
                            struct buffer *out)
{
	const struct cell *cells = grid_row(frame, at.row);

	for (int reached = at.col + 1; at.col < min_int(reached, frame->cols); at.col++) {
		uint32_t glyph = cells[at.col].glyph;
		int reach = clusters_reach(frame->clusters, glyph);
		char *end =
			buffer_reserve(out, SGR_MAX_BYTES + 2 * CURSOR_MAX_BYTES + GLYPH_MAX_BYTES);

		if (glyph & GLYPH_TAIL)
			continue;
		end = move_to(screen, take_pen(screen, cells[at.col].pen, end), at);
		if (reach > 0 && !screen->caps.corner_scrolls) {
			*end++ = ' ';
			*end++ = ' ';
			lose_column(screen);
			end = move_to(screen, end, at);
		}
		char *start = end;

		end = print_cell(screen, frame->clusters, &cells[at.col], end);
		if (at.col + reach > frame->cols && end > start)
			end = clusters_put(NULL, clusters_first(frame->clusters, glyph), start);
		else
			reached = max_int(reached, at.col + reach);
		out->length = (size_t)(end - out->data);
	}
}

void screen_draw(struct screen *screen, const struct grid *frame, struct cursor start, int end_col,
                 uint64_t pen, struct buffer *out)
{
	const struct cell *cells = grid_row(frame, start.row);
	const struct cell *shown = grid_row(&screen->shown, start.row);
	size_t most = SGR_MAX_BYTES +
	              (size_t)(end_col - start.col) * (CURSOR_MAX_BYTES + GLYPH_MAX_BYTES);
	char *end = buffer_reserve(out, most);

	for (struct cursor at = start; at.col < end_col; at.col++) {
		char *erased = NULL;

		if (cell_equal(shown[at.col], cells[at.col]))
			continue;
		if ((cells[at.col].glyph & GLYPH_CLUSTER) &&
		    clusters_reach(frame->clusters, cells[at.col].glyph) > 0) {
			out->length = (size_t)(end - out->data);
			draw_from_emoji(screen, frame, at, out);
			end = buffer_reserve(out, most);
			continue;
		}
		end = move_to(screen, take_pen(screen, pen, end), at);
		if (end_col - at.col > 2 && cell_is_blank(cells[at.col]))
			erased = erase_blanks(screen, cells, end_col, end);
		end = erased != NULL ? erased
		                     : print_cell(screen, frame->clusters, &cells[at.col], end);
		if (end_col - at.col > 2 && screen->caps.repeats &&
		    screen->cursor.col == at.col + 1)
			end = repeat_cell(screen, cells, end_col, end);
	}
	out->length = (size_t)(end - out->data);
}
