/* Loads a user's 3D model, centred and scaled to MESH_RADIUS. */
#ifndef MOTES_MODELS_MODEL_H
#define MOTES_MODELS_MODEL_H

#include "base/buffer.h"
#include "gfx/mesh.h"

struct model {
	struct mesh mesh;
	struct buffer storage;
};

/* The file is read in a child process: truncated ones make importers crash or hang. */
bool model_load(struct model *model, const char *path, struct error *error);
void model_free(struct model *model);

#endif
