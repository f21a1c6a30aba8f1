/* Usage: bench [PART]...   with motes on PATH. No part means all that need no server. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/buffer.h"
#include "base/maths.h"
#include "base/random.h"
#include "bench.h"
#include "support/fixture.h"

const char *const scenes[ALL_SCENES] = {"blackhole", "balls", "fox",       "snow+frost",
                                        "rain",      "sand",  "fire",      "water",
                                        "cloth",     "flock", "fireworks", "matrix"};

static const struct {
	const char *name;
	void (*run)(void);
} parts[] = {{"chafa", bench_chafa},
             {"greedy", bench_greedy},
             {"frames", bench_frames},
             {"scaling", bench_scaling},
             {"options", bench_options},
             {"matter", bench_matter},
             {"headless", bench_headless},
             {"layout", bench_layout},
             {"live", bench_live},
             {"cpu", bench_cpu},
             {"wrapper", bench_wrapper},
             {"link", bench_link},
             {"exact-link", bench_exact_link},
             {"middling-link", bench_middling_link},
             {"tmux", bench_tmux},
             {"links", bench_other_links},
             {"multiplexers", bench_multiplexers}};

double cpu_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
	return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int compare_samples(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) -
	       (*(const double *)a < *(const double *)b);
}

double percentile(double *samples, size_t count, double part)
{
	qsort(samples, count, sizeof *samples, compare_samples);
	return count > 0 ? samples[(size_t)(part * (double)(count - 1))] : NAN;
}

const char *sample_text(void)
{
	static struct buffer text;
	struct random random = {1};

	for (int line = text.length > 0 ? 100 : 0; line < 100; line++) {
		buffer_printf(&text, "\033[33m%07zx\033[m", random_below(&random, 1 << 28));
		if (line % 5 == 0)
			buffer_add_text(&text, " (\033[1;32mtopic\033[m)");
		for (size_t words = 4 + random_below(&random, 24); words > 0; words--) {
			buffer_add_text(&text, " ");
			for (size_t letters = 2 + random_below(&random, 7); letters > 0; letters--)
				buffer_printf(&text, "%c", 'a' + (int)random_below(&random, 26));
		}
		buffer_add_text(&text, "\n");
	}
	return buffer_text(&text);
}

const char *private_tmux(void)
{
	static char command[512];

	snprintf(command, sizeof command, "tmux -u -S %s.socket -f %s new",
	         scratch_file("tmux", ""),
	         scratch_file("tmux.conf",
	                      "set -g status off\nset -g default-terminal tmux-256color\n"));
	return command;
}

const char *private_screen(void)
{
	static char command[512];

	snprintf(command, sizeof command, "env SCREENDIR=$(dirname %s) screen -U -c %s sh -c",
	         scratch_file("screen", ""),
	         scratch_file("screenrc", "startup_message off\nterm screen-256color\n"));
	return command;
}

int main(int argc, char **argv)
{
	int found = 0;

	setvbuf(stdout, NULL, _IOLBF, 0);
	if (argc == 3 && strcmp(argv[1], "relay") == 0) {
		bench_relay((int)strtol(argv[2], NULL, 10));
		return 0;
	}
	if (argc == 3 && strcmp(argv[1], "ssh") == 0) {
		bench_ssh(argv[2]);
		return 0;
	}
	for (size_t i = 0; i < COUNT_OF(parts); i++) {
		bool wanted = argc == 1;

		for (int word = 1; word < argc; word++)
			wanted = wanted || strcmp(argv[word], parts[i].name) == 0;
		if (wanted)
			parts[i].run();
		found += wanted;
	}
	if (found < argc - 1) {
		fputs("bench: the parts are", stderr);
		for (size_t i = 0; i < COUNT_OF(parts); i++)
			fprintf(stderr, " %s", parts[i].name);
		fputs("\n", stderr);
		return 2;
	}
	return 0;
}
