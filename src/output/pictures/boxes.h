/* Box Drawing and Powerline's separators, by geometry, so that they join at any size. */
#ifndef MOTES_OUTPUT_PICTURES_BOXES_H
#define MOTES_OUTPUT_PICTURES_BOXES_H

#include "fonts/stamp.h"

bool boxes_know(uint32_t glyph);

/* Whether such a glyph covers a point, in pixels. Straight lines lie on whole pixels. */
bool boxes_cover(uint32_t glyph, const struct stamp *cell, struct vec at);

#endif
