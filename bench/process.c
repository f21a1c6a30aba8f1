/* The real program: start-up, processor time and memory, live and headless. */
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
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
double process_figure(long pid, const char *name)
{
	char line[128];
	double figure = 0;

	snprintf(line, sizeof line, "/proc/%ld/status", pid);
	FILE *status = fopen(line, "r");

	while (status != NULL && fgets(line, sizeof line, status) != NULL)
		if (strncmp(line, name, strlen(name)) == 0)
			figure = strtod(line + strlen(name), NULL);
	if (status != NULL)
		fclose(status);
	return figure;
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
			usage.mebibytes =
				greater(usage.mebibytes, process_figure(pty.pid, "VmHWM:") / 1024);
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

/* Returns its share of a core. */
static double live_row(const char *name, const char *command)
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
	return usage.cpu_seconds / usage.seconds;
}

static void print_live_heading(const char *what)
{
	printf("\n| %s, 200x50 | first frame, ms | updates a second | %% of a core | resident MiB | kB/s |\n"
	       "|---|--:|--:|--:|--:|--:|\n",
	       what);
}

/* cmatrix runs before and after, as the machine's speed drifts. */
static void beside_cmatrix(size_t count, const char *options, const char *page)
{
	char command[512];
	double logs = 0;

	print_live_heading(options);
	double cmatrix = live_row("cmatrix", "exec cmatrix");

	for (size_t i = 0; i < count; i++) {
		snprintf(command, sizeof command, "exec motes %s --seed 1 %s %s", scenes[i],
		         options, page);
		logs += log(live_row(scenes[i], command));
	}
	cmatrix = (cmatrix + live_row("cmatrix", "exec cmatrix")) / 2;
	printf("| geometric mean ÷ cmatrix | | | **%.2f** | | |\n",
	       exp(logs / (double)count) / cmatrix);
}

void bench_cpu(void)
{
	beside_cmatrix(SCENE_COUNT, "--autopilot --exact --fps 25",
	               scratch_file("page", sample_text()));
	beside_cmatrix(ALL_SCENES, "-s", "");
	beside_cmatrix(ALL_SCENES, "-s --color 24bit --glyphs mosaic", "");
	print_live_heading("every scene in turn");
	live_row("-s --cycle 0.7 --color 24bit",
	         "exec motes -s --seed 1 --cycle 0.7 --color 24bit");
}

void bench_live(void)
{
	char command[256];

	print_live_heading("live");
	for (size_t i = 0; i < SCENE_COUNT; i++) {
		snprintf(command, sizeof command, "exec motes %s --autopilot --seed 1", scenes[i]);
		live_row(scenes[i], command);
	}
	live_row("cmatrix", "exec cmatrix");
	snprintf(command, sizeof command, "exec motes fire --inline -d 20 %s",
	         scratch_file("banner", strstr(sample_text() + strlen(sample_text()) - 800, "\n")));
	live_row("fire --inline", command);
}

static struct usage run_headless(const char *scene, const char *options)
{
	char command[512];

	snprintf(command, sizeof command, "exec motes %s --autopilot %s >/dev/null", scene,
	         options);
	return watch(command, INFINITY);
}

static void time_gifs(void)
{
	char options[256];
	struct stat gif;

	puts("\n| GIF of 10 s, 80x24 | seconds | kB | resident MiB | the same for 60 s |\n|---|--:|--:|--:|--:|");
	for (size_t i = 0; i < ALL_SCENES; i++) {
		const char *path = scratch_file("bench.gif", "");

		snprintf(options, sizeof options, "--export %s -d 60 2>&1", path);
		double longer = run_headless(scenes[i], options).mebibytes;

		snprintf(options, sizeof options, "--export %s", path);
		struct usage usage = run_headless(scenes[i], options);

		printf("| %s | %.2f | %.0f | %.0f | %.0f |\n", scenes[i], usage.seconds,
		       stat(path, &gif) == 0 ? (double)gif.st_size / 1e3 : NAN, usage.mebibytes,
		       longer);
	}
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
		       600 / run_headless(scenes[i], "--snapshot 36000").seconds);
		for (size_t n = 0; n < COUNT_OF(outputs); n++) {
			snprintf(options, sizeof options, "--size 200x50 %s", outputs[n]);
			printf(" %.0f |", run_headless(scenes[i], options).seconds * 1e6 / 1200);
		}
		puts("");
	}
	time_gifs();
	printf("\nResident MiB at 200x50, all scenes in turn: %.1f after 20,000 ticks, ",
	       run_headless("", "-s --size 200x50 --snapshot 0-20000/10").mebibytes);
	printf("%.1f after 200,000.\n",
	       run_headless("", "-s --size 200x50 --snapshot 0-200000/10").mebibytes);
}
