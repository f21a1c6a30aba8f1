/* What the far end of a link sees: how many whole pictures, how old, and how soon the prompt. */
#include <arpa/inet.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/wait.h"
#include "bench.h"
#include "effects/list.h"
#include "judge.h"
#include "support/emulator.h"
#include "support/fixture.h"
#include "support/pty.h"
#include "support/wire.h"

#define PROMPT "the-prompt"
#define SETTLING_TIME 1.5 /* for the first picture */
#define SAMPLE_INTERVAL 0.05
#define PICTURE_GAP 0.006 /* of silence, between two */
/* A burst that takes this long on the link may be only a part of a picture. */
#define IN_BANDS 0.29
#define FAST_WIRE ((struct wire){.rate = 10e6 / 8, .delay = 0.1})
#define MIDDLING_WIRE ((struct wire){.rate = 128000, .delay = 0.05})
#define SLOW_WIRE ((struct wire){.rate = 16000, .delay = 0.05})

enum { COLS = 120, ROWS = 40, LINK_BUFFER = 2 * MEBIBYTE, MAX_SAMPLES = 1000 };

struct trial {
	const char *name;
	const char *scene;  /* NULL for cmatrix */
	const char *prefix; /* of the command: variables, or ssh */
	struct wire wire;
	double seconds;      /* until q */
	double slows_to;     /* a rate, from SETTLING_TIME; 0 for none */
	bool is_indirect;    /* so that the age of a picture is not known */
	double stall;        /* seconds, from SETTLING_TIME */
	const char *text;    /* NULL for the built-in page */
	const char *options; /* more for motes, or NULL */
	bool mute;
	bool idles; /* over a full screen, which the key brings back */
};

struct run {
	const struct trial *trial;
	struct pty pty;
	struct wire down, up;
	struct emulator *emulator;
	struct grid *truth; /* the frame of every tick */
	int ticks;
	double newest_sent_at, whole_sent_at, last_read_at;
	double burst_bytes;
	double error; /* summed over the samples */
	bool cursor_is_back;
	double ages[MAX_SAMPLES];
	size_t age_count, backlog;
	double bytes;
	int pictures;
};

static void foresee(struct run *run)
{
	struct fixture *fixture =
		fixture_open(run->trial->text, "%s --autopilot --size %dx%d %s", run->trial->scene,
	                     COLS, ROWS, run->trial->options != NULL ? run->trial->options : "");

	run->ticks = (int)(run->trial->seconds + 1) * TICKS_PER_SECOND;
	run->truth = xcalloc((size_t)run->ticks, sizeof *run->truth);
	for (int tick = 0; tick < run->ticks; tick++) {
		grid_copy(&run->truth[tick], fixture_frame(fixture));
		fixture_run(fixture, 1);
	}
	fixture_close(fixture);
}

/*
 * The mean over the cells but for the hint's row. It counts what is late, as well as what is left
 * out.
 */
static double error_beside(const struct run *run, const struct grid *truth)
{
	struct grid screen = {0};
	struct clusters clusters = {0};
	double sum = 0;

	emulator_read(run->emulator, &screen, &clusters);
	for (int cell = 0; cell < COLS * (ROWS - 1); cell++)
		sum += judge_cells(screen.cells[cell], truth->cells[cell]);
	grid_free(&screen);
	clusters_free(&clusters);
	return sum / (COLS * (ROWS - 1));
}

static bool is_moving(const struct run *run, int tick)
{
	return run->truth == NULL || memcmp(run->truth[tick].cells, run->truth[tick - 1].cells,
	                                    sizeof(struct cell) * COLS * ROWS) != 0;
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

	ssize_t count = watched.revents != 0 ? load_wire(&run->down, run->pty.master) : 0;

	if (count > 0) {
		if (now - run->last_read_at > PICTURE_GAP) {
			run->pictures += run->burst_bytes < IN_BANDS * run->down.rate;
			run->burst_bytes = 0;
		}
		run->burst_bytes += (double)count;
		run->last_read_at = now;
	}
	run->backlog =
		wire_backlog(&run->down) > run->backlog ? wire_backlog(&run->down) : run->backlog;
	double sent_at = wire_receive(&run->down, &arrived, now);

	if (sent_at > run->newest_sent_at + PICTURE_GAP)
		run->whole_sent_at = run->newest_sent_at;
	run->newest_sent_at = greater(run->newest_sent_at, sent_at);
	if (wire_backlog(&run->down) == 0 ||
	    run->down.packets[run->down.first].sent_at > run->newest_sent_at + PICTURE_GAP)
		run->whole_sent_at = run->newest_sent_at;
	run->bytes += (double)arrived.length;
	run->cursor_is_back = run->cursor_is_back || strstr(buffer_text(&arrived), "?25h") != NULL;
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
	/* The effects may leave the prompt on show, but not the cursor. */
	while (run->trial->idles && !run->cursor_is_back)
		pump(run, INFINITY);
	while (strstr(emulator_text(run->emulator, &text), PROMPT) == NULL &&
	       clock_now() - start < 120)
		pump_until(run, clock_now() + 0.01);
	buffer_free(&text);
	return clock_now() - start;
}

