#include "terminal.h"

#include <stdarg.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/wait.h"

#define HANG_TIME 60

struct terminal *terminal_start(int cols, int rows, const char *format, ...)
{
	struct terminal *terminal = xcalloc(1, sizeof *terminal);
	char command[2048];
	va_list args;

	va_start(args, format);
	vsnprintf(command, sizeof command, format, args);
	va_end(args);
	terminal->emulator = emulator_open(cols > 0 ? cols : 100, rows > 0 ? rows : 30);
	pty_start(&terminal->pty, cols, rows, command);
	return terminal;
}

void terminal_close(struct terminal *terminal)
{
	pty_close(&terminal->pty);
	emulator_close(terminal->emulator);
	buffer_free(&terminal->output);
	buffer_free(&terminal->screen);
	free(terminal);
}

/* Input waits behind earlier input and replies, as it would in a real terminal. */
static void send_input(struct terminal *terminal)
{
	struct buffer *waiting = &terminal->emulator->replies;
	ssize_t count = waiting->length > 0
	                        ? write(terminal->pty.master, waiting->data, waiting->length)
	                        : 0;

	buffer_drop_front(waiting, count > 0 ? (size_t)count : 0);
}

void terminal_type(struct terminal *terminal, const char *bytes)
{
	buffer_add_text(&terminal->emulator->replies, bytes);
	send_input(terminal);
}

void terminal_resize(struct terminal *terminal, int cols, int rows)
{
	emulator_resize(terminal->emulator, cols, rows);
	pty_resize(&terminal->pty, cols, rows);
}

static bool take_output(struct terminal *terminal)
{
	char bytes[16384];
	size_t typed = terminal->emulator->replies.length;

	wait_for(&(struct pollfd){.fd = terminal->pty.master, .events = POLLIN}, 1,
	         clock_now() + 0.003);
	ssize_t count = read(terminal->pty.master, bytes, sizeof bytes);

	if (count > 0) {
		buffer_add(&terminal->output, bytes, (size_t)count);
		emulator_feed(terminal->emulator, bytes, (size_t)count);
	}
	if (terminal->mute)
		terminal->emulator->replies.length = typed;
	send_input(terminal);
	return count > 0;
}

void terminal_pump(struct terminal *terminal)
{
	take_output(terminal);
}

static void pump_or_give_up(struct terminal *terminal, double start, const char *awaited)
{
	REQUIRE(clock_now() - start < HANG_TIME, "waited in vain for %s; the screen is:\n%.1500s",
	        awaited, emulator_text(terminal->emulator, &terminal->screen));
	terminal_pump(terminal);
}

void terminal_await_text(struct terminal *terminal, const char *text, bool present)
{
	double start = clock_now();

	while ((strstr(emulator_text(terminal->emulator, &terminal->screen), text) != NULL) !=
	       present)
		pump_or_give_up(terminal, start, text);
}

int terminal_count(struct terminal *terminal, const char *bytes)
{
	int count = 0;

	for (const char *at = buffer_text(&terminal->output); (at = strstr(at, bytes)) != NULL;
	     at++)
		count++;
	return count;
}

void terminal_await_output(struct terminal *terminal, const char *bytes, int times)
{
	double start = clock_now();

	while (terminal_count(terminal, bytes) < times)
		pump_or_give_up(terminal, start, "some output");
}

void terminal_await_frame(struct terminal *terminal, struct fixture *expected)
{
	const struct grid *frame = fixture_frame(expected);
	struct grid screen = {0};
	double start = clock_now();

	do {
		pump_or_give_up(terminal, start, "a frame");
		emulator_read(terminal->emulator, &screen, &expected->inputs.text.clusters);
	} while (memcmp(screen.cells, frame->cells, grid_area(frame) * sizeof *frame->cells) != 0);
	grid_free(&screen);
}

