/* Finds what is best to send for one cell: the least error + lambda x bytes. */
#ifndef MOTES_OUTPUT_SEARCH_H
#define MOTES_OUTPUT_SEARCH_H

#include "output/codebook.h"
#include "output/goal.h"

/* Bytes, as the encoder spends them when it draws one pen at a time. */
#define STEP_DOWN_BYTES 2.5F
#define MOVE_BYTES 5.0F
#define RGB_BYTES 19.0F
#define PALETTE_BYTES 11.0F
#define BASIC_BYTES 5.0F

#define NO_CODE UINT32_MAX

struct choice {
	uint32_t glyph;
	uint32_t ink; /* in the codebook. A space has the ink that was in hand, or NO_CODE */
	uint32_t ground;
	uint32_t attrs;
	int32_t cell;
	float least_contrast; /* in luma, for its glyph to be legible */
	float most_error;     /* that it may have once the shared colours are settled */
	bool is_exact;
};

struct search {
	struct goal goal;
	struct codebook *book;
	const struct look *look;
	bool is_in_order;          /* as for the chooser */
	const struct choice *left; /* NULL if that cell is not being written */
	/*
	 * Another that the encoder may come from, or NULL: the cell above; or, in order, the last
	 * written.
	 */
	const struct choice *previous;
	float lambda;
	float cost; /* to beat: at first, the error of what is shown */

	/* Of the best so far. */
	struct choice best;
	struct form form;
	float bytes;
};

/* Returns whether anything beats the cost. If so, the best has been entered in the codebook. */
bool search_cell(struct search *search);

#endif
