#include "term/session.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/limits.h"
#include "term/signals.h"
#include "term/wait.h"

#define MOUSE_ON "\033[?1002h\033[?1003h\033[?1006h"
#define MOUSE_OFF "\033[?1003l\033[?1002l\033[?1006l"
#define ASK_STATUS "\033[5n"
#define ASK_IDENTITY "\033[c"
#define ASK_BACKGROUND "\033]11;?\033\\"
#define ASK_SYNCHRONIZED "\033[?2026$p"
#define CANCEL "\030" /* ends a sequence that was cut short */

#define LEAVE_TIMEOUT 1.9
#define FIRST_ANSWER_TIMEOUT 1.5
/* Input has ended after a gap this long; the longer one once it looks like a paste or a burst. */
#define QUIET_TIME 0.03
#define WARY_QUIET_TIME 0.25
#define PASTE_START "\033[200~"
#define PASTE_END "\033[201~"

bool session_open(struct session *session, bool passive, struct error *error)
{
	const int flags = O_RDWR | O_NONBLOCK | O_NOCTTY;

	*session = (struct session){.fd = -1, .passive = passive};
	if (!isatty(STDOUT_FILENO))
		return error_set(
			error,
			"standard output is not a terminal; use --snapshot for frames as text, or ssh -t");
	if (!caps_detect(&session->caps, STDOUT_FILENO, error))
		return false;
	const char *name = ttyname(STDOUT_FILENO);

	if (name != NULL)
		session->fd = open(name, flags);
	if (session->fd < 0) /* after su, the device belongs to another user */
		session->fd = open("/dev/tty", flags);
	if (session->fd < 0)
		return error_set(error, "cannot open the terminal: %s; use --snapshot, or ssh -t",
		                 strerror(errno));
	return true;
}

void session_close(struct session *session)
{
	session_leave(session);

	if (session->fd >= 0)
		close(session->fd);
	buffer_free(&session->queue);
	buffer_free(&session->farewell);
}

/* Job control applies only to the controlling terminal, for which tcgetpgrp works. */
static bool in_background(const struct session *session)
{
	pid_t foreground = tcgetpgrp(session->fd);

	return foreground > 0 && foreground != getpgrp();
}

static bool wait_for_foreground(const struct session *session)
{
	while (in_background(session) && signals_fatal() == 0) {
		/* tcdrain stops us with SIGTTOU. If that is ignored, we look again soon. */
		if (tcdrain(session->fd) != 0 && errno != EINTR)
			return false;
		if (in_background(session) && signals_fatal() == 0)
			wait_for(NULL, 0, clock_now() + 0.1);
	}
	return signals_fatal() == 0;
}

static bool make_raw(const struct session *session)
{
	struct termios raw = session->saved;

	raw.c_iflag &= ~(tcflag_t)(BRKINT | ICRNL | IGNCR | INLCR | ISTRIP | IXON | PARMRK);
	raw.c_oflag &= ~(tcflag_t)OPOST;
	raw.c_lflag &= ~(tcflag_t)(ECHO | ECHONL | ICANON | IEXTEN | ISIG);
	raw.c_cc[VMIN] = 1;
	raw.c_cc[VTIME] = 0;
	return tcsetattr(session->fd, TCSANOW, &raw) == 0;
}

static void queue_modes(struct session *session)
{
	const struct caps *caps = &session->caps;
	bool mouse = caps->mouse && !session->passive;

	buffer_printf(&session->queue, "%s%s%s%s%s", caps->alternate_screen.on,
	              caps->hidden_cursor.on, mouse ? MOUSE_ON : "",
	              caps->modern && !session->passive ? ASK_BACKGROUND : "",
	              caps->modern && !session->passive && caps->synchronized.on[0] == '\0'
	                      ? ASK_SYNCHRONIZED
	                      : "");
	session->farewell.length = 0;
	buffer_printf(&session->farewell, "%s\033[m%s%s", mouse ? MOUSE_OFF : "",
	              caps->hidden_cursor.off,
	              caps->alternate_screen.off[0] != '\0' ? caps->alternate_screen.off
	                                                    : "\033[H\033[J");
}

bool session_enter(struct session *session)
{
	if (!wait_for_foreground(session))
		return false;
	if (!session->entered && tcgetattr(session->fd, &session->saved) != 0)
		return false;
	queue_modes(session);
	session->entered = true;

	session->filter = (struct filter){0};
	session->replies_owed = 0;
	session->answers = false;
	return make_raw(session);
}

void session_lost(struct session *session)
{
	if (!wait_for_foreground(session))
		return;
	/* Leaving first keeps each mode's entries and exits in pairs. */
	make_raw(session);
	session_leave(session);
}

void session_size(const struct session *session, int *cols, int *rows)
{
	struct winsize size = {0};

	ioctl(session->fd, TIOCGWINSZ, &size);
	*cols = size.ws_col > 0 ? min_int(size.ws_col, MAX_COLS) : 80;
	*rows = size.ws_row > 0 ? min_int(size.ws_row, MAX_ROWS) : 24;
}

void session_ask(struct session *session)
{
	if (!session->answers)
		session->first_asked = clock_now();
	session->replies_owed++;
	session->calling_roll = false;
	buffer_add_text(&session->queue, ASK_STATUS);
}

