#include "term/command.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdbool.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "term/wait.h"

#ifndef __linux__
extern char **environ;
#endif

#define PATIENCE 0.5

/* Returns whether the writer was done in time. */
static bool read_all(int fd, char answer[ANSWER_SIZE])
{
	double deadline = clock_now() + PATIENCE;
	size_t length = 0;

	while (clock_now() < deadline && length < ANSWER_SIZE - 1) {
		struct pollfd watched = {.fd = fd, .events = POLLIN};

		wait_for(&watched, 1, deadline);
		ssize_t count = watched.revents != 0
		                        ? read(fd, answer + length, ANSWER_SIZE - 1 - length)
		                        : -1;

		if (count == 0)
			return true;
		length += count > 0 ? (size_t)count : 0;
		answer[length] = '\0';
	}
	return false;
}

void command_answer(const char *const *words, char answer[ANSWER_SIZE])
{
	posix_spawn_file_actions_t actions;
	char *const *arguments; /* the same, in the type that C's history demands */
	int ends[2];
	pid_t pid;

	answer[0] = '\0';
	memcpy(&arguments, &words, sizeof arguments);
	if (pipe(ends) != 0)
		return;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
	posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
	posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
	bool started = posix_spawnp(&pid, words[0], &actions, NULL, arguments, environ) == 0;

	posix_spawn_file_actions_destroy(&actions);
	close(ends[1]);
	if (!read_all(ends[0], answer) && started)
		kill(pid, SIGKILL);
	while (started && waitpid(pid, NULL, 0) < 0 && errno == EINTR)
		continue;
	close(ends[0]);
	answer[strcspn(answer, "\n")] = '\0';
}