static void start_command(struct run *run)
{
	const struct trial *trial = run->trial;
	char program[512] = "cmatrix";
	char command[4096];

	if (trial->scene != NULL && !trial->idles) {
		foresee(run);
		snprintf(program, sizeof program, "motes %s --autopilot --seed 1 %s %s",
		         trial->scene, trial->options != NULL ? trial->options : "",
		         trial->text != NULL ? scratch_file("page", trial->text) : "");
	}
	if (trial->idles)
		snprintf(
			program, sizeof program,
			"motes --idle 1 %s -- sh -c \"seq -f %%0110g 40; tput smcup; seq -f %%0110g 38; echo " PROMPT
			"; cat\"",
			trial->scene);
	snprintf(command, sizeof command,
	         "%s 'export PATH=\"%s\" LANG=C.UTF-8 XDG_CONFIG_HOME=/nonexistent; "
	         "%s; echo " PROMPT "; read -r line'",
	         trial->prefix, getenv("PATH"), program);
	pty_start(&run->pty, COLS, ROWS, command);
	while (run->bytes < 100)
		pump(run, INFINITY);
}

/* Returns the pictures a second. They are counted against the time in which the scene moves. */
static double watch(struct run *run, double start)
{
	const struct trial *trial = run->trial;
	double span = start + trial->seconds - clock_now();
	double moving = 0;

	for (int tick = (int)((trial->seconds - span) * TICKS_PER_SECOND);
	     tick < trial->seconds * TICKS_PER_SECOND; tick++)
		moving += is_moving(run, tick) / (double)TICKS_PER_SECOND;
	run->bytes = run->pictures = 0;
	while (clock_now() < start + trial->seconds && run->age_count < MAX_SAMPLES) {
		pump_until(run, clock_now() + SAMPLE_INTERVAL);
		int tick = (int)((clock_now() - start) * TICKS_PER_SECOND);

		if (!is_moving(run, tick))
			continue;
		run->ages[run->age_count++] = clock_now() - run->whole_sent_at;
		if (run->truth != NULL)
			run->error += error_beside(run, &run->truth[tick]);
	}
	printf("| %s | %s | %.1f |", trial->name, trial->scene != NULL ? trial->scene : "cmatrix",
	       run->pictures / moving);
	if (trial->is_indirect)
		printf(" |");
	else
		printf(" %.2f |", percentile(run->ages, run->age_count, 0.95));
	printf(" %.1f | %.1f | %.1f |", run->error / (double)run->age_count,
	       run->bytes / span / 1e3, (double)run->backlog / 1e3);
	return run->pictures / moving;
}

struct result {
	double pictures, error, prompt;
};

static struct result try_link(const struct trial *trial)
{
	struct run run = {.trial = trial,
	                  .down = trial->wire,
	                  .up = trial->wire,
	                  .emulator = emulator_open(COLS, ROWS)};

	start_command(&run);
	double start = clock_now() - trial->wire.delay;

	pump_until(&run, start + SETTLING_TIME);
	run.backlog = 0;
	if (trial->stall > 0)
		wire_stall(&run.down, clock_now() + trial->stall);
	if (trial->slows_to > 0)
		run.down.rate = trial->slows_to;
	if (trial->stall + trial->slows_to > 0)
		pump_until(&run, clock_now() + trial->stall + 5);
	struct result result = {.pictures = watch(&run, start)};

	result.error = run.error / (double)run.age_count;
	result.prompt = time_to_prompt(&run);
	printf(" %.2f |\n", result.prompt);
	wire_send(&run.up, "\n", 1, clock_now());
	pump_until(&run, clock_now() + 0.3);

	pty_close(&run.pty);
	wire_free(&run.down);
	wire_free(&run.up);
	emulator_close(run.emulator);
	for (int tick = 0; tick < run.ticks; tick++)
		grid_free(&run.truth[tick]);
	free(run.truth);
	return result;
}

static void print_heading(void)
{
	puts("\n| link, 120x40 | program | whole pictures a second | age, s (95%) | error | kB/s | most queued, kB | prompt after q, s |");
	puts("|---|---|--:|--:|--:|--:|--:|--:|");
}

