/* Shows colour alone: flat, as a mixture of two of a palette's, or as two with an edge between. */
#ifndef MOTES_FIT_FILLS_H
#define MOTES_FIT_FILLS_H

#include "fit/look.h"
#include "fit/target.h"

/* A cell that is being fitted. */
struct place {
	int col, row;
	struct tone ground; /* the page's background there */
	bool beside_letter; /* where a mixture would look like a patch */
	bool has_pixels;    /* of a picture, whose detail may be finer than any glyph's */
	bool is_surface;    /* its edges are hard, and keep the colours on either side */
};

/* These take colours as develop gives them. */

/* The one colour nearest to this, or the ground itself if it hardly differs from that. */
struct tone fills_tone(struct look *look, const struct place *place, floats seen);

/* The same for a cell that cannot mix its colours, as one of dots cannot, among cells that can. */
struct tone fills_tone_among_mixtures(struct look *look, const struct place *place, floats seen);

struct cell fills_fit(struct look *look, const struct place *place, const floats *seen, int count,
                      struct target *target);

#endif
