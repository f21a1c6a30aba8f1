/*
 * Picks the glyph and the two colours that show one patch of the canvas best, whatever they cost.
 */
#ifndef MOTES_FIT_FITTER_H
#define MOTES_FIT_FITTER_H

#include "fit/fills.h"
#include "gfx/canvas.h"

/* A patch, with all else that its cell depends on. */
struct subject {
	const struct patch *patch;
	const rgba *samples;
	struct cell text; /* the patch's letter, as the page has it */
	bool is_home;     /* for that letter */
	int col, row;
	bool beside_letter;
};

struct cell fit_patch(struct look *look, const struct subject *subject, struct target *target);

/* Sets the target for a cell that shows some text just as the page has it. */
void fit_text(const struct look *look, struct cell text, uint32_t letter, bool is_home,
              struct target *target);

#endif
