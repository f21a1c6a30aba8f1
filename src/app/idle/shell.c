#include "app/idle/shell.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/environment.h"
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

void process_add_program(pid_t pid, const char *name, struct buffer *out)
{
	char link[PATH_SIZE];
	char program[PATH_MAX] = "";

	snprintf(link, sizeof link, "/proc/%ld/exe", (long)pid);
	bool is_found =
		readlink(link, program, sizeof program - 1) > 0 && access(program, X_OK) == 0;

	buffer_add_text(out, is_found ? program : name + (name[0] == '-'));
}

/* The name of the program, without the - that marks a login shell. */
static const char *base_name(const char *word)
{
	const char *slash = strrchr(word, '/');

	return slash != NULL ? slash + 1 : word + (word[0] == '-');
}

static bool is_one_of(const char *word, const char *const *list)
{
	while (*list != NULL && strcmp(word, *list) != 0)
		list++;
	return *list != NULL;
}

static bool takes_value(const char *option, bool is_fish)
{
	if (starts_with(option, "--"))
		return is_one_of(option, WORDS("--rcfile", "--init-file", "--emulate",
		                               "--init-command", "--features"));
	return strchr(is_fish ? "Cdfop" : "oO", option[strlen(option) - 1]) != NULL;
}

static bool gives_command(const char *option)
{
	return starts_with(option, "--") ? starts_with(option, "--com")
	                                 : strchr(option, 'c') != NULL;
}

/* An rc file that was a pipe, or that has been removed, cannot be read a second time. */
static bool can_reread(const char *option, const char *value)
{
	struct stat status;

	return !is_one_of(option, WORDS("--rcfile", "--init-file")) ||
	       (stat(value, &status) == 0 && S_ISREG(status.st_mode));
}

bool shell_is_for_typing(char *const *words)
{
	if (words[0] == NULL || !starts_with_any(base_name(words[0]), WORDS("bash", "zsh", "fish")))
		return false;
	bool is_fish = starts_with(base_name(words[0]), "fish");

	for (words++; *words != NULL; words++) {
		const char *option = *words;

		if ((option[0] != '-' && option[0] != '+') || gives_command(option))
			return false;
		if (takes_value(option, is_fish) &&
		    (*++words == NULL || !can_reread(option, *words)))
			return false;
	}
	return true;
}
