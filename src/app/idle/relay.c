#include "app/idle/relay.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "app/idle/sleeper.h"
#include "base/clock.h"
#include "base/wait.h"
#include "term/signals.h"

#define PROMPT_TIME 0.1    /* after this long with no output, a prompt may be showing */
#define ERRAND_TIME 1.0    /* the keeper can be stuck in a directory of a server that is down */
#define FAREWELL_TIME 15.0 /* for replies that are owed, which would otherwise go to the shell */

enum { READ_SIZE = 64 * 1024 };
enum { WATCH_TERMINAL, WATCH_COMMAND, WATCH_GUEST, WATCH_SIGNALS, WATCH_KEEPER, WATCH_COUNT };

struct relay {
	struct host *host;
	struct sleeper sleeper;
	int keeper, signals;
	double prompt_at;    /* INFINITY if the keeper has been told since the last output */
	bool keeper_follows; /* it may be in the command's directory */
	bool must_end, must_stop, has_hung_up;
	char chunk[READ_SIZE];
};

static bool is_fault(ssize_t count)
{
	return count < 0 && errno != EAGAIN && errno != EINTR;
}

/* Sends what `fd` has room for. Returns false if it will never take more. */
static bool flush(struct buffer *queue, int fd)
{
	ssize_t count = queue->length > 0 ? write(fd, queue->data, queue->length) : 0;

	buffer_drop_front(queue, is_fault(count) ? queue->length : count > 0 ? (size_t)count : 0);
	return !is_fault(count);
}

static void flush_terminal(struct relay *relay)
{
	if (!flush(&relay->sleeper.to_terminal, relay->host->terminal))
		relay->has_hung_up = true;
}

/* The terminal gets the bytes before the emulator does, so that an echo is not kept waiting. */
static size_t take_output(struct relay *relay, double now)
{
	ssize_t count = read(relay->host->pty.master, relay->chunk, READ_SIZE);

	if (count <= 0)
		return 0;
	buffer_add(sleeper_queue(&relay->sleeper), relay->chunk, (size_t)count);
	flush_terminal(relay);
	sleeper_watch(&relay->sleeper, relay->chunk, (size_t)count, now);
	relay->prompt_at = now + PROMPT_TIME;
	return (size_t)count;
}

static void take_pictures(struct relay *relay)
{
	ssize_t count = read(relay->sleeper.guest.pty.master, relay->chunk, READ_SIZE);

	buffer_add(&relay->sleeper.to_terminal, relay->chunk, count > 0 ? (size_t)count : 0);
}

static void take_input(struct relay *relay, short events, double now)
{
	int terminal = relay->host->terminal;
	ssize_t count = events & POLLIN ? read(terminal, relay->chunk, READ_SIZE) : 0;
	bool is_at_end = (events & POLLIN) && count == 0 && !tty_reads_lines(terminal);

	if (count > 0)
		sleeper_take_input(&relay->sleeper, relay->chunk, (size_t)count, now);
	else if (is_fault(count) || is_at_end || (events & (POLLHUP | POLLERR)))
		relay->has_hung_up = true;
}

static void hear_keeper(struct relay *relay)
{
	if (read(relay->keeper, relay->chunk, READ_SIZE) == 0)
		relay->must_end = true;
}

static bool send_errand(const struct relay *relay, enum errand errand)
{
	return write(relay->keeper, &(char){(char)errand}, 1) == 1;
}

/* The line that Enter starts may unmount the directory, so the keeper leaves that first. */
static void leave_directory(struct relay *relay)
{
	const struct buffer *input = &relay->sleeper.gate.to_command;
	struct pollfd watched = {.fd = relay->keeper, .events = POLLIN};
	double deadline = clock_now() + ERRAND_TIME;
	bool is_text = true;

	for (size_t i = 0; is_text && i < input->length; i++)
		is_text = (uint8_t)input->data[i] >= ' ';
	if (is_text || !send_errand(relay, ERRAND_LEAVE_DIRECTORY))
		return;
	relay->keeper_follows = false;
	while (watched.revents == 0 && clock_now() < deadline)
		wait_for(&watched, 1, deadline);
	if (watched.revents != 0)
		hear_keeper(relay);
}

static void pass_on(struct relay *relay, double now)
{
	struct sleeper *sleeper = &relay->sleeper;

	if (relay->keeper_follows && sleeper->gate.to_command.length > 0)
		leave_directory(relay);
	flush(&sleeper->gate.to_command, relay->host->pty.master);
	if (sleeper->state == ASLEEP)
		flush(&sleeper->gate.to_effects, sleeper->guest.pty.master);
	flush_terminal(relay);
	if (now >= relay->prompt_at) {
		relay->prompt_at = INFINITY;
		relay->keeper_follows = send_errand(relay, ERRAND_FOLLOW_DIRECTORY);
	}
}

