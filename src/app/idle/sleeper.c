#include "app/idle/sleeper.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/live/live.h"
#include "term/session.h"
#include "term/signals.h"
#include "term/tty.h"

#define CHECK_INTERVAL 0.1
#define RECALL_TIMEOUT 3.0

enum { MOST_CHECKS_UNHEARD = 12 };

void sleeper_init(struct sleeper *sleeper, struct inputs *inputs, int terminal)
{
	int cols;
	int rows;

	tty_size(terminal, &cols, &rows);
	sleeper->inputs = inputs;
	sleeper->terminal = terminal;
	sleeper->console = console_open(cols, rows, ENDS_AS_SENT, &inputs->text.clusters);
	sleeper->feed = sleeper->news = -1;
}

static void close_end(int *fd)
{
	if (*fd >= 0)
		close(*fd);
	*fd = -1;
}

static _Noreturn void play(const struct sleeper *sleeper, int feed, int news)
{
	struct text *text = &sleeper->inputs->text;
	struct error error;

	signals_stop_queueing();
	text_adopt(text, sleeper->console, CONSOLE_SESSION);
	text->fd = feed;
	_exit((int)live_run(sleeper->inputs, news, &error));
}

void sleeper_start(struct sleeper *sleeper, int private_fd, double now)
{
	int feed[2] = {-1, -1};
	int news[2] = {-1, -1};

	loan_begin(&sleeper->loan, sleeper->console, &sleeper->caps, sleeper->terminal);
	sleeper->effects = pipe(feed) == 0 && pipe(news) == 0 ? fork() : -1;
	if (sleeper->effects == 0) {
		close(private_fd);
		close(feed[1]);
		close(news[0]);
		play(sleeper, feed[0], news[1]);
	}
	close_end(&feed[0]);
	close_end(&news[1]);
	sleeper->feed = feed[1];
	sleeper->news = news[0];
	fcntl(sleeper->feed, F_SETFL, O_NONBLOCK);
	fcntl(sleeper->news, F_SETFL, O_NONBLOCK);
	sleeper->state = ASLEEP;
	sleeper->checks_at = now + CHECK_INTERVAL;
	sleeper->recalled_at = INFINITY;
	sleeper->checks_unheard = 0;
}

void sleeper_recall(struct sleeper *sleeper, double now)
{
	close_end(&sleeper->feed);
	sleeper->recalled_at = lesser(sleeper->recalled_at, now);
}

/*
 * Does what the effects died without doing: ends their modes, and drops the replies that they are
 * owed.
 */
static void tidy_up(const struct sleeper *sleeper)
{
	static const char cancel[] = CANCEL_SEQUENCE "\033[?2026l";
	struct session session;
	struct error error;

	tty_write(sleeper->terminal, cancel, sleeper->caps.modern ? strlen(cancel) : 1);
	if (session_open(&session, sleeper->inputs->settings->values[OPT_PASSIVE].on, &error)) {
		session_borrow(&session, -1);
		session_enter(&session);
	}
	session_close(&session);
}

static bool is_hung(struct sleeper *sleeper, double now)
{
	int waiting = 0;

	if (sleeper->state != ASLEEP || now < sleeper->checks_at)
		return false;
	ioctl(sleeper->terminal, FIONREAD, &waiting);
	sleeper->checks_unheard = waiting > 0 ? sleeper->checks_unheard + 1 : 0;
	sleeper->checks_at = now + CHECK_INTERVAL;
	return sleeper->checks_unheard > MOST_CHECKS_UNHEARD ||
	       now > sleeper->recalled_at + RECALL_TIMEOUT;
}

/* Returns whether they are gone. Stopped, they are as good as hung. */
static bool reap(struct sleeper *sleeper, bool kills)
{
	int status = 0;
	pid_t changed =
		sleeper->effects > 0 ? waitpid(sleeper->effects, &status, WNOHANG | WUNTRACED) : -1;

	if (changed == 0 && !kills)
		return false;
	if (changed == 0 || WIFSTOPPED(status)) {
		kill(sleeper->effects, SIGKILL);
		while (waitpid(sleeper->effects, NULL, 0) < 0 && errno == EINTR)
			continue;
	}
	return true;
}

void sleeper_check(struct sleeper *sleeper, double now)
{
	char byte;

	if (sleeper->state == AWAKE)
		return;
	bool are_gone = reap(sleeper, is_hung(sleeper, now));
	ssize_t news = sleeper->state == ASLEEP ? read(sleeper->news, &byte, 1) : -1;

	if (sleeper->state == ASLEEP && (are_gone || news >= 0)) {
		if (news <= 0)
			tidy_up(sleeper);
		loan_end(&sleeper->loan, &sleeper->caps, sleeper->terminal);
		close_end(&sleeper->feed);
		close_end(&sleeper->news);
		sleeper->state = WAKING;
		sleeper->checks_at = INFINITY;
	}
	if (are_gone)
		sleeper->state = AWAKE;
}

void sleeper_resize(struct sleeper *sleeper, int cols, int rows)
{
	console_resize(sleeper->console, cols, rows);
	if (sleeper->state == ASLEEP)
		loan_resize(&sleeper->loan, cols, rows);
}
