#include "output/chooser.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "output/search.h"

/*
 * How much more an error weighs for each second that it has stood; and on a cell that should be
 * bare.
 */
#define AGEING 3.0F
#define BARE_AGEING 30.0F
#define MOST_AGE 2.0F

/*
 * Paint on bare cells is dropped if it is worth fewer bytes than this, but never if it is brighter
 * than a grey of 40.
 */
#define DEAD_ZONE_BYTES 12.0F
#define MOST_DEAD_ZONE (40.0F * 40)

/* A cell that stands still is written again only if that leaves this part of its error, or less. */
#define STILL_GAIN 0.35F
#define UNSEEN_ERROR 10.0F
#define DRIFT 0.75F /* the part of a letter's least contrast that it must keep */

/* After this, a float can no longer tell one picture's time from the next. */
#define LONGEST_EPOCH 86400.0

#define STILL_TIME 1.0 /* longer than a cell in the middle of a moving shape stays the same */
#define REST_TIME 0.15 /* but if nothing at all moves, this is enough */

/* Kept for a cell while the screen is not exact there. Times count from the epoch. */
struct debt {
	uint32_t picture; /* the last in which it was so */
	uint32_t exact;   /* a hash of that cell then */
	float moved_at;   /* when that last changed */
	float written_at; /* or last exact */
};

void chooser_free(struct chooser *chooser)
{
	grid_free(&chooser->wanted);
	codebook_free(&chooser->book);
	free(chooser->choices);
	free(chooser->latest);
	free(chooser->debts);
}

void chooser_begin(struct chooser *chooser, const struct grid *shown, double now)
{
	if (chooser->wanted.cols != shown->cols || chooser->wanted.rows != shown->rows ||
	    now - chooser->epoch > LONGEST_EPOCH) {
		grid_copy(&chooser->wanted, shown);
		free(chooser->debts);
		chooser->debts = xcalloc(grid_area(shown), sizeof *chooser->debts);
		chooser->latest = xreallocarray(chooser->latest, (size_t)shown->cols,
		                                sizeof *chooser->latest);
		chooser->next_refined = 0;
		chooser->epoch = now;
		chooser->picture = 1;
	}
	chooser->picture++;
}

/* Brings a cell's debt up to date, and returns how long its error has stood. */
static inline float age_of(struct chooser *chooser, struct debt *debt, struct cell exact, float now)
{
	uint32_t hash = (uint32_t)((exact.pen + exact.glyph) * 0x9e3779b97f4a7c15U >> 32);
	bool is_new = debt->picture + 1 < chooser->picture;

	if (is_new)
		debt->written_at = now;
	if (is_new || debt->exact != hash) {
		debt->moved_at = now;
		chooser->moved_at = now;
	}
	debt->picture = chooser->picture;
	debt->exact = hash;
	return (float)lesser(now - debt->written_at, MOST_AGE);
}

static inline const struct choice *choice_in(const struct chooser *chooser, int col, int cell)
{
	uint32_t latest = col >= 0 ? chooser->latest[col] : 0;

	return latest != 0 && chooser->choices[latest - 1].cell == cell
	               ? &chooser->choices[latest - 1]
	               : NULL;
}

static inline void set_goal(struct goal *goal, const struct frame *frame, int col, int row,
                            float lambda)
{
	goal_init(goal, frame, col, row);
	goal_drop_faint_ground(goal, frame->look,
	                       (float)lesser(lambda * DEAD_ZONE_BYTES, MOST_DEAD_ZONE));
}

static inline void choose_cell(struct chooser *chooser, const struct frame *frame, int col, int row,
                               float lambda, float now)
{
	int cols = frame->exact->cols;
	int cell = row * cols + col;
	struct search search;

	set_goal(&search.goal, frame, col, row, lambda);
	struct debt *debt = &chooser->debts[cell];
	float age = age_of(chooser, debt, frame->exact->cells[cell], now);

	bool is_bare =
		search.goal.kind == TARGET_PAGE ||
		(search.goal.exact.glyph == ' ' && search.goal.inks.ground == OWN_BACKGROUND);
	float kept = goal_error_of_shown(&search.goal, frame->look, chooser->wanted.cells[cell]);
	float urgency = 1 + age * (is_bare ? BARE_AGEING : AGEING);

	search.left = choice_in(chooser, col - 1, cell - 1);
	lambda *= goal_masking(&search.goal);
	/* Most cells end here, as even the fewest bytes would cost more than their error. */
	if (kept * urgency <= lambda * (search.left != NULL ? 1 : MOVE_BYTES + 1))
		return;
	search.lambda = lambda / urgency;
	search.is_in_order = chooser->is_in_order;
	search.previous = chooser->is_in_order && chooser->count > 0
	                          ? &chooser->choices[chooser->count - 1]
	                          : choice_in(chooser, col, cell - cols);
	search.book = &chooser->book;
	search.look = frame->look;
	bool is_still = debt->moved_at <= debt->written_at && age > 0;

	search.cost = is_still ? STILL_GAIN * (kept - UNSEEN_ERROR) : kept;
	if (!search_cell(&search))
		return;
	search.best.cell = cell;
	search.best.most_error = is_still ? sqrtf(STILL_GAIN) * kept : INFINITY;
	chooser->choices[chooser->count++] = search.best;
	chooser->latest[col] = (uint32_t)chooser->count;
	chooser->bytes += search.bytes;
}

