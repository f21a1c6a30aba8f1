#include "input/model_import.h"

#ifdef ASSIMP_LIBRARY

#include <assimp/cimport.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <dlfcn.h>
#include <string.h>

#include "base/maths.h"

/* Loaded on demand: linking it would slow every start several times over. */
struct assimp {
	const struct aiScene *(*import)(const char *path, unsigned steps);
	const char *(*last_error)(void);
	enum aiReturn (*colour)(const struct aiMaterial *material, const char *key, unsigned type,
	                        unsigned index, struct aiColor4D *colour);
};

/* ISO C has no cast from an object pointer to a function pointer. */
static bool find(void *library, const char *name, void *function)
{
	void *address = dlsym(library, name);

	memcpy(function, &address, sizeof address);
	return address != NULL;
}

static int channel(double value)
{
	return isnan(value) ? 0 : round_int(clamp(value, 0, 1) * 255);
}

/* Importers give models without a colour a grey of their own; and black cannot be shaded. */
static rgb material_colour(const struct assimp *assimp, const struct aiScene *scene,
                           const struct aiMesh *mesh)
{
	struct aiColor4D found;

	if (mesh->mMaterialIndex >= scene->mNumMaterials ||
	    assimp->colour(scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_COLOR_DIFFUSE,
	                   &found) != aiReturn_SUCCESS)
		return COLOUR_OF_CLAY;
	rgb colour = rgb_make(channel(found.r), channel(found.g), channel(found.b));

	return colour == 0x999999 || (scene->mNumMeshes == 1 &&
	                              (rgb_luma(colour) < 32 || colour == RGB_WHITE))
	               ? COLOUR_OF_CLAY
	               : colour;
}

static rgb vertex_colour(const struct aiMesh *mesh, const unsigned *corners)
{
	const struct aiColor4D *a = &mesh->mColors[0][corners[0]];
	const struct aiColor4D *b = &mesh->mColors[0][corners[1]];
	const struct aiColor4D *c = &mesh->mColors[0][corners[2]];
	rgb mean = rgb_make(channel((a->r + b->r + c->r) / 3), channel((a->g + b->g + c->g) / 3),
	                    channel((a->b + b->b + c->b) / 3));

	/* Finer than this is lost on 256 colours, and only slows their matching. */
	return (mean & 0xf0f0f0) | (mean & 0xf0f0f0) >> 4;
}

static bool add_mesh(struct draft *draft, const struct aiMesh *mesh, rgb colour,
                     struct error *error)
{
	uint32_t first = (uint32_t)draft->vertex_count;

	/* Our camera sees a mirror image, which does not show on the fox. */
	for (unsigned i = 0; i < mesh->mNumVertices; i++)
		draft_add_vertex(draft, (struct vertex){-mesh->mVertices[i].x, mesh->mVertices[i].y,
		                                        mesh->mVertices[i].z});
	for (unsigned i = 0; i < mesh->mNumFaces; i++) {
		const unsigned *corners = mesh->mFaces[i].mIndices;

		if (mesh->mFaces[i].mNumIndices != 3)
			continue;
		struct face face = {{first + corners[0], first + corners[1], first + corners[2]},
		                    mesh->mColors[0] != NULL ? vertex_colour(mesh, corners)
		                                             : colour};

		if (!draft_add_face(draft, face, error))
			return false;
	}
	return true;
}

bool import_assimp(struct draft *draft, const char *path, struct error *error)
{
	struct assimp assimp;
	void *library = dlopen(ASSIMP_LIBRARY, RTLD_LAZY);

	if (library == NULL || !find(library, "aiImportFile", &assimp.import) ||
	    !find(library, "aiGetErrorString", &assimp.last_error) ||
	    !find(library, "aiGetMaterialColor", &assimp.colour))
		return error_set(error, "%s; install libassimp, or use a JSON mesh", dlerror());
	const struct aiScene *scene =
		assimp.import(path, aiProcess_Triangulate | aiProcess_PreTransformVertices);

	if (scene == NULL) {
		const char *cause = assimp.last_error();

		return error_set(error, "%.*s", (int)strcspn(cause, "\r\n"),
		                 cause[0] != '\0' ? cause : "the file is damaged");
	}
	for (unsigned i = 0; i < scene->mNumMeshes; i++)
		if (!add_mesh(draft, scene->mMeshes[i],
		              material_colour(&assimp, scene, scene->mMeshes[i]), error))
			return false;
	return true;
}

#else

bool import_assimp(struct draft *draft, const char *path, struct error *error)
{
	(void)draft;
	(void)path;
	return error_set(
		error, "this build reads only .json meshes; install libassimp-dev and build again");
}

#endif
