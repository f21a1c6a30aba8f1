/* Picks the glyph and the two colours that show one patch of the canvas best. */
#ifndef MOTES_FIT_FITTER_H
#define MOTES_FIT_FITTER_H

#include "fit/look.h"
#include "gfx/canvas.h"

struct place {
	int col, row;
	bool beside_letter; /* where a mixture would look like a patch */
};

/* `text` is the patch's letter as the page has it. */
struct cell fit_patch(struct look *look, const struct patch *patch, struct cell text,
                      struct place place);

/* The same, for a look whose detail has plain letters. */
struct cell fit_plainly(struct look *look, struct patch patch, struct cell text,
                        struct place place);

#endif
