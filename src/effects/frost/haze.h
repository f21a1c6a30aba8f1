/* The text as it shows through frosted glass: soft patches of its colours. */
#ifndef MOTES_EFFECTS_FROST_HAZE_H
#define MOTES_EFFECTS_FROST_HAZE_H

#include "gfx/canvas.h"

/* All zeros is ready for an update. */
struct haze {
	int cols, across, down;
	struct haze_node {
		float red, green, blue, opacity; /* the colours times the opacity */
	} * nodes;                               /* at the corners of a coarse grid */
};

/* Looks at the canvas's page again, and adds to `changed` the cells whose haze may differ now. */
void haze_update(struct haze *haze, const struct canvas *canvas, uint64_t *changed);
paint haze_at(const struct haze *haze, size_t cell);
void haze_free(struct haze *haze);

#endif