/* How often it has gone to sleep; -1 if it is awake now. Always 0 where there is no /proc. */
static long naps_of(pid_t pid)
{
	char line[128];
	long naps = 0;

	snprintf(line, sizeof line, "/proc/%ld/status", (long)pid);
	FILE *status = fopen(line, "r");

	while (status != NULL && naps >= 0 && fgets(line, sizeof line, status) != NULL) {
		if (strncmp(line, "State:", 6) == 0 && strstr(line, "sleeping") == NULL)
			naps = -1;
		if (strncmp(line, "voluntary_ctxt_switches:", 24) == 0)
			naps = strtol(line + 24, NULL, 10);
	}
	if (status != NULL)
		fclose(status);
	return naps;
}

void terminal_await_rest(struct terminal *terminal)
{
	double start = clock_now();

	terminal_await_text(terminal, "q quit", false);
	for (int quiet = 0; quiet < 200; quiet++) {
		long naps = naps_of(terminal->pty.pid);
		size_t written = terminal->output.length;

		pump_or_give_up(terminal, start, "rest");
		if (naps < 0 || naps != naps_of(terminal->pty.pid) ||
		    written != terminal->output.length)
			quiet = 0;
	}
}

void terminal_toggle_help(struct terminal *terminal)
{
	terminal_type(terminal, "?");
	terminal_await_text(terminal, "close this help", true);
	terminal_await_text(terminal, "swallow, wipe", true);
	terminal_type(terminal, "?");
	terminal_await_text(terminal, "swallow, wipe", false);
	terminal_await_text(terminal, "close this help", false);
}

int terminal_finish(struct terminal *terminal)
{
	double start = clock_now();
	int status;

	while (waitpid(terminal->pty.pid, &status, WNOHANG) == 0)
		pump_or_give_up(terminal, start, "the end");
	terminal->pty.pid = 0;
	while (take_output(terminal))
		continue;
	return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

static void assert_modes_undone(struct terminal *terminal, int times)
{
	ck_assert_int_eq(terminal_count(terminal, "\033[?25l"), times);
	ck_assert_int_eq(terminal_count(terminal, "\033[?25h"), times);
	ck_assert_int_eq(terminal_count(terminal, "\033[?1049h"), times);
	for (const char *at = terminal->output.data; (at = strstr(at, "\033[?")) != NULL; at++) {
		char *end;
		long mode = strtol(at + 3, &end, 10);
		char set[32];
		char reset[32];

		snprintf(set, sizeof set, "\033[?%ldh", mode);
		snprintf(reset, sizeof reset, "\033[?%ldl", mode);
		if (*end == 'h')
			ck_assert_msg(terminal_count(terminal, set) ==
			                      terminal_count(terminal, reset),
			              "mode %ld is left set", mode);
	}
	/* The pen is plain again. */
	VTermValue value;

	vterm_state_get_penattr(vterm_obtain_state(terminal->emulator->term), VTERM_ATTR_FOREGROUND,
	                        &value);
	ck_assert(VTERM_COLOR_IS_DEFAULT_FG(&value.color));
}

void terminal_assert_restored(struct terminal *terminal, int times)
{
	const struct termios *before = &terminal->pty.modes_before;
	struct termios now;
	int unread = -1;

	tcgetattr(terminal->pty.slave, &now);
	ck_assert(now.c_iflag == before->c_iflag && now.c_oflag == before->c_oflag &&
	          now.c_cflag == before->c_cflag && now.c_lflag == before->c_lflag);
	ck_assert_mem_eq(now.c_cc, before->c_cc, sizeof now.c_cc);
	assert_modes_undone(terminal, times);

	/* Only outside canonical mode does an unfinished line count as input. */
	now.c_lflag &= ~(tcflag_t)ICANON;
	tcsetattr(terminal->pty.slave, TCSANOW, &now);
	ioctl(terminal->pty.slave, FIONREAD, &unread);
	tcsetattr(terminal->pty.slave, TCSANOW, before);
	ck_assert_int_eq(unread, 0);
}