static void follow_size(struct relay *relay)
{
	tty_copy_size(relay->host->terminal, relay->host->pty.master);
	sleeper_resize(&relay->sleeper, clock_now());
}

static void take_signals(struct relay *relay)
{
	for (int number; (number = signals_next_queued()) != 0;) {
		if (number == SIGCHLD)
			sleeper_check_guest(&relay->sleeper, clock_now());
		else if (number == SIGWINCH || number == SIGCONT)
			follow_size(relay);
		else if (number == SIGTSTP)
			relay->must_stop = true;
	}
}

static short events_of(bool reads, bool writes)
{
	return (short)((reads ? POLLIN : 0) | (writes ? POLLOUT : 0));
}

/* Nothing is read from a side while the other has no room for it. */
static void run_once(struct relay *relay)
{
	struct sleeper *sleeper = &relay->sleeper;
	bool has_unsent = sleeper->to_terminal.length > 0;
	bool has_untyped = sleeper->gate.to_command.length > 0;
	bool has_room = sleeper->state == AWAKE ? !has_unsent : sleeper->held.length < MOST_HELD;
	bool has_guest = sleeper->state == ASLEEP;
	struct pollfd watched[WATCH_COUNT] = {
		[WATCH_TERMINAL] = {relay->host->terminal,
	                            events_of(!has_untyped || sleeper->state != AWAKE, has_unsent),
	                            0},
		[WATCH_COMMAND] = {relay->host->pty.master, events_of(has_room, has_untyped), 0},
		[WATCH_GUEST] = {has_guest ? sleeper->guest.pty.master : -1,
	                         events_of(!has_unsent, sleeper->gate.to_effects.length > 0), 0},
		[WATCH_SIGNALS] = {relay->signals, POLLIN, 0},
		[WATCH_KEEPER] = {relay->keeper, POLLIN, 0},
	};

	wait_for(watched, WATCH_COUNT, lesser(sleeper_deadline(sleeper), relay->prompt_at));
	double now = clock_now();

	if (watched[WATCH_GUEST].revents & POLLIN)
		take_pictures(relay);
	if (watched[WATCH_SIGNALS].revents != 0)
		take_signals(relay);
	if (watched[WATCH_COMMAND].revents & POLLIN)
		take_output(relay, now);
	if (watched[WATCH_TERMINAL].revents & ~POLLOUT)
		take_input(relay, watched[WATCH_TERMINAL].revents, now);
	if (watched[WATCH_KEEPER].revents != 0)
		hear_keeper(relay);
	sleeper_advance(sleeper, now);
	pass_on(relay, now);
}

/* Leaves the terminal with all that the command has written, and owing us nothing. */
static void hand_back(struct relay *relay)
{
	struct sleeper *sleeper = &relay->sleeper;
	double deadline = clock_now() + (sleeper->terminal_answers ? FAREWELL_TIME : 1);

	sleeper_wake(sleeper, clock_now());
	/* A job that it left running may write for ever, so there is a limit. */
	for (size_t taken = 0, count = 1; taken < MEBIBYTE && count > 0; taken += count)
		count = take_output(relay, clock_now());
	if (relay->must_end)
		sleeper_complain(sleeper, clock_now());
	while (!relay->has_hung_up) {
		bool has_unsent = sleeper->to_terminal.length > 0;
		bool listens = gate_is_owed(&sleeper->gate) && clock_now() < deadline;
		struct pollfd watched = {relay->host->terminal, events_of(listens, has_unsent), 0};

		if (!has_unsent && !listens)
			break;
		wait_for(&watched, 1, listens ? deadline : INFINITY);
		take_input(relay, watched.revents, clock_now());
		flush_terminal(relay);
	}
}

static void stop(struct relay *relay)
{
	relay->must_stop = false;
	hand_back(relay);
	raise(SIGSTOP);
	/* The shell that the job belongs to has had the screen meanwhile. */
	if (relay->sleeper.console != NULL)
		console_doubt(relay->sleeper.console);
}

int relay_run(struct host *host, int keeper_fd)
{
	static const int signals[] = {HOST_SIGNALS};
	static struct relay relay;

	relay.host = host;
	relay.keeper = keeper_fd;
	relay.signals = signals_queue(signals, COUNT_OF(signals));
	relay.prompt_at = INFINITY;
	if (host->failure.text[0] == '\0')
		sleeper_init(&relay.sleeper, host, clock_now());
	else
		sleeper_init_after_failure(&relay.sleeper, host, clock_now());
	follow_size(&relay);
	while (!relay.must_end && !relay.has_hung_up) {
		run_once(&relay);
		if (relay.must_stop)
			stop(&relay);
	}
	hand_back(&relay);
	sleeper_free(&relay.sleeper);
	return relay.has_hung_up ? RELAY_HUNG_UP : STATUS_DONE;
}
