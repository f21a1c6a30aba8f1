/* init.h describes the two steps. */
#include "app/idle/init.h"

#include <fcntl.h>
#include <strings.h>
#include <unistd.h>

#include "app/idle/shell.h"
#include "base/environment.h"
#include "base/outfile.h"
#include "term/caps.h"
#include "term/process.h"
#include "term/tty.h"

#define SHELL_PID "MOTES_SHELL_PID"

struct dialect {
	const char *quote, *backslash; /* as they are written inside single quotes */
	const char *first_start, *first_end;
	const char *export, *equals, *unset;
	const char *exec_end;
};

/* A shell that has jobs is at work, and has read its rc file by hand. It would lose them. */
static const struct dialect bourne = {
	.quote = "'\\''",
	.backslash = "\\",
	.first_start = "case $- in *i*)\n"
		       "\tif [ -t 0 ] && [ -t 1 ] && [ -t 2 ] && [ -z \"$(jobs)\" ]; then\n"
		       "\t\teval \"$(" SHELL_PID "=$$ command",
	.first_end = ")\"\n\tfi\nesac\n",
	.export = "export ",
	.equals = "=",
	.unset = "unset ",
	.exec_end = "\n",
};

/* Under "| source", fish has that pipe for standard input. */
static const struct dialect fish = {
	.quote = "\\'",
	.backslash = "\\\\",
	.first_start =
		"if status is-interactive; and isatty stdout; and isatty stderr; and not jobs -q\n"
		"\tenv " SHELL_PID "=$fish_pid",
	.first_end = " | source\nend\n",
	.export = "set -gx ",
	.equals = " ",
	.unset = "set -e -g ",
	.exec_end = " <&2\n",
};

struct code {
	const struct dialect *dialect;
	struct buffer text;
};

static void add_quoted(struct code *code, const char *before, const char *word)
{
	buffer_printf(&code->text, "%s'", before);
	for (; *word != '\0'; word++) {
		if (*word == '\'' || *word == '\\')
			buffer_add_text(&code->text, *word == '\'' ? code->dialect->quote
			                                           : code->dialect->backslash);
		else
			buffer_add(&code->text, word, 1);
	}
	buffer_add_text(&code->text, "'");
}

static void add_words(struct code *code, char *const *words)
{
	for (; *words != NULL; words++)
		add_quoted(code, " ", *words);
}

static void add_first_step(struct code *code, char *const *words, char *const *command)
{
	buffer_add_text(&code->text, code->dialect->first_start);
	add_words(code, words);
	buffer_add_text(&code->text, *command != NULL ? " --" : "");
	add_words(code, command);
	buffer_add_text(&code->text, code->dialect->first_end);
}

/*
 * A terminal injects its shell integration through these and variables of its own, which its script
 * then takes away. The second shell needs them as the first got them. Others stay as they are now,
 * because a profile that has run once may not set them again.
 */
static void add_environment(struct code *code, pid_t shell)
{
	static const char name_letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
	const char *const *hooks =
		code->dialect == &fish ? WORDS("XDG_DATA_DIRS") : WORDS("ZDOTDIR", "ENV");
	struct word_list first = {0};

	process_read_environment(&first, shell);
	for (; first.words[0] != NULL && *hooks != NULL; hooks++) {
		if (getenv(*hooks) != NULL)
			buffer_printf(&code->text, "%s%s\n", code->dialect->unset, *hooks);
		unsetenv(*hooks);
	}
	for (char **entry = first.words; *entry != NULL; entry++) {
		size_t length = strspn(*entry, name_letters);

		/* Names in lower case and _ may be the shell's own, which it would refuse to set.
		 */
		if (length < 2 || (*entry)[length] != '=' || (*entry)[0] <= '9')
			continue;
		(*entry)[length] = '\0';
		if (getenv(*entry) != NULL)
			continue;
		buffer_printf(&code->text, "%s%s", code->dialect->export, *entry);
		add_quoted(code, code->dialect->equals, *entry + length + 1);
		buffer_add_text(&code->text, "\n");
	}
	word_list_free(&first);
}

static void add_shell(struct code *code, pid_t shell, char *const *words)
{
	bool is_login = words[0][0] == '-';
	char program[PATH_MAX];

	process_read_link(shell, "exe", program);
	add_quoted(code, " ", access(program, X_OK) == 0 ? program : words[0] + is_login);
	buffer_add_text(&code->text, is_login ? " --login" : "");
	add_words(code, words + 1);
}

static void add_without_init(struct code *code, char *const *words)
{
	for (; *words != NULL; words++) {
		if (strcasecmp(*words, "--init") == 0 && words[1] != NULL)
			words++;
		else if (strncasecmp(*words, "--init=", strlen("--init=")) != 0)
			add_quoted(code, " ", *words);
	}
}

/*
 * A new window inherits MOTES_TTY too. But an editor's terminal is drawn inside the old one, and so
 * is that of a program which, like script, has taken the old one over.
 */
static bool is_inside_motes(const char *device, pid_t shell)
{
	const char *wrapped = variable("MOTES_TTY");
	char parents_input[PATH_MAX];

	if (wrapped[0] == '\0')
		return false;
	if (strcmp(wrapped, device) == 0 || is_set("NVIM") || is_set("VIM_TERMINAL") ||
	    is_set("INSIDE_EMACS"))
		return true;
	process_read_link(process_parent(shell), "fd/0", parents_input);
	int fd = strcmp(parents_input, wrapped) == 0 ? open(wrapped, O_RDONLY | O_NOCTTY) : -1;
	bool is_taken_over = fd >= 0 && tty_is_raw(fd);

	if (fd >= 0)
		close(fd);
	return is_taken_over;
}

static bool wants_wrapper(pid_t shell)
{
	char device[PATH_MAX];
	struct error ignored;
	struct caps caps;

	return ttyname_r(STDERR_FILENO, device, sizeof device) == 0 &&
	       !is_inside_motes(device, shell) && !is_set("ZELLIJ") &&
	       caps_detect(&caps, STDERR_FILENO, &ignored) && !caps.is_relayed;
}

static bool add_second_step(struct code *code, struct inputs *inputs, char *const *words,
                            char *const *command, struct error *error)
{
	pid_t shell = (pid_t)strtol(variable(SHELL_PID), NULL, 10);
	struct word_list started = {0};

	process_read_words(&started, shell);
	bool wraps = shell_is_for_typing(started.words) && wants_wrapper(shell);
	bool ok = !wraps || inputs_read_settings(inputs, error);

	if (wraps && ok) {
		add_environment(code, shell);
		buffer_add_text(&code->text, "exec");
		add_without_init(code, words);
		buffer_add_text(&code->text, " --");
		if (*command != NULL)
			add_words(code, command);
		else
			add_shell(code, shell, started.words);
		buffer_add_text(&code->text, code->dialect->exec_end);
	}
	word_list_free(&started);
	return ok;
}

enum status init_print(struct inputs *inputs, char *const *words, char *const *command,
                       struct error *error)
{
	bool is_fish = inputs->settings->values[OPT_INIT].word == SHELL_FISH;
	struct code code = {.dialect = is_fish ? &fish : &bourne};
	struct outfile out;
	bool ok = true;

	if (is_set(SHELL_PID))
		ok = add_second_step(&code, inputs, words, command, error);
	else
		add_first_step(&code, words, command);
	ok = ok && outfile_open(&out, "-", NULL, error) &&
	     outfile_close(&out, outfile_write(&out, &code.text, error), error);
	buffer_free(&code.text);
	return ok ? STATUS_DONE : STATUS_ERROR;
}
