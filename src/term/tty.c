#include "term/tty.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/limits.h"
#include "base/maths.h"
#include "base/wait.h"
#include "term/signals.h"

int tty_open(struct error *error)
{
	const int flags = O_RDWR | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
	const char *name = ttyname(STDOUT_FILENO);
	int fd = name != NULL ? open(name, flags) : -1;

	if (fd < 0) /* after su, the device belongs to another user */
		fd = open("/dev/tty", flags);
	if (fd < 0)
		error_set(error, "cannot open the terminal: %s; use --snapshot, or ssh -t",
		          strerror(errno));
	return fd;
}

void tty_size(int fd, int *cols, int *rows)
{
	struct winsize size = {0};

	ioctl(fd, TIOCGWINSZ, &size);
	*cols = size.ws_col > 0 ? min_int(size.ws_col, MAX_COLS) : 80;
	*rows = size.ws_row > 0 ? min_int(size.ws_row, MAX_ROWS) : 24;
}

/* Job control applies only to the controlling terminal, for which tcgetpgrp works. */
bool tty_in_background(int fd)
{
	pid_t foreground = tcgetpgrp(fd);

	return foreground > 0 && foreground != getpgrp();
}

bool tty_write(int fd, const char *bytes, size_t length)
{
	enum {
		MOST_STALLS = 2
	}; /* after a fatal signal, an alarm breaks off each wait in a second */

	for (size_t done = 0, stalls = 0; done < length;) {
		ssize_t count = write(fd, bytes + done, length - done);

		stalls = count > 0 ? 0 : stalls + (signals_fatal() != 0);
		if (count >= 0)
			done += (size_t)count;
		else if ((errno != EAGAIN && errno != EINTR) || stalls >= MOST_STALLS)
			return false;
		else if (errno == EAGAIN)
			wait_for(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, INFINITY);
	}
	return true;
}

bool tty_save(int fd, struct tty_modes *modes)
{
	return tcgetattr(fd, &modes->saved) == 0;
}

void tty_restore(int fd, const struct tty_modes *modes)
{
	tcsetattr(fd, TCSANOW, &modes->saved);
}

static void take_lines(int fd, struct termios modes, struct buffer *typed)
{
	enum { MOST_WAITING = 4096 };
	cc_t end_of_file = modes.c_cc[VEOF];

	/* From here on, Ctrl-D is stored as it is. */
	modes.c_cc[VEOF] = _POSIX_VDISABLE;
	tcsetattr(fd, TCSANOW, &modes);
	while (typed->length < MOST_WAITING) {
		ssize_t count = read(fd, buffer_reserve(typed, MOST_WAITING), MOST_WAITING);

		if (count < 0)
			break;
		typed->length += (size_t)count;
		if (count == 0 || typed->data[typed->length - 1] != '\n')
			buffer_add(typed, &end_of_file, 1);
	}
}

void tty_make_raw(int fd, const struct tty_modes *modes, struct buffer *typed)
{
	struct termios raw = modes->saved;

	if (tty_reads_lines(fd))
		take_lines(fd, raw, typed);
	cfmakeraw(&raw);
	tcsetattr(fd, TCSANOW, &raw);
}

static tcflag_t local_modes(int fd)
{
	struct termios modes;

	return tcgetattr(fd, &modes) == 0 ? modes.c_lflag : 0;
}

bool tty_reads_lines(int fd)
{
	return (local_modes(fd) & ICANON) != 0;
}

bool tty_is_raw(int fd)
{
	struct termios modes;

	return tcgetattr(fd, &modes) == 0 && (modes.c_oflag & OPOST) == 0;
}

bool tty_reads_secret(int fd)
{
	return (local_modes(fd) & (ICANON | ECHO)) == ICANON;
}

void tty_make_quiet(int fd, const struct tty_modes *modes)
{
	struct termios quiet = modes->saved;

	quiet.c_lflag = (quiet.c_lflag & ~(tcflag_t)(ECHO | ECHONL)) | NOFLSH;
	tcsetattr(fd, TCSANOW, &quiet);
}

bool tty_open_pty(struct pty_pair *pty, int fd, const struct tty_modes *modes, struct error *error)
{
	*pty = (struct pty_pair){.master = posix_openpt(O_RDWR | O_NOCTTY), .slave = -1};
	if (pty->master >= 0 && grantpt(pty->master) == 0 && unlockpt(pty->master) == 0) {
		snprintf(pty->name, sizeof pty->name, "%s", ptsname(pty->master));
		pty->slave = open(pty->name, O_RDWR | O_NOCTTY | O_CLOEXEC);
	}
	if (pty->slave < 0) {
		error_set(error, "cannot open a pty: %s", strerror(errno));
		close(pty->master);
		return false;
	}
	fcntl(pty->master, F_SETFD, FD_CLOEXEC);
	fcntl(pty->master, F_SETFL, O_NONBLOCK);
	tty_restore(pty->slave, modes);
	tty_copy_size(fd, pty->slave);
	return true;
}

void tty_copy_size(int from, int to)
{
	struct winsize size;

	if (ioctl(from, TIOCGWINSZ, &size) == 0)
		ioctl(to, TIOCSWINSZ, &size);
}

void tty_adopt(const struct pty_pair *pty)
{
	setsid();
	ioctl(pty->slave, TIOCSCTTY, 0);
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (isatty(fd))
			dup2(pty->slave, fd);
}
