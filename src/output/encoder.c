#include "output/encoder.h"

#include "output/sgr.h"
#include "output/spill.h"

/* How many waiting runs are tried as the next. More saves few bytes and costs time. */
enum { LOOK_AHEAD = 5 };

/* Passing over a run means coming back for it, so only a hop cheaper than this is worth it. */
enum { SHORT_HOP = 6 };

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

/*
 * Draws runs of one pen. They come in reading order, but the next to be drawn is the nearest of
 * those that follow, so the cursor runs down the edge of a shape at a byte or two a step. Runs
 * that it passes over wait for another sweep.
 */
static void draw_group(struct encoder *encoder, const struct grid *frame, struct run *runs,
                       size_t count, uint64_t pen, struct buffer *out)
{
	while (count > 0) {
		size_t passed = 0;

		for (size_t next = 0; next < count;) {
			struct cursor at = encoder->screen.cursor;
			size_t best = next;
			int best_cost = next == 0 || at.col == CURSOR_LOST
			                        ? 0
			                        : min_int(hop_cost(at, &runs[next]), SHORT_HOP);

			for (size_t i = next + 1;
			     i < count && i < next + LOOK_AHEAD && best_cost > 1; i++) {
				int cost = hop_cost(at, &runs[i]);

				if (cost < best_cost) {
					best_cost = cost;
					best = i;
				}
			}
			while (next < best)
				runs[passed++] = runs[next++];
			const struct run *run = &runs[next++];

			screen_draw(&encoder->screen, frame, (struct cursor){run->col, run->row},
			            run->end_col, pen, out);
		}
		count = passed;
	}
}

static void draw_changes(struct encoder *encoder, const struct grid *frame, struct buffer *out)
{
	struct screen *screen = &encoder->screen;
	const struct run *entry;
	const struct leg *leg;

	changes_group(&encoder->changes, &screen->shown, frame);
	route_plan(&encoder->route, &encoder->changes, frame);
	while ((leg = route_next(&encoder->route, screen->cursor, screen->pen, &entry)) != NULL) {
		uint64_t pen = leg->pen;

		/* Blanks keep the foreground in hand, unless a reset is shorter. */
		if (leg->is_blank && pen_bg(pen) != PEN_DEFAULT && pen_attrs(screen->pen) == 0)
			pen = pen_make(pen_fg(screen->pen), pen_bg(pen), 0);
		if (entry != NULL)
			screen_draw(screen, frame, (struct cursor){entry->col, entry->row},
			            entry->end_col, pen, out);
		if (entry == NULL || leg->end > leg->first + 1)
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