static const char remote[] = "SSH_CONNECTION=x sh -c";

/* Every effect, over the built-in page and over a log. */
static void try_all(struct trial trial)
{
	for (int page = 0; page < 2; page++) {
		struct result sum = {0};
		struct result worst = {.pictures = INFINITY};

		printf("\n%s:\n", page == 0 ? "Over the built-in page" : "Over a log");
		print_heading();
		trial.text = page == 0 ? NULL : sample_text();
		for (size_t i = 0; i < EFFECT_COUNT; i++) {
			trial.scene = effects[i]->name;
			struct result result = try_link(&trial);

			sum.pictures += log(result.pictures) / EFFECT_COUNT;
			sum.error += result.error / EFFECT_COUNT;
			worst.pictures = lesser(worst.pictures, result.pictures);
			worst.prompt = greater(worst.prompt, result.prompt);
		}
		printf("| | geometric mean (least); mean; most | **%.1f** (%.1f) | | **%.1f** | | | %.2f |\n",
		       exp(sum.pictures), worst.pictures, sum.error, worst.prompt);
	}
}

void bench_link(void)
{
	try_all((struct trial){"16 kB/s, 100 ms", NULL, remote, SLOW_WIRE, .seconds = 12});
	print_heading();
	try_link(&(struct trial){"16 kB/s, 100 ms", NULL, remote, SLOW_WIRE, .seconds = 5});
}

void bench_exact_link(void)
{
	try_all((struct trial){"16 kB/s, 100 ms, --exact", NULL, remote, SLOW_WIRE, .seconds = 12,
	                       .options = "--exact"});
}

void bench_middling_link(void)
{
	try_all((struct trial){"128 kB/s, 100 ms", NULL, remote, MIDDLING_WIRE, .seconds = 12});
}

void bench_tmux(void)
{
	char tmux[1024];

	snprintf(tmux, sizeof tmux, "SSH_CONNECTION=x %s", private_tmux());
	try_all((struct trial){"tmux, 16 kB/s, 100 ms", NULL, tmux, SLOW_WIRE, .seconds = 12});
}

void bench_other_links(void)
{
	print_heading();
	try_link(&(struct trial){"10 Mbit/s, 200 ms, -s in 24 bits", "water", remote, FAST_WIRE,
	                         .seconds = 8, .options = "-s --color 24bit"});
	for (size_t i = 0; i < SCENE_COUNT; i++)
		try_link(&(struct trial){"10 Mbit/s, 200 ms", scenes[i], remote, FAST_WIRE,
		                         .seconds = 8});
	try_link(&(struct trial){"16 kB/s, not known to be remote", "balls", "sh -c", SLOW_WIRE,
	                         .seconds = 8});
	try_link(&(struct trial){"16 kB/s, after a stall of 10 s", "balls", remote, SLOW_WIRE,
	                         .seconds = 20, .stall = 10});
	try_link(&(struct trial){"16 kB/s, never answering", "balls", remote, SLOW_WIRE,
	                         .seconds = 8, .mute = true});
	try_link(&(struct trial){"16 kB/s, --idle", "blackhole", remote, SLOW_WIRE, .seconds = 8,
	                         .idles = true});
	try_link(&(struct trial){"128 kB/s, slowing to 16", "balls", remote, MIDDLING_WIRE,
	                         .seconds = 12, .slows_to = 16000});
}

void bench_multiplexers(void)
{
	char tmux[1024];
	char screen[1024];

	snprintf(tmux, sizeof tmux, "SSH_CONNECTION=x %s", private_tmux());
	snprintf(screen, sizeof screen, "SSH_CONNECTION=x %s", private_screen());
	print_heading();
	for (int i = 0; i < 6; i++) {
		const char *scene = i % 3 == 2 ? "rain" : "balls";
		char name[64];

		snprintf(name, sizeof name, "%s, %s", i < 3 ? "tmux" : "screen",
		         i % 3 == 0 ? "10 Mbit/s, 200 ms" : "16 kB/s, 100 ms");
		try_link(&(struct trial){name, scene, i < 3 ? tmux : screen,
		                         i % 3 == 0 ? FAST_WIRE : SLOW_WIRE, .seconds = 14});
	}
}

void bench_ssh(const char *ssh)
{
	print_heading();
	try_link(&(struct trial){"sshd, 16 kB/s, 100 ms",
	                         "balls",
	                         ssh,
	                         {.rate = 1e12},
	                         .seconds = 24,
	                         .is_indirect = true});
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
