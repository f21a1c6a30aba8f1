/* Draws a mesh in perspective, through a depth buffer. */
#ifndef MOTES_GFX_RASTER_H
#define MOTES_GFX_RASTER_H

#include "gfx/depth.h"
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

/* Where a vertex is seen, in world units. */
struct vec raster_place(const struct camera *camera, struct vertex vertex);

/* Memory to work in, kept from frame to frame. All zeros is ready. */
struct raster {
	struct depth_buffer depth;
	struct buffer points;
};

void raster_draw(struct raster *raster, struct canvas *canvas, const struct mesh *mesh,
                 const struct camera *camera, enum mesh_style style);
void raster_free(struct raster *raster);

#endif
