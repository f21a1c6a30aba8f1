#include "app/idle/keeper.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/idle/directory.h"
#include "app/idle/relay.h"
#include "base/clock.h"
#include "base/wait.h"
#include "term/signals.h"

/* Somebody who has asked us to end is kept waiting no longer by a terminal that has stalled. */
#define PATIENCE 2.0

enum { MOST_RELAYS = 10 };

static struct keeper {
	struct host *host;
	pid_t command, relay;
	int socket; /* to the relay */
	int relays; /* so far */
	bool has_ended, is_signalled, is_stopping;
	int status; /* the command's, as from waitpid */
} keeper;

bool host_open(struct host *host, struct inputs *inputs, struct error *error)
{
	host->inputs = inputs;
	host->rescue = mmap(NULL, sizeof *host->rescue, PROT_READ | PROT_WRITE,
	                    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	if (host->rescue == MAP_FAILED)
		return error_set(error, "out of memory");
	if (!caps_detect(&host->caps, STDOUT_FILENO, error))
		return false;
	host->terminal = tty_open(error);
	return host->terminal >= 0 &&
	       (tty_save(host->terminal, &host->modes) ||
	        error_set(error, "cannot read the terminal's modes")) &&
	       tty_open_pty(&host->pty, host->terminal, &host->modes, error);
}

static void take_terminal(void)
{
	struct buffer typed = {0};

	tty_make_raw(keeper.host->terminal, &keeper.host->modes, &typed);
	tty_write(keeper.host->pty.master, typed.data, typed.length);
	buffer_free(&typed);
}

/* Lets the relay give the screen back, and restores the line. Safe in a signal handler. */
static void release_terminal(void)
{
	double deadline = clock_now() + PATIENCE;

	if (keeper.relay > 0) {
		shutdown(keeper.socket, SHUT_WR);
		kill(keeper.relay, SIGCONT);
		while (waitpid(keeper.relay, NULL, WNOHANG) == 0 && clock_now() < deadline)
			wait_for(NULL, 0, clock_now() + 0.01);
		if (clock_now() >= deadline)
			kill(keeper.relay, SIGKILL);
	}
	if (!tty_in_background(keeper.host->terminal))
		tty_restore(keeper.host->terminal, &keeper.host->modes);
}

static _Noreturn void die_of(int number)
{
	signal(number, SIG_DFL);
	raise(number);
	_exit(128 + number);
}

static _Noreturn void become_relay(int socket)
{
	signals_stop_queueing();
	error_on_fatal(NULL);
	if (chdir("/") != 0)
		directory_leave();
	int status = relay_run(keeper.host, socket);

	/* A keeper that is killed outright cannot do this. Its shell may have the terminal by now.
	 */
	signal(SIGTTOU, SIG_IGN);
	if (tty_is_raw(keeper.host->terminal))
		tty_restore(keeper.host->terminal, &keeper.host->modes);
	exit(status);
}

static void start_relay(void)
{
	int ends[2];

	if (++keeper.relays > MOST_RELAYS)
		error_fatal(keeper.host->failure.text);
	keeper.relay = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 ? fork() : -1;
	if (keeper.relay < 0)
		error_fatal(
			"cannot start a process: too many are running, or too many files are open");
	close(ends[keeper.relay == 0 ? 0 : 1]);
	if (keeper.relay == 0)
		become_relay(ends[1]);
	keeper.socket = ends[0];
	if (keeper.has_ended)
		shutdown(keeper.socket, SHUT_WR);
}

/* The command has stopped itself, or we were told to. Either way it goes on when we do. */
static void stop_job(void)
{
	keeper.is_stopping = false;
	tty_restore(keeper.host->terminal, &keeper.host->modes);
	signals_stop(false);
	take_terminal();
	kill(-keeper.command, SIGCONT);
}

static void begin_to_stop(void)
{
	keeper.is_stopping = true;
	kill(keeper.relay, SIGTSTP);
}

static void check_command(void)
{
	int status;

	if (keeper.has_ended || waitpid(keeper.command, &status, WNOHANG | WUNTRACED) <= 0)
		return;
	if (WIFSTOPPED(status)) {
		begin_to_stop();
		return;
	}
	keeper.has_ended = true;
	keeper.status = status;
	shutdown(keeper.socket, SHUT_WR);
}

static void check_relay(void)
{
	int status;

	if (waitpid(keeper.relay, &status, WNOHANG | WUNTRACED) <= 0)
		return;
	if (WIFSTOPPED(status)) {
		if (keeper.is_stopping)
			stop_job();
		kill(keeper.relay, SIGCONT);
		return;
	}
	keeper.relay = 0;
	close(keeper.socket);
	/* As we go, the command's terminal hangs up too. */
	if (WIFEXITED(status) && WEXITSTATUS(status) == RELAY_HUNG_UP && !keeper.has_ended)
		die_of(SIGHUP);
	if (WIFEXITED(status) && WEXITSTATUS(status) != STATUS_ERROR && keeper.has_ended)
		return;
	error_set(&keeper.host->failure, "--idle failed (%s); the session goes on without it",
	          WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "out of memory");
	start_relay();
}

static void take_signal(int number)
{
	if (number == SIGCHLD) {
		check_command();
		check_relay();
	} else if (number == SIGTSTP) {
		begin_to_stop();
	} else if (number == SIGCONT) {
		take_terminal();
	} else if (number != SIGWINCH) {
		keeper.is_signalled = true;
		if (!keeper.has_ended)
			kill(keeper.command, number);
	}
}

static void run_errand(void)
{
	char errand = 0;

	if (read(keeper.socket, &errand, 1) != 1)
		return;
	if (errand == ERRAND_FOLLOW_DIRECTORY) {
		directory_follow(&keeper.host->pty, keeper.command);
	} else {
		directory_leave();
		tty_write(keeper.socket, &errand, 1);
	}
}

void keeper_run(struct host *host, pid_t command)
{
	static const int signals[] = {HOST_SIGNALS};

	keeper = (struct keeper){.host = host, .command = command};
	directory_leave();
	signals_rescue_from_all(release_terminal);
	error_on_fatal(release_terminal);
	int signal_fd = signals_queue(signals, COUNT_OF(signals));

	take_terminal();
	start_relay();
	check_command(); /* which may have ended before we listened */
	while (keeper.relay > 0 && !(keeper.has_ended && keeper.is_signalled)) {
		struct pollfd watched[] = {{signal_fd, POLLIN, 0}, {keeper.socket, POLLIN, 0}};

		wait_for(watched, COUNT_OF(watched), INFINITY);
		if (watched[1].revents != 0)
			run_errand();
		for (int number; keeper.relay > 0 && (number = signals_next_queued()) != 0;)
			take_signal(number);
	}
	release_terminal();
	if (WIFSIGNALED(keeper.status))
		die_of(WTERMSIG(keeper.status));
	_exit(WEXITSTATUS(keeper.status));
}
