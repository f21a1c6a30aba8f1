/* The importers, and the draft mesh that they fill. All this runs in the child process. */
#ifndef MOTES_MODELS_IMPORT_H
#define MOTES_MODELS_IMPORT_H

#include "base/error.h"
#include "gfx/mesh.h"

enum { COLOUR_OF_CLAY = 0xe4e4e4 }; /* for faces that have none */

struct draft {
	struct vertex *vertices;
	size_t vertex_count, vertex_capacity;
	struct face *faces;
	size_t face_count, face_capacity;
	bool coloured; /* its faces differ in colour */
};

void draft_add_vertex(struct draft *draft, struct vertex vertex);
bool draft_add_face(struct draft *draft, struct face face, struct error *error);

/* Checks it, drops unused vertices, then centres and scales it. */
bool draft_finish(struct draft *draft, struct error *error);

/* `positions`, and `chunks` of `color` and `faces`. */
bool import_json(struct draft *draft, const char *path, struct error *error);
bool import_assimp(struct draft *draft, const char *path, struct error *error);

#endif
