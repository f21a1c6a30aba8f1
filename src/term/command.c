#include "term/command.h"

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

void command_answer(const char *const *words, char answer[ANSWER_SIZE])
{
	posix_spawn_file_actions_t actions;
	char *const *arguments; /* the same, in the type that C's history demands */
	int ends[2];
	pid_t pid;
	ssize_t length = 0;

	answer[0] = '\0';
	memcpy(&arguments, &words, sizeof arguments);
	if (pipe(ends) != 0)
		return;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
	posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
	posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
	bool started = posix_spawnp(&pid, words[0], &actions, NULL, arguments, environ) == 0;
	struct pollfd watched = {.fd = ends[0], .events = POLLIN};

	posix_spawn_file_actions_destroy(&actions);
	close(ends[1]);
	wait_for(&watched, 1, clock_now() + PATIENCE);
	if (watched.revents != 0)
		length = read(ends[0], answer, ANSWER_SIZE - 1);
	else if (started)
		kill(pid, SIGKILL);
	if (started)
		waitpid(pid, NULL, 0);
	close(ends[0]);
	answer[length > 0 ? length : 0] = '\0';
	answer[strcspn(answer, "\n")] = '\0';
}
