/* What a frame has beyond one scene's picture. Both may cut wide glyphs in two. */
#ifndef MOTES_APP_COMPOSE_H
#define MOTES_APP_COMPOSE_H

#include "sim/world.h"

/* Keeps cells of the old picture: all of them at progress 0, none at 1. */
void compose_dissolve(struct grid *frame, const struct grid *old, double progress);

/* Marks the pointer, for those who move it with the keyboard. */
void compose_pointer(struct grid *frame, const struct pointer *pointer);

#endif
