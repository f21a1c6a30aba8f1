#include "app/idle/idle.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <strings.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/idle/init.h"
#include "app/idle/keeper.h"
#include "app/idle/shell.h"
#include "base/environment.h"
#include "settings/arguments.h"
#include "term/command.h"

enum { CANNOT_RUN = 126, NOT_FOUND = 127 };

static bool has_option(char *const *words, const char *option)
{
	size_t length = strlen(option);

	for (; *words != NULL && strcmp(*words, "--") != 0; words++)
		if (strncasecmp(*words, option, length) == 0 &&
		    ((*words)[length] == '\0' || (*words)[length] == '='))
			return true;
	return false;
}

bool idle_is_asked(char *const *words)
{
	for (const char *const *word = WORDS("--help", "-h", "--version", "-V", "--list");
	     *word != NULL; word++)
		if (has_option(words, *word))
			return false;
	return has_option(words, "--idle");
}

static _Noreturn void become(char *const *command, const char *tty_name)
{
	setenv("MOTES_TTY", tty_name, 1);
	execvp(command[0], command);
	int cause = errno;

	error_print("cannot run '%s': %s", command[0], strerror(cause));
	_exit(cause == ENOENT ? NOT_FOUND : CANNOT_RUN);
}

/* An rc file may compare MOTES_TTY with what tty(1) says, which is a message if there is none. */
static void name_terminal(char name[ANSWER_SIZE])
{
	if (ttyname_r(STDIN_FILENO, name, ANSWER_SIZE) != 0)
		command_answer(WORDS("tty"), name);
}

static _Noreturn void run_bare(char *const *command, const char *tty_name,
                               const struct error *error)
{
	error_print("%s; running '%s' without --idle, until you exit it", error->text, command[0]);
	become(command, tty_name);
}

/*
 * An instant prompt sets the three streams aside while the rc file runs. A shell started with those
 * would end at once, and close the window. Returns whether they were so, and are now the terminal.
 */
static bool reclaim_streams(char *const *command)
{
	struct stat input;

	if (isatty(STDIN_FILENO) || isatty(STDOUT_FILENO) || !shell_is_for_typing(command) ||
	    fstat(STDIN_FILENO, &input) != 0 || !S_ISCHR(input.st_mode))
		return false;
	int terminal = open("/dev/tty", O_RDWR);

	if (terminal < 0)
		return false;
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		dup2(terminal, fd);
	close(terminal);
	return true;
}

static bool prepare(struct inputs *inputs, char *const *words, struct host *host,
                    struct error *error)
{
	if (!arguments_parse(inputs->settings, words, error))
		return false;
	if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
		return error_set(error, "standard input or output is not a terminal");
	return inputs_read_settings(inputs, error) && inputs_read_content(inputs, error) &&
	       host_open(host, inputs, error);
}

static _Noreturn void wrap_command(struct inputs *inputs, char *const *words, char *const *command)
{
	static struct host host;
	char tty_name[ANSWER_SIZE];
	struct error error;

	name_terminal(tty_name);
	/* The rc file will set them aside again, and then tty(1) says what it did this time. */
	bool keeps_name = reclaim_streams(command);

	if (!prepare(inputs, words, &host, &error))
		run_bare(command, tty_name, &error);
	/* The command gets every signal as we got it; but we must hear of its end. */
	void (*on_child)(int) = signal(SIGCHLD, SIG_DFL);
	pid_t child = fork();

	if (child <= 0)
		signal(SIGCHLD, on_child);
	if (child < 0) {
		error_set(&error, "cannot start a process: %s", strerror(errno));
		run_bare(command, tty_name, &error);
	}
	if (child == 0) {
		tty_adopt(&host.pty);
		become(command, keeps_name ? tty_name : host.pty.name);
	}
	/* A core file would put the session's bytes on disk. */
	setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
	keeper_run(&host, child);
}

enum status idle_run(struct inputs *inputs, char **words, struct error *error)
{
	static char usual_shell[] = "/bin/sh";
	char *own_shell = getenv("SHELL");
	char *shell[] = {own_shell != NULL && own_shell[0] != '\0' ? own_shell : usual_shell, NULL};
	char **command = words + 1;

	while (*command != NULL && strcmp(*command, "--") != 0)
		command++;
	if (*command != NULL)
		*command++ = NULL;
	if (!has_option(words + 1, "--init"))
		wrap_command(inputs, words + 1, *command != NULL ? command : shell);
	if (!arguments_parse(inputs->settings, words + 1, error))
		return STATUS_ERROR;
	return init_print(inputs, words, command, error);
}
