/* How old the picture is at the far end of a slow link, and how soon the prompt comes back. */
#include <arpa/inet.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "bench.h"
#include "support/emulator.h"
#include "support/fixture.h"
#include "support/pty.h"
#include "support/wire.h"
#include "term/wait.h"

#define PROMPT "the-prompt"
#define SETTLING_TIME 1.5 /* for the first picture */
#define HINT_GONE 4.0     /* until then the last row is no part of the frame */
#define SAMPLE_INTERVAL 0.05
#define SLOW_WIRE ((struct wire){.rate = 16000, .delay = 0.05})

enum { COLS = 120, ROWS = 40, LINK_BUFFER = 2 * MEBIBYTE, MAX_SAMPLES = 1000 };

struct trial {
	const char *name;
	const char *scene;  /* NULL for cmatrix */
	const char *prefix; /* of the command: variables, or ssh */
	struct wire wire;
	double seconds; /* until q */
	double stall;   /* seconds, from SETTLING_TIME */
	bool mute;
};

struct run {
	const struct trial *trial;
	struct pty pty;
	struct wire down, up;
	struct emulator *emulator;
	struct grid *truth; /* the frame of every tick */
	int ticks;
	const char *start_file;
	double newest_sent_at, last_read_at;
	double ages[MAX_SAMPLES];
	size_t age_count, backlog;
	double bytes;
	int bursts;
};

static void foresee(struct run *run)
{
	struct fixture *fixture =
		fixture_open(NULL, "%s --autopilot --size %dx%d", run->trial->scene, COLS, ROWS);

	run->ticks = (int)(run->trial->seconds + 1) * TICKS_PER_SECOND;
	run->truth = xcalloc((size_t)run->ticks, sizeof *run->truth);
	for (int tick = 0; tick < run->ticks; tick++) {
		grid_copy(&run->truth[tick], fixture_frame(fixture));
		fixture_run(fixture, 1);
	}
	fixture_close(fixture);
}

/* The command notes the time just before it starts motes, so ages err on the high side. */
static double seconds_since_start(const struct run *run)
{
	char line[64] = "";
	FILE *file = fopen(run->start_file, "r");
	struct timespec now;

	if (file == NULL || fgets(line, sizeof line, file) == NULL)
		error_fatal("the command did not start");
	fclose(file);
	clock_gettime(CLOCK_REALTIME, &now);
	return (double)now.tv_sec + (double)now.tv_nsec * 1e-9 - strtod(line, NULL);
}

/* How long the stalest cell on the screen has been wrong. */
static double picture_age(const struct run *run)
{
	double now = seconds_since_start(run);
	int current = min_int((int)(now * TICKS_PER_SECOND), run->ticks - 1);
	int oldest = current;
	struct grid screen = {0};
	struct clusters clusters = {0};

	emulator_read(run->emulator, &screen, &clusters);
	for (size_t cell = 0; cell < grid_area(&screen) - (now < HINT_GONE ? COLS : 0); cell++) {
		int tick = current;

		while (tick >= 0 && !cell_equal(run->truth[tick].cells[cell], screen.cells[cell]))
			tick--;
		oldest = min_int(oldest, tick);
	}
	grid_free(&screen);
	clusters_free(&clusters);
	return greater(now - (oldest + 1.0) / TICKS_PER_SECOND, 0);
}

/* Puts what can be read on a wire. Returns how much, or -1 at the end. */
static ssize_t load_wire(struct wire *wire, int fd)
{
	char bytes[65536];
	ssize_t count = read(fd, bytes, sizeof bytes);

	if (count <= 0)
		return -1;
	wire_send(wire, bytes, (size_t)count, clock_now());
	return count;
}

static void unload_wire(struct wire *wire, int fd)
{
	struct buffer bytes = {0};

	wire_receive(wire, &bytes, clock_now());
	if (bytes.length > 0 && write(fd, bytes.data, bytes.length) != (ssize_t)bytes.length)
		error_fatal("the link's end takes no more");
	buffer_free(&bytes);
}

static void pump(struct run *run, double until)
{
	struct pollfd watched = {.fd = run->pty.master,
	                         .events = wire_backlog(&run->down) < LINK_BUFFER ? POLLIN : 0};
	struct buffer *replies = &run->emulator->replies;
	struct buffer arrived = {0};

	wait_for(&watched, 1, lesser(until, lesser(wire_next(&run->down), wire_next(&run->up))));
	double now = clock_now();

	if (watched.revents != 0 && load_wire(&run->down, run->pty.master) > 0) {
		run->bursts += now - run->last_read_at > 0.006;
		run->last_read_at = now;
	}
	run->backlog =
		wire_backlog(&run->down) > run->backlog ? wire_backlog(&run->down) : run->backlog;
	run->newest_sent_at = greater(run->newest_sent_at, wire_receive(&run->down, &arrived, now));
	run->bytes += (double)arrived.length;
	emulator_feed(run->emulator, arrived.data, arrived.length);
	if (!run->trial->mute)
		wire_send(&run->up, replies->data, replies->length, now);
	replies->length = 0;
	unload_wire(&run->up, run->pty.master);
	buffer_free(&arrived);
}

static void pump_until(struct run *run, double until)
{
	while (clock_now() < until)
		pump(run, until);
}

