#include "base/outfile.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/lines.h"

static bool cannot_write(const struct outfile *out, struct error *error)
{
	return error_set(error, "cannot write '%s': %s", out->name, strerror(errno));
}

static bool check_kind(const char *path, const struct file_kind *kind, struct error *error)
{
	char start[4096] = "";
	FILE *file = fopen(path, "rb");

	if (file == NULL)
		return error_set(error, "cannot read '%s': %s", path, strerror(errno));
	start[fread(start, 1, sizeof start - 1, file)] = '\0';
	fclose(file);
	start[strcspn(start, "\r\n")] = '\0';
	return kind->recognise(start + (strncmp(start, UTF8_MARK, strlen(UTF8_MARK)) == 0
	                                        ? strlen(UTF8_MARK)
	                                        : 0)) ||
	       error_set(error, "'%s' exists and is not %s; remove it or choose another name", path,
	                 kind->name);
}

static mode_t usual_mode(void)
{
	mode_t mask = umask(0);

	umask(mask);
	return 0666 & ~mask;
}

/* The one absolute name of a file that need not exist, to be freed; NULL if its folder does not. */
static char *resolve(const char *path)
{
	char *real = realpath(path, NULL);
	const char *slash = strrchr(path, '/');
	const char *name = slash != NULL ? slash + 1 : path;
	struct buffer whole = {0};

	if (real != NULL)
		return real;
	buffer_printf(&whole, "%.*s.", (int)(name - path), path);
	real = realpath(whole.data, NULL);
	buffer_free(&whole);
	if (real != NULL)
		buffer_printf(&whole, "%s/%s", real, name);
	free(real);
	return whole.data;
}

/*
 * The bytes gather in a file with no name, so that no way of dying can leave one behind. It is
 * beside the target, where there must be room for them anyway. A link is followed, not replaced.
 */
static void open_temporary(struct outfile *out, const char *path, mode_t mode)
{
	struct buffer name = {0};

	out->target = resolve(path);
	out->mode = mode;
	if (out->target == NULL)
		return;
	/* Not made from the target's name, which may be as long as any can be. */
	buffer_printf(&name, "%.*s/.motes-XXXXXX", (int)(strrchr(out->target, '/') - out->target),
	              out->target);
	int fd = mkstemp(name.data);

	if (fd < 0) {
		buffer_free(&name);
		return;
	}
	unlink(name.data);
	out->temporary = name.data;
	out->file = fdopen(fd, "wb");
}

static bool copy_all(int from, int to)
{
	static char bytes[64 * 1024];
	ssize_t count;

	for (off_t done = 0; (count = pread(from, bytes, sizeof bytes, done)) > 0; done += count) {
		count = write(to, bytes, (size_t)count);
		if (count <= 0)
			return false;
	}
	return count == 0;
}

/* A copy gets the temporary name for a moment, and then the target's. It allocates nothing. */
static bool put_in_place(const struct outfile *out)
{
	int fd = open(out->temporary, O_WRONLY | O_CREAT | O_EXCL, 0600);

	if (fd < 0)
		return false;
	fchmod(fd, out->mode); /* some file systems have no modes */
	bool ok = copy_all(fileno(out->file), fd) && fsync(fd) == 0;

	ok = close(fd) == 0 && ok && rename(out->temporary, out->target) == 0;
	int cause = errno;

	if (!ok)
		unlink(out->temporary);
	errno = cause;
	return ok;
}

bool outfile_open(struct outfile *out, const char *path, const struct file_kind *kind,
                  struct error *error)
{
	struct stat status;

	*out = (struct outfile){.name = path};
	if (strcmp(path, "-") == 0) {
		*out = (struct outfile){.file = stdout, .name = "standard output"};
	} else if (stat(path, &status) != 0) {
		if (lstat(path, &status) == 0)
			return error_set(
				error,
				"'%s' is a link to nothing; remove it or choose another name",
				path);
		if (errno == ENOENT)
			open_temporary(out, path, usual_mode());
	} else if (S_ISCHR(status.st_mode) || S_ISFIFO(status.st_mode)) {
		out->file = fopen(path, "wb");
	} else if (!S_ISREG(status.st_mode)) {
		return error_set(error, "'%s' exists and is not %s; name a file", path, kind->name);
	} else if (status.st_size > 0 && !check_kind(path, kind, error)) {
		return false;
	} else if (access(path, W_OK) == 0) {
		open_temporary(out, path, status.st_mode & 0777);
	}
	return out->file != NULL || outfile_close(out, cannot_write(out, error), error);
}

bool outfile_same_target(const struct outfile *a, const struct outfile *b)
{
	return a->target != NULL && b->target != NULL && strcmp(a->target, b->target) == 0;
}

bool outfile_write(struct outfile *out, struct buffer *bytes, struct error *error)
{
	size_t length = bytes->length;

	bytes->length = 0;
	return length == 0 || fwrite(bytes->data, 1, length, out->file) == length ||
	       cannot_write(out, error);
}

void outfile_rescue(const struct outfile *out)
{
	if (out->temporary != NULL)
		put_in_place(out);
}

bool outfile_close(struct outfile *out, bool ok, struct error *error)
{
	if (ok && (fflush(out->file) != 0 || (out->temporary != NULL && !put_in_place(out))))
		ok = cannot_write(out, error);
	if (out->file != NULL && out->file != stdout && fclose(out->file) != 0 && ok)
		ok = cannot_write(out, error);
	free(out->target);
	free(out->temporary);
	*out = (struct outfile){0};
	return ok;
}
