#include "support/pty.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/maths.h"

static _Noreturn void become(const struct pty *pty, const char *command)
{
	static const char *const unwanted[] = {"LC_ALL",
	                                       "LC_CTYPE",
	                                       "NO_COLOR",
	                                       "COLORFGBG",
	                                       "COLORTERM",
	                                       "VTE_VERSION",
	                                       "TERM_PROGRAM",
	                                       "TMUX",
	                                       "STY",
	                                       "SSH_CONNECTION",
	                                       "SSH_CLIENT",
	                                       "SSH_TTY",
	                                       "XTERM_VERSION",
	                                       "KONSOLE_VERSION",
	                                       "NVIM",
	                                       "VIM_TERMINAL",
	                                       "INSIDE_EMACS",
	                                       "ALACRITTY_WINDOW_ID",
	                                       "TERMINAL_EMULATOR"};

	setsid();
	ioctl(pty->slave, TIOCSCTTY, 0);
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		dup2(pty->slave, fd);
	for (int number = 1; number < NSIG; number++)
		signal(number, SIG_DFL);
	for (size_t i = 0; i < COUNT_OF(unwanted); i++)
		unsetenv(unwanted[i]);
	setenv("TERM", "xterm-256color", 1);
	setenv("LANG", "C.UTF-8", 1);
	setenv("XDG_CONFIG_HOME", "/nonexistent", 1);
	execl("/bin/sh", "sh", "-c", command, (char *)NULL);
	_exit(127);
}

void pty_start(struct pty *pty, int cols, int rows, const char *command)
{
	pty->master = posix_openpt(O_RDWR | O_NOCTTY);
	if (pty->master < 0 || grantpt(pty->master) != 0 || unlockpt(pty->master) != 0)
		error_fatal("cannot open a pty");
	pty->slave = open(ptsname(pty->master), O_RDWR | O_NOCTTY | O_CLOEXEC);
	fcntl(pty->master, F_SETFL, O_NONBLOCK);
	fcntl(pty->master, F_SETFD, FD_CLOEXEC);
	pty_resize(pty, cols, rows);
	tcgetattr(pty->slave, &pty->modes_before);
	pty->pid = fork();
	if (pty->pid == 0)
		become(pty, command);
}

void pty_resize(const struct pty *pty, int cols, int rows)
{
	ioctl(pty->master, TIOCSWINSZ,
	      &(struct winsize){.ws_col = (unsigned short)cols, .ws_row = (unsigned short)rows});
}

void pty_close(struct pty *pty)
{
	if (pty->pid > 0) {
		kill(-pty->pid, SIGKILL);
		kill(pty->pid, SIGKILL);
		waitpid(pty->pid, NULL, 0);
	}
	close(pty->master);
	close(pty->slave);
}
