/* The text as it shows through frosted glass: soft patches of its colours. */
#ifndef MOTES_EFFECTS_FROST_HAZE_H
#define MOTES_EFFECTS_FROST_HAZE_H

#include "gfx/canvas.h"

/* All zeros is ready for an update. */
struct haze {
	int across, down;
	floats *nodes; /* colours times their opacity, at the corners of a coarse grid */
};

/* Looks at the canvas's page again, and adds to `changed` the cells whose haze may differ now. */
void haze_update(struct haze *haze, const struct canvas *canvas, uint64_t *changed);
rgba haze_at(const struct haze *haze, int col, int row);
void haze_free(struct haze *haze);

#endif
