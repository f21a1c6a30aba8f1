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
#include "base/wait.h"

#ifndef __linux__
extern char **environ;
#endif

#define PATIENCE 0.5

void command_start(struct command *command, const char *const *words)
{
	posix_spawn_file_actions_t actions;
	char *const *arguments; /* the same, in the type that C's history demands */
	int ends[2];

	command_end(command);
	*command = (struct command){0};
	memcpy(&arguments, &words, sizeof arguments);
	if (pipe(ends) != 0)
		return;
	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
	posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
	posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
	if (posix_spawnp(&command->pid, words[0], &actions, NULL, arguments, environ) == 0) {
		command->fd = ends[0];
		fcntl(command->fd, F_SETFL, O_NONBLOCK);
	} else {
		command->pid = 0;
		close(ends[0]);
	}
	posix_spawn_file_actions_destroy(&actions);
	close(ends[1]);
}

bool command_has_answered(struct command *command)
{
	ssize_t count;

	if (command->pid <= 0)
		return false;
	while ((count = read(command->fd, command->answer + command->length,
	                     ANSWER_SIZE - 1 - command->length)) > 0)
		command->length += (size_t)count;
	if (count < 0)
		return false;
	command->answer[strcspn(command->answer, "\n")] = '\0';
	command_end(command);
	return true;
}

void command_end(struct command *command)
{
	if (command->pid <= 0)
		return;
	kill(command->pid, SIGKILL);
	while (waitpid(command->pid, NULL, 0) < 0 && errno == EINTR)
		continue;
	close(command->fd);
	command->pid = 0;
}

void command_answer(const char *const *words, char answer[ANSWER_SIZE])
{
	double deadline = clock_now() + PATIENCE;
	struct command command = {0};

	answer[0] = '\0';
	command_start(&command, words);
	while (command.pid > 0 && clock_now() < deadline) {
		wait_for(&(struct pollfd){.fd = command.fd, .events = POLLIN}, 1, deadline);
		if (command_has_answered(&command))
			memcpy(answer, command.answer, ANSWER_SIZE);
	}
	command_end(&command);
}
