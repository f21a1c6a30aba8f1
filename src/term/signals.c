#include "term/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include "base/error.h"
#include "base/maths.h"

static const int fatal_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,   SIGALRM,
                                    SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM, SIGPIPE};
static const int crash_signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGSYS};
static const int passing_signals[] = {SIGWINCH, SIGTSTP, SIGCONT};

static volatile sig_atomic_t fatal, fatal_count;
static volatile sig_atomic_t passed[COUNT_OF(passing_signals)];
static int wakeup[2] = {-1, -1};
static void (*crash_hook)(void);

static void set_handler(int number, void (*handler)(int))
{
	struct sigaction action = {.sa_handler = handler};

	sigemptyset(&action.sa_mask);
	sigaction(number, &action, NULL);
}

static void catch_each(const int *numbers, size_t count, void (*handler)(int))
{
	for (size_t i = 0; i < count; i++) {
		struct sigaction old;

		if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN)
			set_handler(numbers[i], handler);
	}
}

static void wake(int number)
{
	int saved = errno;
	ssize_t written = write(wakeup[1], &(char){(char)number}, 1);

	(void)written; /* a full pipe is awake already */
	errno = saved;
}

static void open_wakeup(void)
{
	if (pipe(wakeup) != 0)
		error_fatal("cannot make a pipe: too many files are open");
	fcntl(wakeup[0], F_SETFL, O_NONBLOCK);
	fcntl(wakeup[1], F_SETFL, O_NONBLOCK);
}

static void on_fatal(int number)
{
	if (fatal == 0)
		fatal = number;
	fatal_count += number != SIGALRM;
	/*
	 * A write to a stalled pipe may begin, or carry on, after the signal. This breaks it off.
	 */
	alarm(1);
	wake(number);
}

static void on_passing(int number)
{
	for (size_t i = 0; i < COUNT_OF(passing_signals); i++)
		if (passing_signals[i] == number)
			passed[i] = 1;
	wake(number);
}

static void on_crash_signal(int number)
{
	set_handler(number, SIG_DFL);
	crash_hook();
	raise(number);
}

static void catch_fatal_with(void (*handler)(int))
{
	catch_each(fatal_signals, COUNT_OF(fatal_signals), handler);
#ifdef __linux__
	catch_each((const int[]){SIGPOLL, SIGPWR}, 2, handler);
	for (int number = SIGRTMIN; number <= SIGRTMAX; number++)
		catch_each(&number, 1, handler);
#endif
}

void signals_catch_fatal(void)
{
	catch_fatal_with(on_fatal);
}

void signals_rescue_from_all(void (*rescue)(void))
{
	crash_hook = rescue;
	catch_fatal_with(on_crash_signal);
	catch_each(crash_signals, COUNT_OF(crash_signals), on_crash_signal);
	catch_each((const int[]){SIGPROF, SIGXFSZ}, 2, on_crash_signal);
}

int signals_catch_all(void (*on_crash)(void))
{
	open_wakeup();
	crash_hook = on_crash;
	/* A read in the background then fails, instead of stopping us where no kill is heard. */
	set_handler(SIGTTIN, SIG_IGN);
	/* A recording's reader that has gone is worth a message. */
	set_handler(SIGPIPE, SIG_IGN);
	signals_catch_fatal();
	catch_each(crash_signals, COUNT_OF(crash_signals), on_crash_signal);
	catch_each(passing_signals, COUNT_OF(passing_signals), on_passing);
	return wakeup[0];
}

void signals_clear_wakeup(void)
{
	char bytes[64];

	while (read(wakeup[0], bytes, sizeof bytes) > 0)
		continue;
}

bool signals_take(int number)
{
	for (size_t i = 0; i < COUNT_OF(passing_signals); i++) {
		if (passing_signals[i] == number && passed[i]) {
			passed[i] = 0;
			return true;
		}
	}
	return false;
}

int signals_fatal(void)
{
	return fatal;
}

int signals_fatal_count(void)
{
	return fatal_count;
}

void signals_raise_fatal(void)
{
	if (fatal == 0)
		return;
	set_handler(fatal, SIG_DFL);
	raise(fatal);
}

void signals_stop(bool whole_job)
{
	struct sigaction old;

	sigaction(SIGTSTP, NULL, &old);
	if (old.sa_handler == SIG_IGN)
		return;
	set_handler(SIGTSTP, SIG_DFL);
	kill(whole_job ? 0 : getpid(), SIGTSTP);
	sigaction(SIGTSTP, &old, NULL);
}

int signals_queue(const int *numbers, size_t count)
{
	open_wakeup();
	set_handler(SIGPIPE, SIG_IGN);
	for (size_t i = 0; i < count; i++)
		set_handler(numbers[i], wake);
	return wakeup[0];
}

int signals_next_queued(void)
{
	unsigned char number;

	return read(wakeup[0], &number, 1) == 1 ? number : 0;
}

void signals_stop_queueing(void)
{
	struct sigaction old;

	for (int number = 1; number < NSIG; number++)
		if (sigaction(number, NULL, &old) == 0 &&
		    (old.sa_handler == wake || old.sa_handler == on_crash_signal))
			set_handler(number, SIG_DFL);
	close(wakeup[0]);
	close(wakeup[1]);
}
