/* The real program: start-up, processor time and memory, live and headless. */
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "bench.h"
#include "support/fixture.h"
#include "support/pty.h"

#define LIVE_SECONDS 10.0

struct usage {
	double seconds, cpu_seconds, mebibytes;
	double first_picture; /* seconds until the first kilobyte, or the first pause */
	double bytes;
	int bursts; /* of output, which is to say frames */
};

/* From /proc: the peak in rusage would include the copy of ourselves that was forked. */
static double peak_mebibytes(pid_t pid)
{
	char line[128];
	double peak = 0;

	snprintf(line, sizeof line, "/proc/%ld/status", (long)pid);
	FILE *status = fopen(line, "r");

	while (status != NULL && fgets(line, sizeof line, status) != NULL)
		if (strncmp(line, "VmHWM:", 6) == 0)
			peak = strtod(line + 6, NULL) / 1024;
	if (status != NULL)
		fclose(status);
	return peak;
}

/* A terminal that takes everything at once, and answers status queries. */
static size_t serve(const struct pty *pty)
{
	static char bytes[65536];
	ssize_t count = read(pty->master, bytes, sizeof bytes - 1);

	if (count <= 0)
		return 0;
	bytes[count] = '\0';
	for (const char *at = bytes; (at = strstr(at, "\033[5n")) != NULL; at++)
		if (write(pty->master, "\033[0n", 4) != 4)
			error_fatal("cannot answer a query");
	return (size_t)count;
}

/* Runs a command at 200x50 until it ends, or for `limit` seconds. */
static struct usage watch(const char *command, double limit)
{
	struct usage usage = {0};
	struct rusage used = {0};
	struct pty pty;
	double start = clock_now();
	double last_output = 0;
	double next_look = start;

	pty_start(&pty, 200, 50, command);
	while (wait4(pty.pid, NULL, WNOHANG, &used) == 0) {
		poll(&(struct pollfd){.fd = pty.master, .events = POLLIN}, 1, 1);
		size_t count = serve(&pty);
		double now = clock_now();

		if (count > 0 && usage.bytes < 1000 && usage.bursts < 2)
			usage.first_picture = now - start;
		usage.bursts += count > 0 && now - last_output > 0.008;
		usage.bytes += (double)count;
		last_output = count > 0 ? now : last_output;
		if (now >= next_look) {
			usage.mebibytes = greater(usage.mebibytes, peak_mebibytes(pty.pid));
			next_look = now + 0.02;
		}
		if (now - start > limit)
			kill(pty.pid, SIGKILL);
	}
	usage.seconds = clock_now() - start;
	usage.cpu_seconds = (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
	                    (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) * 1e-6;
	pty.pid = 0;
	pty_close(&pty);
	return usage;
}

static void live_row(const char *name, const char *command)
{
	enum { STARTS = 21 };
	double starts[STARTS];

	for (size_t i = 0; i < STARTS; i++)
		starts[i] = watch(command, 0.03).first_picture;
	struct usage usage = watch(command, LIVE_SECONDS);

	printf("| %s | %.1f | %.0f | %.2f | %.1f | %.0f |\n", name,
	       1e3 * percentile(starts, STARTS, 0.5), usage.bursts / usage.seconds,
	       100 * usage.cpu_seconds / usage.seconds, usage.mebibytes,
	       usage.bytes / usage.seconds / 1e3);
}

void bench_live(void)
{
	char command[128];

	puts("\n| live, 200x50 | first frame, ms | updates a second | % of a core | resident MiB | kB/s |\n|---|--:|--:|--:|--:|--:|");
	for (size_t i = 0; i < SCENE_COUNT; i++) {
		snprintf(command, sizeof command, "exec motes %s --autopilot --seed 1", scenes[i]);
		live_row(scenes[i], command);
	}
	live_row("cmatrix", "exec cmatrix");
}

static struct usage run_headless(const char *scene, const char *options)
{
	char command[256];

	snprintf(command, sizeof command, "exec motes %s --autopilot %s >/dev/null", scene,
	         options);
	return watch(command, INFINITY);
}

void bench_headless(void)
{
	static const char *const outputs[] = {
		"--snapshot 1-1200", "--snapshot 1-1200 --format ansi",
		"--snapshot 1-1200 --format json", "--export - -d 20"};
	char options[128];

	puts("\n| headless | × real time, 80x24 | text, µs | ansi, µs | json, µs | cast, µs |\n|---|--:|--:|--:|--:|--:|");
	for (size_t i = 0; i < SCENE_COUNT; i++) {
		printf("| %s | %.0f |", scenes[i],
		       3600 / run_headless(scenes[i], "--snapshot 216000").seconds);
		for (size_t n = 0; n < COUNT_OF(outputs); n++) {
			snprintf(options, sizeof options, "--size 200x50 %s", outputs[n]);
			printf(" %.0f |", run_headless(scenes[i], options).seconds * 1e6 / 1200);
		}
		puts("");
	}
	printf("\nResident MiB at 200x50, all scenes in turn: %.1f after 20,000 ticks, ",
	       run_headless("", "-s --size 200x50 --snapshot 0-20000/10").mebibytes);
	printf("%.1f after 1,000,000.\n",
	       run_headless("", "-s --size 200x50 --snapshot 0-1000000/10").mebibytes);
}
