/* How a shell was started, so that it can be started again in the same way. */
#ifndef MOTES_APP_IDLE_SHELL_H
#define MOTES_APP_IDLE_SHELL_H

#include <sys/types.h>

#include "base/buffer.h"

/* A list of strings that ends with NULL. All zeros is one that has not been read. */
struct word_list {
	struct buffer text;
	char **words;
};

void word_list_free(struct word_list *list);

/* The words that a process was started with; none if they cannot be had. */
void process_read_words(struct word_list *list, pid_t pid);

/* Its first environment, as NAME=VALUE. Only Linux tells that. */
void process_read_environment(struct word_list *list, pid_t pid);

/* The file that it runs, or else the name that it was started by. */
void process_add_program(pid_t pid, const char *name, struct buffer *out);

/*
 * Whether the words start bash, zsh or fish for a user to type at, and would do the same a second
 * time. A script or a command makes it false.
 */
bool shell_is_for_typing(char *const *words);

#endif
