/* The time to lay out a text, and ten times as much of it: usual kinds, and the costliest a byte.
 */
#include <stdio.h>

#include "base/clock.h"
#include "bench.h"
#include "console/console.h"
#include "support/fixture.h"

enum { FEW_BYTES = 20000, ROUNDS = 3 };

static double seconds_for(const char *start, const char *piece, size_t length, int cols, int rows)
{
	struct buffer text = {0};
	double best = INFINITY;

	buffer_add_text(&text, start);
	while (text.length < length)
		buffer_add_text(&text, piece);
	for (int round = 0; round < ROUNDS; round++) {
		struct clusters clusters = {0};
		struct console *console = console_open(cols, rows, ENDS_IN_LF, &clusters);
		double began = clock_now();

		console_feed(console, text.data, length);
		best = lesser(best, clock_now() - began);
		console_close(console);
		clusters_free(&clusters);
	}
	buffer_free(&text);
	return best;
}

static void measure(const char *name, const char *start, const char *piece)
{
	static const struct {
		int cols, rows;
	} sizes[] = {{80, 24}, {1000, 500}};

	printf("| %s |", name);
	for (size_t i = 0; i < COUNT_OF(sizes); i++) {
		double few = seconds_for(start, piece, FEW_BYTES, sizes[i].cols, sizes[i].rows);
		double many =
			seconds_for(start, piece, 10 * FEW_BYTES, sizes[i].cols, sizes[i].rows);

		printf(" %.3f | %.1f |", many * 1e6 / (10 * FEW_BYTES), many / few);
	}
	puts("");
}

void bench_layout(void)
{
	puts("\n| text | 80x24: s a MB | ten times as much | 1000x500: s a MB | ten times as much |\n|---|--:|--:|--:|--:|");
	measure("a coloured log", "", sample_text());
	measure("REP", "x", "\033[9999b");
	measure("coloured clears", "", "\033[41m\033[2J\033[42m\033[2J");
	measure("inserts and deletes", "text\r", "\033[@\033[P\033[L\033[M");
	measure("filled rectangles", "", "\033[65$x");
	measure("a full screen scrolled between side margins",
	        "\033[65$x\033[?69h\033[2;900s\033[500;3H", "x\n");
}
