/* A model made of coloured triangles. Its y points up. */
#ifndef MOTES_GFX_MESH_H
#define MOTES_GFX_MESH_H

#include <stddef.h>

#include "base/colour.h"

struct vertex {
	double x, y, z;
};

struct face {
	uint32_t corners[3];
	rgb colour;
};

struct mesh {
	const struct vertex *vertices;
	size_t vertex_count;
	const struct face *faces;
	size_t face_count;
	bool closed; /* and wound anticlockwise from outside, so faces turned away cannot show */
	bool needs_shading; /* its colours alone do not show its form */
};

/* A loaded model is centred and scaled to just fill a ball of this radius. */
#define MESH_RADIUS 159.0

#endif
