#include "output/encoder.h"

#include "output/sgr.h"
#include "output/spill.h"

/* How many waiting runs are tried as the next. More saves few bytes and costs time. */
enum { LOOK_AHEAD = 32 };

/* A hop that costs this much is no better than an address; and none is likely to beat the least. */
enum { LONG_HOP = 8, LEAST_HOP = 2 };

void encoder_init(struct encoder *encoder, struct screen_caps caps)
{
	*encoder = (struct encoder){.screen.caps = caps, .bytes_per_cell = 4};
}

void encoder_free(struct encoder *encoder)
{
	grid_free(&encoder->screen.shown);
	changes_free(&encoder->changes);
	route_free(&encoder->route);
	buffer_free(&encoder->unguarded);
}

void encoder_forget(struct encoder *encoder)
{
	struct grid *shown = &encoder->screen.shown;

	/* Each row is erased before it is drawn, so this is what an update starts from. */
	grid_reset(shown, shown->cols, shown->rows);
	encoder->screen.cursor = (struct cursor){CURSOR_LOST, CURSOR_LOST};
	encoder->screen.pen = PEN_UNKNOWN;
	encoder->next_row = 0;
	encoder->unknown_rows = shown->rows;
}

void encoder_start_blank(struct encoder *encoder, int cols, int rows)
{
	grid_reset(&encoder->screen.shown, cols, rows);
	encoder->screen.cursor = (struct cursor){0, 0};
	encoder->screen.pen = 0;
}

static inline int hop_cost(struct cursor from, const struct run *to)
{
	return cursor_vertical_cost(to->row - from.row) +
	       cursor_horizontal_cost(to->col - from.col);
}

/* The run that is cheapest to reach; or the first, if none is near. */
static inline size_t nearest_run(struct cursor at, const struct run *runs, size_t count)
{
	int least = at.col == CURSOR_LOST ? 0 : LONG_HOP;
	size_t best = 0;

	for (size_t i = 0; i < count && i < LOOK_AHEAD && least > LEAST_HOP; i++) {
		int cost = hop_cost(at, &runs[i]);

		best = cost < least ? i : best;
		least = min_int(cost, least);
		/* They are in reading order, so the rest are further down still. */
		if (runs[i].row - at.row >= least)
			break;
	}
	return best;
}

/* Draws runs of one pen, nearest first, so the cursor runs down an edge at a byte or two a step. */
static void draw_group(struct encoder *encoder, const struct grid *frame, struct run *runs,
                       size_t count, uint64_t pen, struct buffer *out)
{
	for (; count > 0; runs++, count--) {
		size_t next = nearest_run(encoder->screen.cursor, runs, count);
		struct run run = runs[next];

		for (; next > 0; next--)
			runs[next] = runs[next - 1];
		screen_draw(&encoder->screen, frame, (struct cursor){run.col, run.row}, run.end_col,
		            pen, out);
	}
}

static void draw_changes(struct encoder *encoder, const struct grid *frame, struct buffer *out)
{
	struct screen *screen = &encoder->screen;
	const struct leg *leg;

	changes_group(&encoder->changes, &screen->shown, frame);
	route_plan(&encoder->route, &encoder->changes, frame);
	while ((leg = route_next(&encoder->route, screen->cursor, screen->pen)) != NULL) {
		uint64_t pen = leg->pen;

		/* Blanks keep the foreground in hand, unless a reset is shorter. */
		if (leg->is_blank && pen_bg(pen) != PEN_DEFAULT && pen_attrs(screen->pen) == 0)
			pen = pen_make(pen_fg(screen->pen), pen_bg(pen), 0);
		draw_group(encoder, frame, encoder->changes.runs + leg->first,
		           leg->end - leg->first, pen, out);
	}
}

static void draw_guarded(struct encoder *encoder, const struct grid *frame, struct buffer *out)
{
	encoder->unguarded.length = 0;
	draw_changes(encoder, frame, encoder->screen.caps.blocks_spill ? &encoder->unguarded : out);
	if (encoder->unguarded.length > 0)
		spill_add_guarded(out, encoder->unguarded.data, encoder->unguarded.length);
}

/* How many cells of the frame that are not empty the screen would have, after scrolling. */
static int cells_in_place(const struct grid *shown, const struct grid *frame, int scroll)
{
	const struct cell *old = grid_row(shown, scroll);
	int count = 0;

	for (size_t i = 0; i < grid_index(frame, 0, frame->rows - scroll); i++)
		count += cell_equal(old[i], frame->cells[i]) && !cell_equal(old[i], CELL_EMPTY);
	return count;
}

/* Effects do not scroll with the text, so it pays only if the text is most of the picture. */
static void follow_scroll(struct encoder *encoder, const struct grid *frame, struct buffer *out)
{
	struct grid *shown = &encoder->screen.shown;
	int64_t count = frame->scrolled - shown->scrolled;

	shown->scrolled = frame->scrolled;
	if (count > 0 && count < frame->rows && encoder->screen.caps.delete_lines &&
	    encoder->unknown_rows == 0 &&
	    cells_in_place(shown, frame, (int)count) > cells_in_place(shown, frame, 0))
		screen_scroll(&encoder->screen, (int)count, out);
}

void encoder_prepare(struct encoder *encoder, const struct grid *frame, struct buffer *out)
{
	struct grid *shown = &encoder->screen.shown;

	if (shown->cols != frame->cols || shown->rows != frame->rows) {
		grid_reset(shown, frame->cols, frame->rows);
		encoder_forget(encoder);
	}
	follow_scroll(encoder, frame, out);
}

int encoder_update(struct encoder *encoder, const struct grid *frame, size_t budget,
                   struct buffer *out)
{
	struct grid *shown = &encoder->screen.shown;
	size_t start = out->length;
	int rows_left = frame->rows;
	double cells = 0;

	encoder_prepare(encoder, frame, out);
	encoder->changes.count = 0;
	do {
		if (encoder->unknown_rows > 0) {
			screen_erase_row(&encoder->screen, encoder->next_row, out);
			encoder->unknown_rows--;
		}
		cells += changes_add_row(&encoder->changes, shown, frame, encoder->next_row);
		encoder->next_row = encoder->next_row + 1 < frame->rows ? encoder->next_row + 1 : 0;
	} while (--rows_left > 0 && cells * encoder->bytes_per_cell < (double)budget);
	if (rows_left == 0)
		encoder->next_row = 0;
	size_t rewritten = encoder->screen.caps.is_rewritten
	                           ? changes_bytes_in_order(&encoder->changes, frame)
	                           : 0;

	if (cells > 0)
		draw_guarded(encoder, frame, out);
	encoder->bytes = out->length - start;
	encoder->link_bytes = encoder->bytes > rewritten ? encoder->bytes : rewritten;
	if (cells > 0)
		encoder->bytes_per_cell +=
			((double)encoder->link_bytes / cells - encoder->bytes_per_cell) * cells /
			(cells + 100);
	return frame->rows - rows_left;
}
