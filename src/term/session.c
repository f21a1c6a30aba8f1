#include "term/session.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/wait.h"
#include "term/signals.h"
#include "term/tty.h"

#define MOUSE_ON "\033[?1002h\033[?1003h\033[?1006h"
#define MOUSE_OFF "\033[?1003l\033[?1002l\033[?1006l"
#define ASK_BACKGROUND "\033]11;?\033\\"
#define ASK_SYNCHRONIZED "\033[?2026$p"
#define CLEAR "\033[m\033[H\033[J"

#define STALL_TIMEOUT 1.9
#define GLANCE 0.02       /* between looks for input that is no whole line */
#define MOUSE_AT_REST 1.0 /* after this long, no report is likely to be on its way */

/* What raw mode turns off. ICRNL stays, for the sake of lines typed ahead for the shell. */
#define COOKED_INPUT ((tcflag_t)(BRKINT | IGNCR | INLCR | ISTRIP | IXON | PARMRK))
#define COOKED_OUTPUT ((tcflag_t)OPOST)
#define COOKED_LOCAL ((tcflag_t)(ECHO | ECHONL | ICANON | IEXTEN | ISIG))

bool session_open(struct session *session, bool passive, struct error *error)
{
	*session = (struct session){.fd = -1, .passive = passive};
	if (!isatty(STDOUT_FILENO))
		return error_set(
			error,
			"standard output is not a terminal; use --snapshot for frames as text, or ssh -t");
	if (!caps_detect(&session->caps, STDOUT_FILENO, error))
		return false;
	session->fd = tty_open(error);
	return session->fd >= 0;
}

void session_borrow(struct session *session)
{
	session->caps.alternate_screen = (struct cap_pair){"", ""};
	session->is_guest = true;
}

void session_close(struct session *session)
{
	session_leave(session);

	if (session->fd >= 0)
		close(session->fd);
	buffer_free(&session->queue);
	buffer_free(&session->farewell);
}

static bool wait_for_foreground(const struct session *session)
{
	if (tty_in_background(session->fd) && signals_fatal() == 0)
		error_print("waiting to be the foreground job; use fg, or timeout --foreground");
	while (tty_in_background(session->fd) && signals_fatal() == 0) {
		/* tcdrain stops us with SIGTTOU. If that is ignored, we look again soon. */
		if (tcdrain(session->fd) != 0 && errno != EINTR)
			return false;
		if (tty_in_background(session->fd) && signals_fatal() == 0)
			wait_for(NULL, 0, clock_now() + 0.1);
	}
	return signals_fatal() == 0;
}

static bool make_raw(const struct session *session)
{
	struct termios raw = session->saved;

	raw.c_iflag &= ~COOKED_INPUT;
	raw.c_oflag &= ~COOKED_OUTPUT;
	raw.c_lflag &= ~COOKED_LOCAL;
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
	/* GNU screen and mosh have no alternate screen, whatever terminfo says. */
	buffer_printf(&session->farewell, "%s" CLEAR "%s%s", mouse ? MOUSE_OFF : "",
	              caps->hidden_cursor.off, caps->alternate_screen.off);
}

bool session_enter(struct session *session)
{
	if (!wait_for_foreground(session))
		return false;
	if (!session->entered && tcgetattr(session->fd, &session->saved) != 0)
		return false;
	queue_modes(session);
	session->entered = true;

	session->parser = (struct parser){0};
	session->replies = (struct replies){.is_local = !session->caps.remote};
	if (!session->passive) {
		session_ask(session, FOR_PACING);
		session_ask(session, FOR_FENCE);
	}
	return make_raw(session);
}

bool session_reclaim(struct session *session)
{
	struct termios now;

	if (tty_in_background(session->fd) || tcgetattr(session->fd, &now) != 0)
		return false;
	tcflag_t input = now.c_iflag & COOKED_INPUT;
	tcflag_t output = now.c_oflag & COOKED_OUTPUT;
	tcflag_t local = now.c_lflag & COOKED_LOCAL;

	/* They may have been off for its prompt when we saved them, so it knows better. */
	session->saved.c_iflag |= input;
	session->saved.c_oflag |= output;
	session->saved.c_lflag |= local;
	return (input | output | local) != 0 && make_raw(session);
}

void session_lost(struct session *session)
{
	if (!wait_for_foreground(session))
		return;
	/* Leaving first keeps each mode's entries and exits in pairs. */
	make_raw(session);
	session_leave(session);
}

void session_ask(struct session *session, enum purpose purpose)
{
	buffer_add_text(&session->queue, replies_ask(&session->replies, purpose, clock_now()));
}

static void ask_more(struct session *session, const char *queries)
{
	if (queries[0] == '\0')
		return;
	buffer_add_text(&session->queue, queries);
	session_ask(session, FOR_FENCE);
}

bool session_ask_further(struct session *session, const struct token *identity)
{
	const char *queries =
		session->asked_further ? "" : caps_further_queries(&session->caps, identity);

	session->asked_further = true;
	ask_more(session, queries);
	return queries[0] != '\0';
}

