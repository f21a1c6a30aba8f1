#include "base/confined.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef RLIMIT_AS
#define MEMORY_RESOURCE RLIMIT_AS
#else /* OpenBSD */
#define MEMORY_RESOURCE RLIMIT_DATA
#endif

/* The last byte that the child sends tells what the others are. */
enum { ENDS_RESULT = 'R', ENDS_ERROR = 'E' };

static void confine(struct confinement limits)
{
	int nowhere = open("/dev/null", O_RDWR);

	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		dup2(nowhere, fd);
	setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
#ifndef __SANITIZE_ADDRESS__ /* which reserves terabytes */
	setrlimit(MEMORY_RESOURCE, &(struct rlimit){limits.bytes, limits.bytes});
#endif
	signal(SIGALRM, SIG_DFL);
	alarm(limits.seconds);
}

static _Noreturn void run_child(confined_reader *reader, const void *context,
                                struct confinement limits, int fd)
{
	FILE *parent = fdopen(fd, "wb");
	struct error error = {""};

	confine(limits);
	bool ok = reader(context, parent, &error);

	fprintf(parent, "%s%c", ok ? "" : error.text, ok ? ENDS_RESULT : ENDS_ERROR);
	_exit(fclose(parent) == 0 ? 0 : 1);
}

static void read_all(int fd, struct buffer *bytes)
{
	enum { CHUNK = 64 * 1024 };
	ssize_t count;

	while ((count = read(fd, buffer_reserve(bytes, CHUNK), CHUNK)) > 0)
		bytes->length += (size_t)count;
}

bool confined_blame(struct error *error)
{
	return error_set(error, "the file is damaged: its reader crashed or ran out of memory");
}

bool confined_run(confined_reader *reader, const void *context, struct confinement limits,
                  struct buffer *result, struct error *error)
{
	int ends[2];
	int status = 0;

	if (pipe(ends) != 0)
		return error_set(error, "cannot start its reader: %s", strerror(errno));
	pid_t child = fork();

	if (child == 0) {
		close(ends[0]);
		run_child(reader, context, limits, ends[1]);
	}
	if (child < 0)
		error_set(error, "cannot start its reader: %s", strerror(errno));
	close(ends[1]);
	read_all(ends[0], result);
	close(ends[0]);
	if (child < 0)
		return false;
	waitpid(child, &status, 0);
	if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
		return error_set(error, "reading it took over the limit of %u s; is it damaged?",
		                 limits.seconds);
	int ending = result->length > 0 && status == 0 ? result->data[--result->length] : 0;

	if (ending == ENDS_ERROR)
		return error_set(error, "%s", buffer_text(result));
	return ending == ENDS_RESULT || confined_blame(error);
}
