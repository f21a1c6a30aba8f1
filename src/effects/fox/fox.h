/* The fox's mesh, and how it is posed. */
#ifndef MOTES_EFFECTS_FOX_FOX_H
#define MOTES_EFFECTS_FOX_FOX_H

#include "gfx/raster.h"

enum { FOX_VERTICES = 90, FOX_FACES = 176, FOX_FUR = 0xf6851b };

extern const struct mesh fox_mesh;

enum fox_turn { TURN_GENTLE, TURN_FULL };

/* `gaze` is the point it looks at, as a fraction of the screen; `size` is the screen's. */
struct camera fox_camera(enum fox_turn turn, struct vec gaze, struct vec size);

#endif
