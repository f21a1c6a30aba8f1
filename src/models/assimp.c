#include "models/import.h"

#ifdef ASSIMP_LIBRARY

#include <assimp/cimport.h>
#include <assimp/commonMetaData.h>
#include <assimp/material.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/library.h"
#include "base/maths.h"

struct assimp {
	const struct aiScene *(*import)(const char *path, unsigned steps);
	const struct aiScene *(*import_bytes)(const char *bytes, unsigned length, unsigned steps,
	                                      const char *kind);
	const char *(*last_error)(void);
	enum aiReturn (*colour)(const struct aiMaterial *material, const char *key, unsigned type,
	                        unsigned index, struct aiColor4D *colour);
};

/*
 * glTF holds amounts of light, where other formats hold sRGB, and assimp hands both on as they are.
 */
static bool has_linear_colours(const struct aiScene *scene)
{
	const struct aiMetadata *facts = scene->mMetaData;

	for (unsigned i = 0; facts != NULL && i < facts->mNumProperties; i++)
		if (strcmp(facts->mKeys[i].data, AI_METADATA_SOURCE_FORMAT) == 0 &&
		    facts->mValues[i].mType == AI_AISTRING)
			return strstr(((const struct aiString *)facts->mValues[i].mData)->data,
			              "glTF") != NULL;
	return false;
}

static int channel(double value, bool linear)
{
	value = isnan(value) ? 0 : clamp(value, 0, 1);
	return linear ? channel_of_light(value) : round_int(value * 255);
}

static rgb colour_of(struct aiColor4D given, bool linear)
{
	return rgb_make(channel(given.r, linear), channel(given.g, linear),
	                channel(given.b, linear));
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
	rgb colour = colour_of(found, has_linear_colours(scene));

	return colour == 0x999999 || (scene->mNumMeshes == 1 &&
	                              (rgb_luma(colour) < 32 || colour == RGB_WHITE))
	               ? COLOUR_OF_CLAY
	               : colour;
}

static rgb vertex_colour(const struct aiMesh *mesh, const unsigned *corners, bool linear)
{
	const struct aiColor4D *a = &mesh->mColors[0][corners[0]];
	const struct aiColor4D *b = &mesh->mColors[0][corners[1]];
	const struct aiColor4D *c = &mesh->mColors[0][corners[2]];
	rgb mean = colour_of((struct aiColor4D){(a->r + b->r + c->r) / 3, (a->g + b->g + c->g) / 3,
	                                        (a->b + b->b + c->b) / 3, 1},
	                     linear);

	/* Finer than this cannot be seen, and only costs pens. */
	return (mean & 0xf8f8f8) | (mean & 0xe0e0e0) >> 5;
}

static bool add_mesh(struct draft *draft, const struct aiMesh *mesh, rgb colour, bool linear,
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
		                    mesh->mColors[0] != NULL ? vertex_colour(mesh, corners, linear)
		                                             : colour};

		if (!draft_add_face(draft, face, error))
			return false;
	}
	return true;
}

/* Reads an STL file in small letters. False if it is another kind of file, or binary. */
static bool read_ascii_stl(const char *path, struct buffer *text)
{
	const char *extension = strrchr(path, '.');
	FILE *file =
		extension != NULL && strcasecmp(extension, ".stl") == 0 ? fopen(path, "rb") : NULL;
	int byte;

	if (file == NULL)
		return false;
	while ((byte = getc_unlocked(file)) > 0) {
		*buffer_reserve(text, 1) = (char)tolower(byte);
		text->length++;
	}
	fclose(file);
	return byte == EOF && strstr(buffer_text(text), "solid") != NULL;
}

/* Many CAD programs write STL in capitals, which assimp does not know. */
static const struct aiScene *read_scene(const struct assimp *assimp, const char *path)
{
	const unsigned steps = aiProcess_Triangulate | aiProcess_PreTransformVertices;
	struct buffer text = {0};
	const struct aiScene *scene;

	if (read_ascii_stl(path, &text)) {
		const char *start = strstr(text.data, "solid");

		scene = assimp->import_bytes(start, (unsigned)strlen(start), steps, "stl");
	} else {
		scene = assimp->import(path, steps);
	}
	buffer_free(&text);
	return scene;
}

bool import_assimp(struct draft *draft, const char *path, struct error *error)
{
	struct assimp assimp;
	const struct library_function functions[] = {
		{"aiImportFile", &assimp.import},
		{"aiImportFileFromMemory", &assimp.import_bytes},
		{"aiGetErrorString", &assimp.last_error},
		{"aiGetMaterialColor", &assimp.colour}};

	if (!library_load(ASSIMP_LIBRARY, "libassimp5", functions, COUNT_OF(functions), error))
		return false;
	const struct aiScene *scene = read_scene(&assimp, path);

	if (scene == NULL) {
		const char *cause = assimp.last_error();

		return error_set(error, "%.*s", (int)strcspn(cause, "\r\n"),
		                 cause[0] != '\0' ? cause : "the file is damaged");
	}
	for (unsigned i = 0; i < scene->mNumMeshes; i++)
		if (!add_mesh(draft, scene->mMeshes[i],
		              material_colour(&assimp, scene, scene->mMeshes[i]),
		              has_linear_colours(scene), error))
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
