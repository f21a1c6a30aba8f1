#include "app/idle/relay.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "term/signals.h"
#include "term/wait.h"
#include "text/skim.h"

#define RETRY_TIME 1.0 /* while the terminal is in the middle of something */
#define BREATHER 5.0   /* awake, after sending what was too much to hold */

enum { READ_SIZE = 64 * 1024, MOST_HELD = MEBIBYTE, PROMPT_SIZE = 1024 };
enum { WATCH_TERMINAL, WATCH_COMMAND, WATCH_SIGNALS, WATCH_FEED, WATCH_EFFECTS, WATCH_COUNT };

static const int relayed_signals[] = {SIGCHLD, SIGWINCH, SIGCONT, SIGHUP,  SIGINT,
                                      SIGQUIT, SIGTERM,  SIGUSR1, SIGUSR2, SIGALRM};

static bool is_fault(ssize_t count)
{
	return count < 0 && errno != EAGAIN && errno != EINTR;
}

static ssize_t read_into(struct buffer *buffer, int fd)
{
	ssize_t count = read(fd, buffer_reserve(buffer, READ_SIZE), READ_SIZE);

	buffer->length += count > 0 ? (size_t)count : 0;
	return count;
}

/* Returns false if `fd` will never take more. */
static bool write_from(const struct buffer *buffer, size_t *done, int fd)
{
	ssize_t count = *done < buffer->length
	                        ? write(fd, buffer->data + *done, buffer->length - *done)
	                        : 0;

	*done += count > 0 ? (size_t)count : 0;
	return !is_fault(count);
}

/* Awake, this is put off for as long as it can be: most of a flood can then be skimmed. */
static void update_console(struct relay *relay)
{
	struct buffer *output = &relay->output;

	if (relay->to_console < output->length)
		console_feed(relay->sleeper.console, output->data + relay->to_console,
		             output->length - relay->to_console);
	relay->to_console = output->length;
	if (relay->to_terminal == output->length && relay->sleeper.state == AWAKE)
		relay->to_terminal = relay->to_console = relay->to_effects = output->length = 0;
}

/* More than the echo of a key, less than a flood, and it leaves the cursor on its line. */
static bool may_be_prompt(const struct buffer *output, ssize_t count)
{
	return count > 1 && count < PROMPT_SIZE && output->data[output->length - 1] != '\n';
}

/* Terminals open a new tab or pane where their own child is, and that is us. */
static void follow_directory(const struct relay *relay)
{
	char path[64];

	snprintf(path, sizeof path, "/proc/%ld/cwd", (long)tcgetpgrp(relay->pty.master));
	if (chdir(path) != 0)
		return; /* it is another user's, or there is no /proc */
}

/* A reply to the command must not come while the effects' process may still take it. */
static bool may_send(const struct relay *relay)
{
	const struct sleeper *sleeper = &relay->sleeper;

	return sleeper->state == AWAKE ||
	       (sleeper->state == WAKING && !sleeper->console->has_asked);
}

static void take_output(struct relay *relay)
{
	struct sleeper *sleeper = &relay->sleeper;
	ssize_t count = read_into(&relay->output, relay->pty.master);

	if (sleeper->state == AWAKE) {
		relay->has_hung_up =
			!write_from(&relay->output, &relay->to_terminal, relay->terminal);
		if (may_be_prompt(&relay->output, count))
			follow_directory(relay);
		return;
	}
	update_console(relay);
	if (sleeper->console->has_rung || sleeper->console->has_asked ||
	    relay->output.length > MOST_HELD)
		sleeper_recall(sleeper, clock_now());
}

static void take_input(struct relay *relay)
{
	ssize_t count = read_into(&relay->input, relay->terminal);

	relay->has_hung_up = count == 0 || is_fault(count);
	relay->sleeps_at = clock_now() + relay->idle_time;
}

static void follow_size(struct relay *relay)
{
	const struct rows *shown = console_rows(relay->sleeper.console);
	int cols;
	int rows;

	update_console(relay);
	tty_copy_size(relay->terminal, relay->pty.master);
	tty_size(relay->terminal, &cols, &rows);
	if (cols != shown->cols || rows != shown->count)
		sleeper_resize(&relay->sleeper, cols, rows);
}

static void check_children(struct relay *relay)
{
	int status;

	sleeper_check(&relay->sleeper, clock_now());
	if (relay->has_ended || waitpid(relay->command, &status, WNOHANG | WUNTRACED) <= 0)
		return;
	relay->has_stopped = WIFSTOPPED(status);
	relay->has_ended = !relay->has_stopped;
	relay->status = status;
	sleeper_recall(&relay->sleeper, clock_now());
}

/* The command has stopped itself, so the job stops; and it goes on when we do. */
static void stop_too(struct relay *relay)
{
	relay->has_stopped = false;
	tty_restore(relay->terminal, &relay->modes);
	signals_stop(false);
	tty_make_raw(relay->terminal, &relay->modes);
	kill(-relay->command, SIGCONT);
}

static void take_signals(struct relay *relay)
{
	for (int number; (number = signals_next_queued()) != 0;) {
		if (number == SIGCONT)
			tty_make_raw(relay->terminal, &relay->modes);
		if (number == SIGCHLD)
			check_children(relay);
		else if (number == SIGWINCH || number == SIGCONT)
			follow_size(relay);
		else if (!relay->has_ended)
			kill(relay->command, relay->passed_signal = number);
	}
}

