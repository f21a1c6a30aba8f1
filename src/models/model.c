#include "models/model.h"

#include <errno.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/confined.h"
#include "base/limits.h"
#include "models/import.h"

/* The reader gets these, and more in proportion to the file. */
enum { BASE_SECONDS = 10, BASE_MEBIBYTES = 1024, MEMORY_PER_BYTE = 24 };

/* What the reader sends, followed by the vertices and the faces. */
struct report {
	size_t vertex_count, face_count;
	size_t needs_shading;
};

static bool is_json(const char *path)
{
	const char *extension = strrchr(path, '.');

	return extension != NULL && strcasecmp(extension, ".json") == 0;
}

static bool read_model(const void *path, FILE *out, struct error *error)
{
	struct draft draft = {0};

	if (!(is_json(path) ? import_json : import_assimp)(&draft, path, error) ||
	    !draft_finish(&draft, error))
		return false;
	/* JSON meshes have their light painted on, face by face. Other models expect a lamp. */
	struct report report = {draft.vertex_count, draft.face_count,
	                        !is_json(path) || !draft.coloured};

	fwrite(&report, sizeof report, 1, out);
	fwrite(draft.vertices, sizeof *draft.vertices, draft.vertex_count, out);
	fwrite(draft.faces, sizeof *draft.faces, draft.face_count, out);
	return true;
}

static bool unpack(struct model *model)
{
	const struct report *report = (const void *)model->storage.data;
	struct mesh *mesh = &model->mesh;
	size_t length = model->storage.length;

	if (length < sizeof *report || report->vertex_count > length ||
	    report->face_count > length ||
	    length != sizeof *report + report->vertex_count * sizeof *mesh->vertices +
	                      report->face_count * sizeof *mesh->faces)
		return false;
	*mesh = (struct mesh){.vertices = (const void *)(report + 1),
	                      .vertex_count = report->vertex_count,
	                      .face_count = report->face_count,
	                      .needs_shading = report->needs_shading != 0};
	mesh->faces = (const void *)(mesh->vertices + mesh->vertex_count);
	for (size_t i = 0; i < 3 * mesh->face_count; i++)
		if (mesh->faces[i / 3].corners[i % 3] >= mesh->vertex_count)
			return false;
	return true;
}

static bool load_in_child(struct model *model, const char *path, off_t size, struct error *error)
{
	struct confinement limits = {
		BASE_SECONDS + (unsigned)(size / MEBIBYTE),
		(size_t)lesser((double)BASE_MEBIBYTES * MEBIBYTE + (double)size * MEMORY_PER_BYTE,
	                       (double)(SIZE_MAX / 2))};

	return confined_run(read_model, path, limits, &model->storage, error) &&
	       (unpack(model) || confined_blame(error));
}

bool model_load(struct model *model, const char *path, struct error *error)
{
	struct stat status;

	if (stat(path, &status) != 0 || access(path, R_OK) != 0)
		error_set(error, "%s; check the path", strerror(errno));
	else if (!S_ISREG(status.st_mode))
		error_set(error, "it is not a regular file");
	else if (status.st_size == 0)
		error_set(error, "the file is empty");
	else if (status.st_size > MAX_MODEL_BYTES)
		error_set(error, "the file is over the limit of %d MiB",
		          MAX_MODEL_BYTES / MEBIBYTE);
	else if (load_in_child(model, path, status.st_size, error))
		return true;
	return error_prefix(error, "cannot load the model '%s'", path);
}

void model_free(struct model *model)
{
	buffer_free(&model->storage);
}