void session_ask_palette(struct session *session)
{
	struct buffer queries = {0};

	for (int i = 0; i < BASIC_COLOURS && session->caps.modern && !session->passive &&
	                !session->asked_palette;
	     i++)
		buffer_printf(&queries, "\033]4;%d;?\033\\", i);
	session->asked_palette = true;
	ask_more(session, buffer_text(&queries));
	buffer_free(&queries);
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

	if (queue->length > 0 && !tty_in_background(session->fd))
		buffer_drop_front(queue, write_some(session, queue->data, queue->length));
}

static void take_note(struct session *session, struct token *token)
{
	replies_take(&session->replies, token);
	if (token->type == TOKEN_MOUSE)
		session->mouse_seen_at = clock_now();
}

bool session_read(struct session *session, struct token *token)
{
	do {
		ssize_t count = session->byte_waits ? 1 : read(session->fd, &session->byte, 1);

		/* After SIGSTOP we can wake up in the background, where reading fails too. */
		if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR &&
		                   !tty_in_background(session->fd)))
			session->gone = true;
		if (count <= 0)
			return false;
		const uint8_t *at = &session->byte;

		parser_next(&session->parser, &at, at + 1, token);
		session->byte_waits = at == &session->byte;
	} while (token->type == TOKEN_NONE);
	take_note(session, token);
	return true;
}

/* Waits for the terminal, and drops the next token if one comes. */
static void wait_until(struct session *session, short events, double deadline)
{
	struct pollfd watch = {.fd = session->fd, .events = (short)(events | POLLIN)};
	struct token token;

	if (!session->byte_waits)
		wait_for(&watch, 1, deadline);
	if (session_read(session, &token) && token.type == TOKEN_KEY)
		typing_add(&session->typing, &token, false, clock_now());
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

/*
 * Whether a reply or a mouse report may still come. Keys that are waiting would be lost to a fence.
 */
static bool needs_fence(const struct session *session, double now)
{
	const struct replies *replies = &session->replies;
	int waiting = 0;

	if (session->passive)
		return false;
	if (!replies_heard(replies))
		return now < replies_due(replies, now);
	ioctl(session->fd, FIONREAD, &waiting);
	return waiting == 0 || replies_due(replies, now) > 0 ||
	       now < session->mouse_seen_at + MOUSE_AT_REST;
}

/* Only while the tty gathers lines can one be seen to end without being read. */
static bool comes_as_line(const struct session *session, double deadline)
{
	struct pollfd watched = {.fd = session->fd, .events = POLLIN};
	struct termios lines;

	if (tcgetattr(session->fd, &lines) != 0)
		return false;
	lines.c_lflag |= ICANON;
	memcpy(lines.c_cc, session->saved.c_cc, sizeof lines.c_cc);
	tcsetattr(session->fd, TCSANOW, &lines);
	if (wait_for(&watched, 1, deadline) > 0)
		return true;
	make_raw(session);
	return false;
}

/*
 * Waits on a local terminal that has never answered, without reading. A reply comes whole and has
 * no line's end. So input that is shorter than any, or is a line, is the user's, and none is
 * coming.
 */
static bool is_typed_at(const struct session *session, double deadline)
{
	enum { SHORTEST_REPLY = sizeof "\033[0n" - 1 };
	int waiting = 0;

	if (!session->replies.is_local || replies_heard(&session->replies) || session->byte_waits ||
	    session->parser.state != IN_GROUND || clock_now() < session->typing.ends_at)
		return false;
	while (ioctl(session->fd, FIONREAD, &waiting) == 0 && waiting == 0 &&
	       clock_now() < deadline)
		if (comes_as_line(session, lesser(clock_now() + GLANCE, deadline)))
			return true;
	return waiting > 0 && waiting < SHORTEST_REPLY;
}

/* The reply to a last query comes after everything that the terminal sent before it. */
static void drain_input(struct session *session, bool fenced, double since)
{
	int signals_before = signals_fatal_count();

	if (fenced) {
		const char *fence = replies_ask(&session->replies, FOR_FENCE, since);

		write_by(session, fence, strlen(fence), since + STALL_TIMEOUT);
	}
	while (!session->gone && signals_fatal_count() == signals_before) {
		double until =
			greater(replies_due(&session->replies, since), session->typing.ends_at);

		if (clock_now() >= until || is_typed_at(session, until))
			break;
		wait_until(session, 0, until);
	}
}

static void cut_update_short(struct session *session)
{
	const char *end = session->caps.synchronized.off;

	write_some(session, CANCEL_SEQUENCE, strlen(CANCEL_SEQUENCE));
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
	double start = clock_now();
	double deadline = start + STALL_TIMEOUT;

	if (!session->entered)
		return;
	session->entered = false;
	/* Killed while stopped: the line and its input are the shell's by now. */
	if (tty_in_background(session->fd)) {
		write_some(session, farewell->data, farewell->length);
		return;
	}
	session_reclaim(session);
	bool fenced = needs_fence(session, start);

	if (!write_by(session, session->queue.data, session->queue.length, deadline) ||
	    !write_by(session, farewell->data, farewell->length, deadline)) {
		/* Stalled. Dropping the backlog makes room, should it come back. */
		tcflush(session->fd, TCOFLUSH);
		cut_update_short(session);
		write_some(session, farewell->data, farewell->length);
	}
	session->queue.length = 0;
	drain_input(session, fenced, start);
	tcsetattr(session->fd, TCSANOW, &session->saved);
}