static double time_to_prompt(struct run *run)
{
	struct buffer text = {0};
	double start = clock_now();

	wire_send(&run->up, "q", 1, start);
	while (strstr(emulator_text(run->emulator, &text), PROMPT) == NULL &&
	       clock_now() - start < 120)
		pump_until(run, clock_now() + 0.01);
	buffer_free(&text);
	return clock_now() - start;
}

static void start_command(struct run *run)
{
	const struct trial *trial = run->trial;
	char program[64] = "cmatrix";
	char command[4096];

	if (trial->scene != NULL) {
		foresee(run);
		snprintf(program, sizeof program, "motes %s --autopilot --seed 1", trial->scene);
	}
	run->start_file = scratch_file("start", "");
	snprintf(command, sizeof command,
	         "%s 'export PATH=\"%s\" LANG=C.UTF-8 XDG_CONFIG_HOME=/nonexistent; "
	         "date +%%s.%%N >%s; %s; echo " PROMPT "; sleep 200'",
	         trial->prefix, getenv("PATH"), run->start_file, program);
	pty_start(&run->pty, COLS, ROWS, command);
	while (run->bytes < 100)
		pump(run, INFINITY);
}

static void try_link(const struct trial *trial)
{
	struct run run = {.trial = trial,
	                  .down = trial->wire,
	                  .up = trial->wire,
	                  .emulator = emulator_open(COLS, ROWS)};

	start_command(&run);
	double start = clock_now();

	pump_until(&run, start + SETTLING_TIME);
	run.backlog = 0;
	if (trial->stall > 0) {
		wire_stall(&run.down, clock_now() + trial->stall);
		pump_until(&run, clock_now() + trial->stall + 2);
	}
	double span = start + trial->seconds - clock_now();

	run.bytes = run.bursts = 0;
	while (clock_now() < start + trial->seconds && run.age_count < MAX_SAMPLES) {
		pump_until(&run, clock_now() + SAMPLE_INTERVAL);
		run.ages[run.age_count++] =
			trial->scene != NULL ? picture_age(&run) : clock_now() - run.newest_sent_at;
	}
	printf("| %s | %s | %.2f | %.1f | %.0f | %.1f |", trial->name,
	       trial->scene != NULL ? trial->scene : "cmatrix",
	       percentile(run.ages, run.age_count, 0.95), run.bytes / span / 1e3, run.bursts / span,
	       (double)run.backlog / 1e3);
	printf(" %.2f |\n", time_to_prompt(&run));

	pty_close(&run.pty);
	wire_free(&run.down);
	wire_free(&run.up);
	emulator_close(run.emulator);
	for (int tick = 0; tick < run.ticks; tick++)
		grid_free(&run.truth[tick]);
	free(run.truth);
}

static void print_heading(void)
{
	puts("\n| link, 120x40 | program | age, s (95%) | kB/s | updates a second | most queued, kB | prompt after q, s |");
	puts("|---|---|--:|--:|--:|--:|--:|");
}

void bench_link(void)
{
	static const char local[] = "sh -c";
	static const char remote[] = "SSH_CONNECTION=x sh -c";
	const struct wire fast = {.rate = 10e6 / 8, .delay = 0.1};

	print_heading();
	for (size_t i = 0; i < SCENE_COUNT; i++)
		try_link(&(struct trial){"16 kB/s, 100 ms", default_scenes[i], remote, SLOW_WIRE,
		                         .seconds = 24});
	try_link(&(struct trial){"16 kB/s, 100 ms", NULL, remote, SLOW_WIRE, .seconds = 5});
	try_link(&(struct trial){"the same, not known to be remote", "fox", local, SLOW_WIRE,
	                         .seconds = 14});
	try_link(&(struct trial){"the same, after a stall of 10 s", "balls", remote, SLOW_WIRE,
	                         .seconds = 22, .stall = 10});
	try_link(&(struct trial){"the same, never answering", "balls", remote, SLOW_WIRE,
	                         .seconds = 14, .mute = true});
	try_link(&(struct trial){"10 Mbit/s, 200 ms", "balls", remote, fast, .seconds = 14});
	try_link(&(struct trial){"10 Mbit/s, 200 ms", "rain", remote, fast, .seconds = 14});
}

void bench_ssh(const char *ssh)
{
	print_heading();
	try_link(&(struct trial){
		"sshd, 16 kB/s, 100 ms", "balls", ssh, {.rate = 1e12}, .seconds = 24});
}

void bench_relay(int port)
{
	struct sockaddr_in address = {.sin_family = AF_INET,
	                              .sin_port = htons((uint16_t)port),
	                              .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
	int server = socket(AF_INET, SOCK_STREAM, 0);
	struct wire down = SLOW_WIRE;
	struct wire up = SLOW_WIRE;

	if (connect(server, (struct sockaddr *)&address, sizeof address) != 0)
		error_fatal("cannot reach sshd");
	for (bool open = true; open;) {
		struct pollfd watched[] = {
			{.fd = server, .events = wire_backlog(&down) < LINK_BUFFER ? POLLIN : 0},
			{.fd = STDIN_FILENO, .events = POLLIN}};

		wait_for(watched, COUNT_OF(watched), lesser(wire_next(&down), wire_next(&up)));
		open = (watched[0].revents == 0 || load_wire(&down, server) > 0) &&
		       (watched[1].revents == 0 || load_wire(&up, STDIN_FILENO) > 0);
		unload_wire(&down, STDOUT_FILENO);
		unload_wire(&up, server);
	}
	wire_free(&down);
	wire_free(&up);
}