/* A shared colour may have moved since it was chosen. A letter that this hides gets its own. */
static inline struct cell cell_of(const struct chooser *chooser, const struct frame *frame,
                                  const struct choice *choice)
{
	const struct code *ground = &chooser->book.codes[choice->ground];

	if (choice->is_exact)
		return frame->exact->cells[choice->cell];
	if (choice->glyph == ' ' && choice->attrs == 0)
		return look_cell(frame->look, ' ', OWN_FOREGROUND, ground->number, 0);
	const struct code *ink = &chooser->book.codes[choice->ink];

	if (fabsf(look_luma(ink->value - ground->value)) < DRIFT * choice->least_contrast)
		return frame->exact->cells[choice->cell];
	return look_cell(frame->look, choice->glyph, ink->number, ground->number, choice->attrs);
}

/* The same movement may undo what a still cell was to gain. It would then be tried without end. */
static bool is_still_a_gain(const struct frame *frame, const struct choice *choice,
                            struct cell cell, float lambda)
{
	struct goal goal;

	if (choice->most_error == INFINITY || choice->is_exact)
		return true;
	set_goal(&goal, frame, choice->cell % frame->exact->cols, choice->cell / frame->exact->cols,
	         lambda);
	return goal_error_of_shown(&goal, frame->look, cell) <= choice->most_error;
}

static void write_choices(struct chooser *chooser, const struct frame *frame, float lambda)
{
	codebook_finish(&chooser->book);
	for (size_t i = 0; i < chooser->count; i++) {
		struct cell *cell = &chooser->wanted.cells[chooser->choices[i].cell];
		struct cell chosen = cell_of(chooser, frame, &chooser->choices[i]);

		if (!is_still_a_gain(frame, &chooser->choices[i], chosen, lambda))
			continue;
		*cell = chosen;
		if (cell->glyph & GLYPH_WIDE)
			cell[1] = cell_tail(*cell);
	}
}

void chooser_choose(struct chooser *chooser, const struct frame *frame, const struct grid *shown,
                    double lambda, double now)
{
	const struct grid *exact = frame->exact;

	grid_copy(&chooser->wanted, lambda > 0 ? shown : exact);
	chooser->wanted.clusters = exact->clusters;
	chooser->wanted.scrolled = exact->scrolled;
	chooser->count = 0;
	chooser->bytes = 0;
	memset(chooser->latest, 0, (size_t)exact->cols * sizeof *chooser->latest);
	codebook_begin(&chooser->book, frame->look, (float)lambda);
	for (int row = 0; row < exact->rows && lambda > 0; row++) {
		const struct cell *old = grid_row(shown, row);
		const struct cell *new = grid_row(exact, row);

		chooser->choices =
			xgrow(chooser->choices, &chooser->capacity,
		              chooser->count + (size_t)exact->cols, sizeof *chooser->choices);
		for (int col = 0; (col = next_difference(old, new, col, exact->cols)) < exact->cols;
		     col++)
			if ((new[col].glyph &GLYPH_TAIL) == 0)
				choose_cell(chooser, frame, col, row, (float)lambda,
				            (float)(now - chooser->epoch));
	}
	write_choices(chooser, frame, (float)lambda);
}

double chooser_refine(struct chooser *chooser, const struct frame *frame, double bytes, double now)
{
	double cell_bytes = frame->look->depth == TRUE_COLOURS ? 2 * RGB_BYTES : PALETTE_BYTES;
	const struct cell *exact = frame->exact->cells;
	struct cell *wanted = chooser->wanted.cells;
	int area = (int)grid_area(frame->exact);
	int start = (int)chooser->next_refined;

	now -= chooser->epoch;
	for (size_t i = 0; i < chooser->count; i++)
		chooser->debts[chooser->choices[i].cell].written_at = (float)now;
	double still_since = now - chooser->moved_at >= REST_TIME ? now : now - STILL_TIME;
	double spent = 0;

	chooser->inexact = 0;
	/* It goes on from where the last picture's bytes ran out, and round to there again. */
	for (int end = area, lap = 0; lap < 2; end = start, start = 0, lap++) {
		for (int i = start; (i = next_difference(wanted, exact, i, end)) < end; i++) {
			if (exact[i].glyph & GLYPH_TAIL)
				continue;
			if (spent >= bytes || chooser->debts[i].moved_at > still_since) {
				chooser->inexact++;
				continue;
			}
			wanted[i] = exact[i];
			if (exact[i].glyph & GLYPH_WIDE)
				wanted[i + 1] = exact[i + 1];
			spent += exact[i].pen == 0 ? MOVE_BYTES : cell_bytes;
			chooser->next_refined = (size_t)i;
		}
	}
	return spent;
}
