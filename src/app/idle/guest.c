#include "app/idle/guest.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/live/live.h"
#include "base/environment.h"
#include "term/signals.h"

static void close_end(int *fd)
{
	if (*fd >= 0)
		close(*fd);
	*fd = -1;
}

static _Noreturn void play(struct guest *guest, struct guest_setup setup, int feed, int complaint)
{
	struct inputs *inputs = setup.inputs;
	struct error error = {"interrupted"};

	signals_stop_queueing();
	close(setup.private_fd);
	close(setup.terminal);
	close(guest->pty.master);
	close_end(&guest->feed);
	tty_adopt(&guest->pty);
	dup2(complaint, STDERR_FILENO);
	inputs->settings->values[OPT_PASSIVE].on = setup.is_passive;
	if (setup.screen != NULL) {
		text_adopt(&inputs->text, setup.screen, CONSOLE_SESSION);
		inputs->text.fd = feed;
	}
	enum status status = live_run(inputs, true, &error);

	signals_raise_fatal();
	if (status != STATUS_DONE)
		error_print("%s", error.text);
	_exit((int)status);
}

bool guest_start(struct guest *guest, struct guest_setup setup, struct error *error)
{
	struct tty_modes modes;
	int feed[2] = {-1, -1};
	int complaint[2] = {-1, -1};

	*guest = (struct guest){.feed = -1, .complaint = -1};
	tty_save(setup.terminal, &modes);
	if (!tty_open_pty(&guest->pty, setup.terminal, &modes, error))
		return false;
	bool has_pipes = pipe(complaint) == 0 && (setup.screen == NULL || pipe(feed) == 0);

	guest->feed = feed[1];
	guest->complaint = complaint[0];
	guest->pid = has_pipes ? fork() : -1;
	if (guest->pid == 0)
		play(guest, setup, feed[0], complaint[1]);
	if (guest->pid < 0)
		error_set(error, "cannot start a process: %s", strerror(errno));
	close_end(&feed[0]);
	close_end(&complaint[1]);
	fcntl(guest->feed, F_SETFL, O_NONBLOCK);
	fcntl(guest->complaint, F_SETFL, O_NONBLOCK);
	if (guest->pid > 0)
		return true;
	guest_end(guest);
	return false;
}

void guest_show(struct guest *guest, const char *bytes, size_t length)
{
	if (guest->feed >= 0 && write(guest->feed, bytes, length) != (ssize_t)length)
		close_end(&guest->feed);
}

static void read_complaint(const struct guest *guest, int status, struct error *error)
{
	char text[256] = "";

	if (read(guest->complaint, text, sizeof text - 1) > 0 && starts_with(text, "motes: "))
		error_set(error, "%.*s", (int)strcspn(text + strlen("motes: "), "\n"),
		          text + strlen("motes: "));
	else
		error_set(error, "status %d", WEXITSTATUS(status));
}

bool guest_has_left(struct guest *guest, struct error *error)
{
	int status;

	if (guest->pid <= 0 || waitpid(guest->pid, &status, WNOHANG | WUNTRACED) <= 0)
		return false;
	error->text[0] = '\0';
	if (WIFSTOPPED(status))
		error_set(error, "%s", strsignal(WSTOPSIG(status)));
	else if (WIFSIGNALED(status))
		error_set(error, "%s", strsignal(WTERMSIG(status)));
	else if (WEXITSTATUS(status) != STATUS_DONE)
		read_complaint(guest, status, error);
	if (!WIFSTOPPED(status))
		guest->pid = 0;
	return true;
}

void guest_end(struct guest *guest)
{
	if (guest->pid > 0) {
		kill(guest->pid, SIGKILL);
		while (waitpid(guest->pid, NULL, 0) < 0 && errno == EINTR)
			continue;
	}
	guest->pid = 0;
	close_end(&guest->pty.master);
	close_end(&guest->pty.slave);
	close_end(&guest->feed);
	close_end(&guest->complaint);
}
