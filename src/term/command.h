/* Asks another program a question, with no terminal and no shell. */
#ifndef MOTES_TERM_COMMAND_H
#define MOTES_TERM_COMMAND_H

#include <stdbool.h>
#include <sys/types.h>

enum { ANSWER_SIZE = 256 };

/* All zeros is not running. */
struct command {
	pid_t pid;
	int fd;
	size_t length;
	char answer[ANSWER_SIZE]; /* the first line that it prints */
};

/* Ends any that is running first. One that cannot start never answers. */
void command_start(struct command *command, const char *const *words);

/* Never waits. Returns true once, when the answer is whole. */
bool command_has_answered(struct command *command);
void command_end(struct command *command);

/* Is readable when there is news; -1 if it is not running. */
static inline int command_fd(const struct command *command)
{
	return command->pid > 0 ? command->fd : -1;
}

/* For when no picture is playing: waits half a second at most, and then gives nothing. */
void command_answer(const char *const *words, char answer[ANSWER_SIZE]);

#endif
