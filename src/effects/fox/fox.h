/* The fox's mesh, and how it is posed. */
#ifndef MOTES_EFFECTS_FOX_FOX_H
#define MOTES_EFFECTS_FOX_FOX_H

#include "gfx/raster.h"

extern const struct mesh fox_mesh;

/* `gaze` is the point it looks at, as a fraction of the screen; `size` is the screen's. */
struct camera fox_camera(struct vec gaze, struct vec size);

#endif
