#include "app/idle/idle.h"

#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/idle/relay.h"
#include "base/environment.h"
#include "settings/arguments.h"
#include "term/command.h"

enum { CANNOT_RUN = 126, NOT_FOUND = 127 };

bool idle_is_asked(char *const *words)
{
	bool found = false;

	for (; *words != NULL && strcmp(*words, "--") != 0; words++) {
		for (const char *const *word = WORDS("--help", "-h", "--version", "-V", "--list");
		     *word != NULL; word++)
			if (strcmp(*words, *word) == 0)
				return false;
		found = found || strcmp(*words, "--idle") == 0 || starts_with(*words, "--idle=");
	}
	return found;
}

static _Noreturn void become(char *const *command, const char *tty_name)
{
	setenv("MOTES_TTY", tty_name, 1);
	execvp(command[0], command);
	int cause = errno;

	error_print("cannot run '%s': %s", command[0], strerror(cause));
	_exit(cause == ENOENT ? NOT_FOUND : CANNOT_RUN);
}

/*
 * The shell's rc file must find what tty(1) says, even of no terminal, or it would start us again.
 */
static _Noreturn void run_bare(char *const *command, const struct error *error)
{
	const char *name = ttyname(STDIN_FILENO);
	char no_name[ANSWER_SIZE];

	error_print("%s; running '%s' without --idle, until you exit it", error->text, command[0]);
	if (name == NULL)
		command_answer(WORDS("tty"), no_name);
	become(command, name != NULL ? name : no_name);
}

static bool prepare(struct inputs *inputs, char *const *words, struct relay *relay,
                    struct error *error)
{
	if (!arguments_parse(inputs->settings, words, error))
		return false;
	if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
		return error_set(error, "standard input or output is not a terminal");
	return inputs_read_settings(inputs, error) && inputs_read_content(inputs, error) &&
	       relay_open(relay, error);
}

static _Noreturn void end_as(int status)
{
	if (WIFSIGNALED(status)) {
		signal(WTERMSIG(status), SIG_DFL);
		raise(WTERMSIG(status));
	}
	_exit(WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status));
}

void idle_run(struct inputs *inputs, char **words)
{
	static char usual_shell[] = "/bin/sh";
	static struct relay relay;
	char *own_shell = getenv("SHELL");
	char *shell[] = {own_shell != NULL && own_shell[0] != '\0' ? own_shell : usual_shell, NULL};
	char **command = words;
	struct error error;

	while (*command != NULL && strcmp(*command, "--") != 0)
		command++;
	if (*command != NULL)
		*command++ = NULL;
	if (*command == NULL)
		command = shell;
	if (!prepare(inputs, words, &relay, &error))
		run_bare(command, &error);
	/* The command gets every signal as we got it; but we must hear of its end. */
	void (*on_child)(int) = signal(SIGCHLD, SIG_DFL);

	pid_t child = fork();

	if (child <= 0)
		signal(SIGCHLD, on_child);
	if (child < 0) {
		error_set(&error, "cannot start a process: %s", strerror(errno));
		run_bare(command, &error);
	}
	if (child == 0) {
		tty_adopt(&relay.pty);
		become(command, relay.pty.name);
	}
	/* A core file would put the session's bytes on disk. */
	setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
	end_as(relay_run(&relay, child, inputs));
}
