/* Facts about other processes. All but the words come from Linux's /proc, and are empty without it.
 */
#ifndef MOTES_TERM_PROCESS_H
#define MOTES_TERM_PROCESS_H

#include <limits.h>
#include <sys/types.h>

#include "base/buffer.h"

/* A list of strings that ends with NULL. All zeros is one that has not been read. */
struct word_list {
	struct buffer text;
	char **words;
};

void word_list_free(struct word_list *list);

/* The words that it was started with, and its environment then, as NAME=VALUE. */
void process_read_words(struct word_list *list, pid_t pid);
void process_read_environment(struct word_list *list, pid_t pid);

/* `name` is such as "exe" for its program, or "fd/0" for its standard input. */
void process_read_link(pid_t pid, const char *name, char target[PATH_MAX]);
pid_t process_parent(pid_t pid);

#endif
