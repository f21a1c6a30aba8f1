/* --idle while it is awake, beside the other programs that sit between a shell and its terminal. */
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/maths.h"
#include "bench.h"
#include "support/fixture.h"
#include "support/pty.h"
#include "term/command.h"

#define MARK "@@@"

enum { FLOOD_BYTES = 30000000, ECHOES = 300, ROUNDS = 7 };

static const char *write_flood(const char *name, bool coloured)
{
	struct buffer text = {0};

	while (text.length < FLOOD_BYTES)
		for (const char *at = sample_text(); *at != '\0'; at++) {
			if (*at == '\033' && !coloured)
				at = strchr(at, 'm');
			else
				buffer_add(&text, at, 1);
		}
	const char *path = scratch_bytes(name, text.data, text.length);

	buffer_free(&text);
	return path;
}

/* Reads until this character has come so many times. */
static void await(const struct pty *pty, char wanted, int times)
{
	static char bytes[65536];

	while (times > 0 &&
	       poll(&(struct pollfd){.fd = pty->master, .events = POLLIN}, 1, 60000) > 0) {
		ssize_t count = read(pty->master, bytes, sizeof bytes);

		for (const char *at = bytes;
		     count > 0 && (at = memchr(at, wanted, (size_t)(bytes + count - at))) != NULL;
		     at++)
			times--;
	}
}

static void type(const struct pty *pty, char key)
{
	if (write(pty->master, &key, 1) != 1)
		error_fatal("cannot type");
}

/* Starts a command that waits for Enter, prints a file, and echoes until Ctrl-D. */
static void start(struct pty *pty, const char *wrapper, const char *file)
{
	char command[1024];

	snprintf(command, sizeof command,
	         "exec %s 'echo " MARK "; read -r line; cat %s; echo ___; exec cat >/dev/null'",
	         wrapper, file);
	pty_start(pty, 200, 50, command);
	await(pty, '@', 3);
}

static void finish(struct pty *pty)
{
	type(pty, '\r');
	type(pty, '\004');
	poll(NULL, 0, 200);
	pty_close(pty);
}

/* Of the keeper and the relay together. The relay is the keeper's last child. */
static double wrapper_figure(pid_t keeper, const char *name)
{
	char number[32];
	char relay[ANSWER_SIZE];

	snprintf(number, sizeof number, "%ld", (long)keeper);
	command_answer(WORDS("pgrep", "-n", "-P", number), relay);
	return process_figure(keeper, name) + process_figure((pid_t)strtol(relay, NULL, 10), name);
}

static double flood_rate(const char *wrapper, const char *file, double *mebibytes)
{
	double best = 0;

	for (int round = 0; round < ROUNDS; round++) {
		struct pty pty;

		start(&pty, wrapper, file);
		double began = clock_now();

		type(&pty, '\r');
		await(&pty, '_', 3);
		best = greater(best, FLOOD_BYTES / 1e6 / (clock_now() - began));
		*mebibytes = wrapper_figure(pty.pid, "VmHWM:") / 1024;
		finish(&pty);
	}
	return best;
}

static void measure(const char *name, const char *wrapper, const char *plain, const char *coloured)
{
	double mebibytes;
	double echoes[ECHOES];
	struct pty pty;

	printf("| %s | %.0f |", name, flood_rate(wrapper, plain, &mebibytes));
	printf(" %.0f |", flood_rate(wrapper, coloured, &mebibytes));
	start(&pty, wrapper, "/dev/null");
	type(&pty, '\r');
	await(&pty, '_', 3);
	for (size_t i = 0; i < ECHOES; i++) {
		poll(NULL, 0, 3);
		double typed_at = clock_now();

		type(&pty, '+');
		await(&pty, '+', 1);
		echoes[i] = clock_now() - typed_at;
	}
	poll(NULL, 0, 300);
	double wakes = wrapper_figure(pty.pid, "voluntary_ctxt_switches:");

	poll(NULL, 0, 2000);
	printf(" %.0f |", 1e6 * percentile(echoes, ECHOES, 0.5));
	if (strstr(name, "motes") != NULL)
		printf(" %.0f | %.1f |\n",
		       wrapper_figure(pty.pid, "voluntary_ctxt_switches:") - wakes, mebibytes);
	else
		puts(" | |");
	finish(&pty);
}

void bench_wrapper(void)
{
	char plain[256];
	char coloured[256];

	snprintf(plain, sizeof plain, "%s", write_flood("plain", false));
	snprintf(coloured, sizeof coloured, "%s", write_flood("coloured", true));
	puts("\n| 200x50, through | cat, MB/s | coloured | echo, µs | wake-ups in 2 s | resident MiB |\n|---|--:|--:|--:|--:|--:|");
	measure("nothing", "sh -c", plain, coloured);
	measure("motes --idle", "motes --idle 1h -- sh -c", plain, coloured);
	measure("script", "script -q /dev/null -c", plain, coloured);
	measure("tmux", private_tmux(), plain, coloured);
	measure("screen", private_screen(), plain, coloured);
}