static void try_to_sleep(struct relay *relay, double now)
{
	struct console *console = relay->sleeper.console;

	bool was_quiet = relay->to_console == relay->output.length;

	update_console(relay);
	/*
	 * A program may die in the middle of a synchronized update, so that holds us off only once.
	 */
	bool is_ready = (was_quiet || !modes_hold_screen(&console->modes)) &&
	                relay->output.length + relay->input.length == 0 &&
	                console_is_between(console) && !console->has_asked;

	console->has_asked = console->has_rung = false;
	relay->sleeps_at = now + lesser(RETRY_TIME, relay->idle_time);
	if (is_ready && !tty_in_background(relay->terminal))
		sleeper_start(&relay->sleeper, relay->pty.master, now);
}

static void pass_on(struct relay *relay)
{
	size_t typed = 0;

	if (write_from(&relay->input, &typed, relay->pty.master))
		buffer_drop_front(&relay->input, typed);
	else
		relay->input.length = 0;
	if (may_send(relay) && !write_from(&relay->output, &relay->to_terminal, relay->terminal))
		relay->has_hung_up = true;
	if (relay->sleeper.feed >= 0 &&
	    !write_from(&relay->output, &relay->to_effects, relay->sleeper.feed))
		relay->to_effects = relay->output.length;
	if (relay->sleeper.state == AWAKE && relay->output.length > SKIM_SPAN - READ_SIZE &&
	    relay->to_terminal == relay->output.length)
		update_console(relay);
}

static short events_of(bool reads, bool writes)
{
	return (short)((reads ? POLLIN : 0) | (writes ? POLLOUT : 0));
}

static void run_once(struct relay *relay, int signal_fd)
{
	struct sleeper *sleeper = &relay->sleeper;
	bool was_awake = sleeper->state == AWAKE;
	bool has_unsent = relay->to_terminal < relay->output.length;
	bool has_room = was_awake ? !has_unsent : relay->output.length < 2 * MOST_HELD;
	struct pollfd watched[WATCH_COUNT] = {
		[WATCH_TERMINAL] = {relay->terminal,
	                            events_of(was_awake && relay->input.length == 0,
	                                      has_unsent && may_send(relay)),
	                            0},
		[WATCH_COMMAND] = {relay->pty.master, events_of(has_room, relay->input.length > 0),
	                           0},
		[WATCH_SIGNALS] = {signal_fd, POLLIN, 0},
		[WATCH_FEED] = {relay->to_effects < relay->output.length ? sleeper->feed : -1,
	                        POLLOUT, 0},
		[WATCH_EFFECTS] = {sleeper->news, POLLIN, 0},
	};

	wait_for(watched, WATCH_COUNT, was_awake ? relay->sleeps_at : sleeper->checks_at);
	if (watched[WATCH_COMMAND].revents & POLLIN)
		take_output(relay);
	if (watched[WATCH_TERMINAL].revents & (POLLHUP | POLLERR | POLLNVAL))
		relay->has_hung_up = true;
	else if (watched[WATCH_TERMINAL].revents & POLLIN)
		take_input(relay);
	if (watched[WATCH_SIGNALS].revents != 0)
		take_signals(relay);
	double now = clock_now();

	if (!was_awake) {
		sleeper_check(sleeper, now);
		relay->sleeps_at =
			now + lesser(relay->idle_time,
		                     relay->output.length > MOST_HELD ? BREATHER : INFINITY);
	}
	pass_on(relay);
	if (sleeper->state != AWAKE || relay->has_ended)
		return;
	if (relay->has_stopped && relay->to_terminal == relay->output.length)
		stop_too(relay);
	else if (now >= relay->sleeps_at)
		try_to_sleep(relay, now);
}

/*
 * What it wrote before it ended. A job that it left running may write for ever, so there is a
 * limit.
 */
static void send_the_rest(struct relay *relay)
{
	struct buffer *output = &relay->output;

	for (size_t limit = output->length + MOST_HELD;
	     output->length < limit && read_into(output, relay->pty.master) > 0;)
		continue;
	/* Somebody who has asked us to end is not kept waiting by a terminal that has stalled. */
	signals_stop_queueing();
	signals_catch_fatal();
	if (relay->passed_signal != 0 && WIFSIGNALED(relay->status))
		raise(relay->passed_signal);
	tty_write(relay->terminal, output->data + relay->to_terminal,
	          output->length - relay->to_terminal);
}

bool relay_open(struct relay *relay, struct error *error)
{
	if (!caps_detect(&relay->sleeper.caps, STDOUT_FILENO, error))
		return false;
	relay->terminal = tty_open(error);
	return relay->terminal >= 0 &&
	       (tty_save(relay->terminal, &relay->modes) ||
	        error_set(error, "cannot read the terminal's modes")) &&
	       tty_open_pty(&relay->pty, relay->terminal, &relay->modes, error);
}

int relay_run(struct relay *relay, pid_t command, struct inputs *inputs)
{
	int signal_fd = signals_queue(relayed_signals, COUNT_OF(relayed_signals));

	relay->command = command;
	relay->idle_time = inputs->settings->values[OPT_IDLE].number;
	relay->sleeps_at = clock_now() + relay->idle_time;
	sleeper_init(&relay->sleeper, inputs, relay->terminal);
	tty_make_raw(relay->terminal, &relay->modes);
	/* Either may have changed before we listened. */
	follow_size(relay);
	check_children(relay);
	while (!relay->has_hung_up && !(relay->has_ended && relay->sleeper.state == AWAKE))
		run_once(relay, signal_fd);
	if (relay->has_hung_up && !relay->has_ended)
		return W_EXITCODE(0,
		                  SIGHUP); /* and as we go, the command's terminal hangs up too */
	send_the_rest(relay);
	tty_restore(relay->terminal, &relay->modes);
	return relay->status;
}
