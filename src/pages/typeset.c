#include "pages/typeset.h"

#include "pages/dye.h"

/* As parts of a capital's height. */
#define SPACE 0.3
#define LEADING 0.3 /* from a baseline to the capitals below, where there are no tails */
#define ACCENT_ROOM 0.32

/* The parts of the room that letters of a good size may take. */
#define ROOMY_WIDTH 0.8
#define ROOMY_HEIGHT 0.66

/* One more line, or narrower letters, must make them this much larger to be worth it. */
#define LINE_COST 1.14
#define NARROWING_COST 1.3

enum { GOOD_CAPITAL = 5 * CELL_HEIGHT };

static int on_grid(double length, int step)
{
	return round_int(length / step) * step;
}

static int width_of(const struct segment *segment, const struct type_size *size)
{
	return segment->stroked.letter != NULL
	               ? strokes_width(&segment->stroked, size)
	               : on_grid(segment->word.advance * size->capital, size->grid);
}

/* From the right edge of the segment before. A font's letters bring their own margins. */
static int gap_before(const struct segment *segment, const struct type_size *size)
{
	int gaps = (segment[-1].stroked.letter != NULL) + (segment->stroked.letter != NULL);

	return on_grid(gaps * size->gap / 2.0 - segment->kerning * size->unit +
	                       (segment->joint == JOINT_SPACE ? SPACE * size->capital : 0),
	               size->grid);
}

struct line_break {
	size_t end;
	int width;
};

/*
 * Takes as many segments as fit the measure; or a whole word, if none does and it may not be split.
 */
static struct line_break break_line(const struct phrase *phrase, const struct layout *layout,
                                    size_t first)
{
	struct line_break best = {first, 0};
	struct line_break whole = {first + 1, width_of(&phrase->segments[first], &layout->size)};

	for (; whole.end < phrase->count; whole.end++) {
		const struct segment *next = &phrase->segments[whole.end];
		int width = whole.width + gap_before(next, &layout->size) +
		            width_of(next, &layout->size);

		if (next->joint == JOINT_NEW_LINE)
			break;
		if (next->joint != JOINT_TIGHT)
			best = whole;
		if (width > layout->measure && (best.end > first || layout->splits_words))
			return best.end > first ? best : whole;
		whole.width = width;
	}
	return whole;
}

/* How far a line reaches above its capitals, and below its baseline. */
struct reach {
	int above, below;
};

static struct reach reach_of(const struct phrase *phrase, size_t first, size_t end,
                             const struct type_size *size)
{
	struct reach reach = {0, 0};

	for (size_t i = first; i < end; i++) {
		if (phrase->segments[i].profile.is_tall)
			reach.above =
				on_grid(ACCENT_ROOM * size->capital, type_size_step(size->capital));
		if (phrase->segments[i].profile.has_tail)
			reach.below = size->tail;
	}
	return reach;
}

static void draw_segment(const struct segment *segment, const struct type_size *size,
                         struct vec origin, struct page *page)
{
	uint64_t pen = pen_make(segment->colour, PEN_DEFAULT, 0);
	const struct word *word = &segment->word;
	struct vec corner = vec_add(origin, vec_scale(word->corner, size->capital));

	if (segment->stroked.letter != NULL)
		strokes_draw(&segment->stroked, size, origin, page, pen);
	else if (word->is_coloured)
		bitmap_draw(&word->bitmap, corner, vec_scale(word->size, size->capital), page);
	else
		bitmap_draw_outline(&word->bitmap, corner, vec_scale(word->size, size->capital),
		                    page, pen);
}

/* The segments from `first` on that read in the same direction. */
static struct line_break run_from(const struct phrase *phrase, size_t first, size_t end,
                                  const struct type_size *size)
{
	const struct segment *segments = phrase->segments;
	struct line_break run = {first + 1, width_of(&segments[first], size)};

	for (; run.end < end &&
	       segments[run.end].is_right_to_left == segments[first].is_right_to_left;
	     run.end++)
		run.width +=
			gap_before(&segments[run.end], size) + width_of(&segments[run.end], size);
	return run;
}

/* From the left, for a part that is `along` from where a stretch starts to be read. */
static int place_in(int stretch, bool is_right_to_left, int along, int width)
{
	return is_right_to_left ? stretch - along - width : along;
}

