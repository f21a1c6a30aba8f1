#include "models/model.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/limits.h"

#include "models/import.h"

#ifdef RLIMIT_AS
#define MEMORY_RESOURCE RLIMIT_AS
#else /* OpenBSD */
#define MEMORY_RESOURCE RLIMIT_DATA
#endif

/* The reader gets these, and more in proportion to the file. */
enum { BASE_SECONDS = 10, BASE_MEBIBYTES = 1024, MEMORY_PER_BYTE = 24 };

/* What the child sends, followed by the vertices and the faces. */
struct report {
	size_t vertex_count, face_count;
	bool ok, needs_shading;
	struct error error;
};

static unsigned time_limit(off_t size)
{
	return BASE_SECONDS + (unsigned)(size / MEBIBYTE);
}

static void confine(off_t size)
{
	int nowhere = open("/dev/null", O_RDWR);

	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		dup2(nowhere, fd);
	setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
#ifndef __SANITIZE_ADDRESS__ /* which reserves terabytes */
	rlim_t memory = (rlim_t)BASE_MEBIBYTES * MEBIBYTE + (rlim_t)size * MEMORY_PER_BYTE;

	setrlimit(MEMORY_RESOURCE, &(struct rlimit){memory, memory});
#endif
	signal(SIGALRM, SIG_DFL);
	alarm(time_limit(size));
}

static bool is_json(const char *path)
{
	const char *extension = strrchr(path, '.');

	return extension != NULL && strcasecmp(extension, ".json") == 0;
}

static _Noreturn void run_child(const char *path, off_t size, int fd)
{
	struct report report = {0};
	struct draft draft = {0};
	FILE *parent = fdopen(fd, "wb");

	confine(size);
	report.ok = (is_json(path) ? import_json : import_assimp)(&draft, path, &report.error) &&
	            draft_finish(&draft, &report.error);
	report.vertex_count = draft.vertex_count;
	report.face_count = draft.face_count;
	/* JSON meshes have their light painted on, face by face. Other models expect a lamp. */
	report.needs_shading = !is_json(path) || !draft.coloured;
	fwrite(&report, sizeof report, 1, parent);
	if (report.ok) {
		fwrite(draft.vertices, sizeof *draft.vertices, draft.vertex_count, parent);
		fwrite(draft.faces, sizeof *draft.faces, draft.face_count, parent);
	}
	_exit(fclose(parent) == 0 ? 0 : 1);
}

static void read_all(int fd, struct buffer *bytes)
{
	enum { CHUNK = 64 * 1024 };
	ssize_t count;

	while ((count = read(fd, buffer_reserve(bytes, CHUNK), CHUNK)) > 0)
		bytes->length += (size_t)count;
}

/* The importer may have trampled the child's memory, so sizes and indices are checked again. */
static bool unpack(struct model *model, struct error *error)
{
	const struct report *report = (const void *)model->storage.data;
	struct mesh *mesh = &model->mesh;
	size_t length = model->storage.length;

	if (length >= sizeof *report && !report->ok)
		return error_set(error, "%.*s", (int)sizeof report->error.text - 1,
		                 report->error.text);
	error_set(error, "the file is damaged: its reader crashed or ran out of memory");
	if (length < sizeof *report || report->vertex_count > length ||
	    report->face_count > length ||
	    length != sizeof *report + report->vertex_count * sizeof *mesh->vertices +
	                      report->face_count * sizeof *mesh->faces)
		return false;
	*mesh = (struct mesh){.vertices = (const void *)(report + 1),
	                      .vertex_count = report->vertex_count,
	                      .face_count = report->face_count,
	                      .needs_shading = report->needs_shading};
	mesh->faces = (const void *)(mesh->vertices + mesh->vertex_count);
	for (size_t i = 0; i < 3 * mesh->face_count; i++)
		if (mesh->faces[i / 3].corners[i % 3] >= mesh->vertex_count)
			return false;
	return true;
}

static bool load_in_child(struct model *model, const char *path, off_t size, struct error *error)
{
	int ends[2];
	int status = 0;

	if (pipe(ends) != 0)
		return error_set(error, "cannot start its reader: %s", strerror(errno));
	pid_t child = fork();

	if (child == 0) {
		close(ends[0]);
		run_child(path, size, ends[1]);
	}
	if (child < 0)
		error_set(error, "cannot start its reader: %s", strerror(errno));
	close(ends[1]);
	read_all(ends[0], &model->storage);
	close(ends[0]);
	if (child < 0)
		return false;
	waitpid(child, &status, 0);
	if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
		return error_set(error, "reading it took over the limit of %u s; is it damaged?",
		                 time_limit(size));
	return unpack(model, error);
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
