/*
 * Usage: chatter SEED STOPS [margins]
 * Writes a seeded stream to its terminal. At stop N it makes the file at.N, and waits for go.N.
 * Without margins, some stops fall in the middle of a sequence.
 */
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/traffic.h"
#include "term/tty.h"

static void stop_at(long number)
{
	char name[32];

	snprintf(name, sizeof name, "at.%ld", number);
	fclose(fopen(name, "w"));
	snprintf(name, sizeof name, "go.%ld", number);
	while (access(name, F_OK) != 0)
		poll(NULL, 0, 10);
}

int main(int argc, char **argv)
{
	struct random random = {argc > 2 ? strtoull(argv[1], NULL, 10) : 0};
	long stops = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
	bool has_margins = argc > 3;
	struct buffer bytes = {0};
	struct termios raw;

	tcgetattr(STDOUT_FILENO, &raw);
	cfmakeraw(&raw);
	tcsetattr(STDOUT_FILENO, TCSANOW, &raw);
	for (long stop = 1; stop <= stops; stop++) {
		for (size_t left = 5 + random_below(&random, 40); left > 0; left--)
			traffic_add(&bytes, &random,
			            TRAFFIC_ODD | (has_margins ? TRAFFIC_MARGINS : 0));
		size_t count = bytes.length;

		if (!has_margins && random_below(&random, 6) == 0)
			count -= random_below(&random, 5);
		tty_write(STDOUT_FILENO, bytes.data, count);
		buffer_drop_front(&bytes, count);
		stop_at(stop);
	}
	buffer_free(&bytes);
	return 0;
}
