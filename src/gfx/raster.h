/* Draws a mesh in perspective, through a depth buffer with one sample a dot. */
#ifndef MOTES_GFX_RASTER_H
#define MOTES_GFX_RASTER_H

#include "gfx/canvas.h"
#include "gfx/mesh.h"

enum mesh_style { MESH_SOLID, MESH_SHADED, MESH_WIRE };

struct camera {
	struct vec yaw, pitch; /* unit vectors; yaw turns first */
	struct vec centre;     /* where the model's origin falls, in world units */
	double scale;          /* world units per model unit */
	bool z_up;             /* and its front towards -y, as in CAD */
};

/* The vertex turned, with x and y in perspective, still in model units. Smaller z is nearer. */
struct vertex raster_project(const struct camera *camera, struct vertex vertex);

void raster_draw(struct canvas *canvas, const struct mesh *mesh, const struct camera *camera,
                 enum mesh_style style);

#endif