void session_call_roll(struct session *session)
{
	session->calling_roll = true;
	buffer_add_text(&session->queue, ASK_IDENTITY);
}

static size_t write_some(struct session *session, const char *bytes, size_t length)
{
	ssize_t count = write(session->fd, bytes, length);

	if (count < 0 && errno != EAGAIN && errno != EINTR)
		session->gone = true;
	return count > 0 ? (size_t)count : 0;
}

void session_flush(struct session *session)
{
	struct buffer *queue = &session->queue;

	if (queue->length > 0 && !in_background(session))
		buffer_drop_front(queue, write_some(session, queue->data, queue->length));
}

static void take_note(struct session *session, const struct token *token)
{
	if (token->type == TOKEN_ACKNOWLEDGE && session->replies_owed > 0) {
		session->replies_owed--;
		session->answers = true;
	} else if (token->type == TOKEN_IDENTITY && session->calling_roll) {
		session->replies_owed = 0;
	} else if (token->type == TOKEN_SYNCHRONIZED) {
		session->caps.synchronized = (struct cap_pair){"\033[?2026h", "\033[?2026l"};
	} else if (token->type == TOKEN_KEY &&
	           strcmp(token->bytes, session->pasting ? PASTE_END : PASTE_START) == 0) {
		/* We do not ask for these marks, but a shell that starts us from its prompt has. */
		session->pasting = !session->pasting;
	}
}

bool session_read(struct session *session, void (*handle)(void *context, const struct token *token),
                  void *context)
{
	uint8_t bytes[4096];
	ssize_t count = read(session->fd, bytes, sizeof bytes);
	const uint8_t *at = bytes;
	struct token token;
	bool typed = false;

	/* After SIGSTOP we can wake up in the background, where reading fails too. */
	if (count == 0 ||
	    (count < 0 && errno != EAGAIN && errno != EINTR && !in_background(session)))
		session->gone = true;
	while (count > 0 && filter_next(&session->filter, &at, bytes + count, &token)) {
		take_note(session, &token);
		typed = typed || token.type == TOKEN_KEY;
		if (handle != NULL)
			handle(context, &token);
	}
	return typed;
}

/* Waits for the terminal, dropping any input. Returns whether there was a key in it. */
static bool wait_until(struct session *session, short events, double deadline)
{
	struct pollfd watch = {.fd = session->fd, .events = (short)(events | POLLIN)};

	wait_for(&watch, 1, deadline);
	return (watch.revents & ~POLLOUT) != 0 && session_read(session, NULL, NULL);
}

static bool write_by(struct session *session, const char *bytes, size_t length, double deadline)
{
	for (size_t done = 0; done < length && !session->gone;) {
		done += write_some(session, bytes + done, length - done);
		if (done < length && clock_now() >= deadline)
			return false;
		if (done < length)
			wait_until(session, POLLOUT, deadline);
	}
	return true;
}

/* The reply to a last query comes after every report that the terminal sent before it. */
static void drain_input(struct session *session, double deadline)
{
	double quiet_at = clock_now() + (session->wary ? WARY_QUIET_TIME : QUIET_TIME);
	bool asked_last = false;

	while (!session->gone && clock_now() < deadline) {
		if (session->answers && !asked_last) {
			asked_last = true;
			session->calling_roll = false;
			session->replies_owed++;
			write_by(session, ASK_STATUS, strlen(ASK_STATUS), deadline);
		}
		double until = session->pasting ? deadline : quiet_at;

		if (session->replies_owed > 0)
			until = session->answers ? deadline
			                         : greater(until, session->first_asked +
			                                                  FIRST_ANSWER_TIMEOUT);
		if (clock_now() >= until)
			break;
		if (wait_until(session, 0, lesser(until, deadline)))
			quiet_at = clock_now() + WARY_QUIET_TIME;
	}
}

static void cut_update_short(struct session *session)
{
	const char *end = session->caps.synchronized.off;

	write_some(session, CANCEL, strlen(CANCEL));
	write_some(session, end, strlen(end));
}

void session_abandon(struct session *session)
{
	if (session->entered && session->queue.length > 0)
		cut_update_short(session);
	session->queue.length = 0;
	session_leave(session);
}

void session_leave(struct session *session)
{
	const struct buffer *farewell = &session->farewell;
	double deadline = clock_now() + LEAVE_TIMEOUT;

	if (!session->entered)
		return;
	session->entered = false;
	/* Killed while stopped: the line and its input are the shell's by now. */
	if (in_background(session)) {
		write_some(session, farewell->data, farewell->length);
		return;
	}
	if (!write_by(session, session->queue.data, session->queue.length, deadline) ||
	    !write_by(session, farewell->data, farewell->length, deadline)) {
		/* Stalled. Dropping the backlog makes room, should it come back. */
		tcflush(session->fd, TCOFLUSH);
		cut_update_short(session);
		write_some(session, farewell->data, farewell->length);
	}
	session->queue.length = 0;
	drain_input(session, deadline);
	tcflush(session->fd, TCIFLUSH);
	tcsetattr(session->fd, TCSANOW, &session->saved);
}