/* Runs follow each other in the direction of the phrase's first word. */
static void draw_line(const struct phrase *phrase, size_t first, struct line_break line,
                      const struct type_size *size, struct vec origin, struct page *page)
{
	const struct segment *segments = phrase->segments;

	for (int along_line = 0; first < line.end;) {
		struct line_break run = run_from(phrase, first, line.end, size);
		int left =
			place_in(line.width, segments[0].is_right_to_left, along_line, run.width);

		for (int along_run = 0; first < run.end; first++) {
			int width = width_of(&segments[first], size);
			int x = left + place_in(run.width, segments[first].is_right_to_left,
			                        along_run, width);
			int advance =
				width +
				(first + 1 < line.end ? gap_before(&segments[first + 1], size) : 0);

			draw_segment(&segments[first], size, (struct vec){origin.x + x, origin.y},
			             page);
			along_run += advance;
			along_line += advance;
		}
	}
}

/* Counts the lines and finds their extent. With a page, it also draws them, centred under `top`. */
static void set_lines(const struct phrase *phrase, struct layout *layout, struct page *page,
                      struct vec top)
{
	const struct type_size *size = &layout->size;
	int step = type_size_step(size->capital);
	int leading = on_grid(LEADING * size->capital, step);
	int baseline = 0;
	int tails = 0;

	layout->lines = 0;
	layout->extent.x = 0;
	for (size_t first = 0; first < phrase->count; layout->lines++) {
		struct line_break line = break_line(phrase, layout, first);
		struct reach reach = reach_of(phrase, first, line.end, size);

		if (first > 0)
			baseline += max_int(leading, tails + step);
		baseline += reach.above + size->capital;
		tails = reach.below;
		if (page != NULL)
			draw_line(phrase, first, line, size,
			          (struct vec){on_grid(top.x - line.width / 2.0, size->grid),
			                       top.y + baseline},
			          page);
		layout->extent.x = greater(layout->extent.x, line.width);
		first = line.end;
	}
	layout->extent.y = baseline + tails;
}

static void measure(const struct phrase *phrase, struct layout *layout)
{
	set_lines(phrase, layout, NULL, (struct vec){0, 0});
}

/* Narrows the measure for as long as that adds no line, so that the last is not left short. */
static struct layout balanced(const struct phrase *phrase, struct layout layout, double height)
{
	for (struct layout trial = layout; layout.lines > 1; layout = trial) {
		trial.measure = (int)layout.extent.x - 1;
		measure(phrase, &trial);
		if (trial.lines > layout.lines || trial.extent.x >= layout.extent.x ||
		    trial.extent.y > height)
			break;
	}
	return layout;
}

static struct layout best_within(const struct phrase *phrase, struct vec room, int largest,
                                 bool splits_words)
{
	static const double widths[] = {1, 0.85, 0.72};
	struct layout best = {0};
	double best_worth = 0;

	for (int capital = min_int(largest, (int)room.y) / GRID_DOWN * GRID_DOWN;
	     capital >= SMALLEST_CAPITAL && capital > best_worth; capital -= GRID_DOWN) {
		double worth = capital;

		for (size_t i = 0; i < COUNT_OF(widths) && capital % type_size_step(capital) == 0;
		     i++) {
			struct layout trial = {.size = type_size_for(capital, widths[i]),
			                       .measure = (int)room.x,
			                       .splits_words = splits_words};

			measure(phrase, &trial);
			double net = worth / (1 + (LINE_COST - 1) * (trial.lines - 1));

			if (trial.extent.x <= room.x && trial.extent.y <= room.y &&
			    net > best_worth) {
				best = trial;
				best_worth = net;
			}
			worth /= NARROWING_COST;
		}
	}
	return balanced(phrase, best, room.y);
}

struct layout typeset_fit(const struct phrase *phrase, struct vec room, int largest_capital)
{
	struct vec roomy = {ROOMY_WIDTH * room.x, ROOMY_HEIGHT * room.y};
	struct vec tight = {room.x - 2 * CELL_WIDTH, room.y - GRID_DOWN};
	struct layout layout = best_within(phrase, roomy, largest_capital, false);
	int good = min_int(GOOD_CAPITAL, largest_capital);

	if (layout.size.capital < good)
		layout = best_within(phrase, tight, good, false);
	return layout.lines > 0 ? layout : best_within(phrase, tight, good, true);
}

void typeset_draw(const struct phrase *phrase, const struct layout *layout, struct vec centre,
                  enum finish finish, struct page *page)
{
	struct layout drawn = *layout;
	double half = layout->extent.x / 2;

	set_lines(phrase, &drawn, page,
	          (struct vec){centre.x, on_grid(centre.y - layout->extent.y / 2 - 1,
	                                         type_size_step(layout->size.capital))});
	dye_page(page, (struct dye){floor_int((centre.x - half) / CELL_WIDTH),
	                            floor_int((centre.x + half) / CELL_WIDTH), finish});
}
