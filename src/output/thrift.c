#include "output/thrift.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "gfx/colours.h"

#define STILL_TIME 1.0 /* longer than a cell in the middle of a moving shape stays the same */
#define REST_TIME 0.15 /* but if nothing at all moves, this is enough */

void thrift_begin(struct thrift *thrift, const struct grid *shown)
{
	grid_copy(&thrift->wanted, shown);
	grid_copy(&thrift->before, shown);
	free(thrift->moved_at);
	thrift->moved_at = xcalloc(grid_area(shown), sizeof *thrift->moved_at);
	thrift->next_refined = 0;
}

void thrift_free(struct thrift *thrift)
{
	grid_free(&thrift->wanted);
	grid_free(&thrift->before);
	free(thrift->moved_at);
}

/* The terminal's own colour for text is not known, but is seldom far from a light grey. */
static rgb rgb_of(int colour)
{
	enum { LIGHT_GREY = 0xb0b0b0 };

	return colour == PEN_DEFAULT ? LIGHT_GREY : pen_colour_rgb(colour);
}

static bool is_near(int a, int b, int tolerance)
{
	return a == b || rgb_distance(rgb_of(a), rgb_of(b)) < tolerance;
}

/* A glyph covers little of its cell, so its colour may be further off than the ground's. */
static bool will_do(uint64_t pen, struct cell cell, int tolerance)
{
	return pen_attrs(pen) == pen_attrs(cell.pen) &&
	       (pen_bg(pen) == PEN_DEFAULT) == (pen_bg(cell.pen) == PEN_DEFAULT) &&
	       is_near(pen_bg(pen), pen_bg(cell.pen), tolerance) &&
	       (cell_is_blank(cell) || is_near(pen_fg(pen), pen_fg(cell.pen), 6 * tolerance));
}

int thrift_move(struct thrift *thrift, struct frame_pair frames, int tolerance, double now)
{
	const struct cell *exact = frames.exact->cells;
	struct cell *wanted = thrift->wanted.cells;
	size_t run_end = SIZE_MAX;
	int count = 0;

	for (size_t i = 0; i < grid_area(frames.exact); i++) {
		if (cell_equal(exact[i], thrift->before.cells[i]))
			continue;
		struct cell rough =
			cell_equal(exact[i], CELL_EMPTY) ? exact[i] : frames.rough->cells[i];

		thrift->moved_at[i] = thrift->any_moved_at = now;
		if (cell_equal(wanted[i], exact[i]) ||
		    (wanted[i].glyph == rough.glyph && will_do(wanted[i].pen, rough, tolerance)))
			continue;
		/* Going on with the pen in hand costs nothing. */
		if (i == run_end && will_do(wanted[i - 1].pen, rough, tolerance))
			rough = cell_make(rough.glyph, wanted[i - 1].pen);
		wanted[i] = rough;
		run_end = i + 1;
		count++;
	}
	grid_copy(&thrift->before, frames.exact);
	thrift->wanted.clusters = frames.exact->clusters;
	thrift->wanted.scrolled = frames.exact->scrolled;
	return count;
}

int thrift_refine(struct thrift *thrift, int most, double now)
{
	const struct cell *exact = thrift->before.cells;
	struct cell *wanted = thrift->wanted.cells;
	size_t area = grid_area(&thrift->wanted);
	bool at_rest = now - thrift->any_moved_at >= REST_TIME;
	int count = 0;

	/* It never stops between the halves of a wide glyph. */
	for (size_t tried = 0; tried < area; tried++) {
		size_t i = thrift->next_refined;

		if (count >= most && (exact[i].glyph & GLYPH_TAIL) == 0)
			break;
		if (!cell_equal(wanted[i], exact[i]) &&
		    (at_rest || now - thrift->moved_at[i] >= STILL_TIME)) {
			wanted[i] = exact[i];
			count++;
		}
		thrift->next_refined = i + 1 < area ? i + 1 : 0;
	}
	grid_mend(&thrift->wanted);
	thrift->is_rough = memcmp(wanted, exact, area * sizeof *exact) != 0;
	return count;
}
