#include "term/process.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/option.h"
#include "term/command.h"

enum { PATH_SIZE = 64, READ_SIZE = 4096 };

void word_list_free(struct word_list *list)
{
	buffer_free(&list->text);
	free(list->words);
}

/* Each word of the text ends with a NUL. */
static void index_words(struct word_list *list)
{
	char *text = buffer_text(&list->text);
	size_t count = 0;

	list->words = xcalloc(list->text.length + 1, sizeof *list->words);
	for (size_t at = 0; at < list->text.length; at += strlen(text + at) + 1)
		list->words[count++] = text + at;
}

static void read_proc_file(struct buffer *out, pid_t pid, const char *name)
{
	char path[PATH_SIZE];

	snprintf(path, sizeof path, "/proc/%ld/%s", (long)pid, name);
	int fd = open(path, O_RDONLY);

	if (fd < 0)
		return;
	for (ssize_t count; (count = read(fd, buffer_reserve(out, READ_SIZE), READ_SIZE)) > 0;)
		out->length += (size_t)count;
	close(fd);
}

void process_read_words(struct word_list *list, pid_t pid)
{
	char number[PATH_SIZE];
	char line[ANSWER_SIZE];

	read_proc_file(&list->text, pid, "cmdline");
	/* ps splits a word that has a space. Its rest then passes for a script, which is safe. */
	if (list->text.length == 0) {
		snprintf(number, sizeof number, "%ld", (long)pid);
		command_answer(WORDS("ps", "-o", "args=", "-p", number), line);
		for (const char *word = strtok(line, " "); word != NULL; word = strtok(NULL, " "))
			buffer_add(&list->text, word, strlen(word) + 1);
	}
	index_words(list);
}

void process_read_environment(struct word_list *list, pid_t pid)
{
	read_proc_file(&list->text, pid, "environ");
	index_words(list);
}

void process_read_link(pid_t pid, const char *name, char target[PATH_MAX])
{
	char path[PATH_SIZE];

	snprintf(path, sizeof path, "/proc/%ld/%s", (long)pid, name);
	ssize_t length = readlink(path, target, PATH_MAX - 1);

	target[length > 0 ? length : 0] = '\0';
}

pid_t process_parent(pid_t pid)
{
	struct buffer facts = {0};

	read_proc_file(&facts, pid, "stat");
	const char *state = strrchr(buffer_text(&facts), ')'); /* after the name, as in ") S 123" */
	long parent = state != NULL && strlen(state) > strlen(") S ")
	                      ? strtol(state + strlen(") S "), NULL, 10)
	                      : 0;

	buffer_free(&facts);
	return (pid_t)parent;
}
