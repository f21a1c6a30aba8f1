/* The page as it is seen through frost: its light, blurred a little, in a wide glow. */
#ifndef MOTES_EFFECTS_FROST_HAZE_H
#define MOTES_EFFECTS_FROST_HAZE_H

#include "gfx/glow.h"

/* All zeros is ready. */
struct haze {
	struct glow glow;
	rgba *cells;
};

/* Follows the canvas's page and colours, and adds the cells that have changed to a set. */
void haze_update(struct haze *haze, const struct canvas *canvas, uint64_t *changed);
rgba haze_at(const struct haze *haze, struct vec at);
void haze_free(struct haze *haze);

#endif
