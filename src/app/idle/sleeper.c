#include "app/idle/sleeper.h"

#include <stdio.h>
#include <string.h>

#include "text/layout.h"

/* A program may erase a prompt and draw it again, so the screen is judged once output has paused.
 */
#define SETTLING_TIME 0.03
#define LONGEST_UNSETTLED 0.25

/* A terminal that takes longer to say where its cursor is has stalled, or does not answer at all.
 */
#define FIRST_REPORT_TIME 1.0
#define REPORT_TIME 3.0

static double option_of(const struct sleeper *sleeper, enum general_option option)
{
	return sleeper->host->inputs->settings->values[option].number;
}

void sleeper_init(struct sleeper *sleeper, struct host *host, double now)
{
	const struct caps *caps = &host->caps;
	int cols;
	int rows;

	tty_size(host->terminal, &cols, &rows);
	*sleeper = (struct sleeper){
		.host = host,
		.console = console_open(cols, rows, ENDS_AS_SENT, &host->inputs->text.clusters),
		.has_alternate = strstr(caps->alternate_screen.on, "?1049h") != NULL,
		.quiet_since = now,
		.looks_at = INFINITY};
	sleeper->play_left = option_of(sleeper, OPT_DURATION);
	if (!sleeper->has_alternate)
		console_drop_alternate(sleeper->console);
	activity_update(&sleeper->activity, console_state(sleeper->console));
}

void sleeper_init_after_failure(struct sleeper *sleeper, struct host *host, double now)
{
	struct rescue *rescue = host->rescue;

	*sleeper = (struct sleeper){.host = host, .complaint = host->failure, .looks_at = INFINITY};
	if (rescue->bytes[0] != '\0') {
		buffer_add_text(&sleeper->to_terminal, rescue->bytes);
		gate_begin_sleep(&sleeper->gate, strstr(rescue->bytes, FENCE) != NULL, now);
		gate_end_sleep(&sleeper->gate);
		rescue->bytes[0] = '\0';
	}
	sleeper_complain(sleeper, now);
}

void sleeper_free(struct sleeper *sleeper)
{
	console_close(sleeper->console);
	activity_free(&sleeper->activity);
	gate_free(&sleeper->gate);
	buffer_free(&sleeper->to_terminal);
	buffer_free(&sleeper->held);
}

static void note_activity(struct sleeper *sleeper, double now)
{
	sleeper->quiet_since = now;
	sleeper_wake(sleeper, now);
}

/* Returns whether the output asks something of the terminal, or calls for the user. */
static bool feed_console(struct sleeper *sleeper, const char *output, size_t length, double now)
{
	const struct console_state *screen = console_state(sleeper->console);
	uint64_t queries = screen->queries;
	uint64_t alerts = screen->alerts;

	if (length == 0)
		return false;
	console_feed(sleeper->console, output, length);
	if (sleeper->looks_at == INFINITY)
		sleeper->looks_by = now + LONGEST_UNSETTLED;
	sleeper->looks_at = lesser(now + SETTLING_TIME, sleeper->looks_by);
	sleeper->is_refused = false;
	if (screen->queries == queries && screen->alerts == alerts)
		return false;
	sleeper->quiet_since = now;
	return true;
}

static void end_sleep(struct sleeper *sleeper, double now)
{
	loan_add_end(&sleeper->loan, true, &sleeper->to_terminal);
	loan_free(&sleeper->loan);
	guest_end(&sleeper->guest);
	gate_end_sleep(&sleeper->gate);
	sleeper->host->rescue->bytes[0] = '\0';
	sleeper->play_left = sleeper->ends_at - now;
}

void sleeper_wake(struct sleeper *sleeper, double now)
{
	struct buffer *held = &sleeper->held;

	if (sleeper->state == ASLEEP)
		end_sleep(sleeper, now);
	else if (sleeper->state != AWAKE)
		feed_console(sleeper, held->data, held->length, now);
	sleeper->state = AWAKE;
	buffer_add(&sleeper->to_terminal, held->data, held->length);
	held->length = 0;
}

/* While a reply is awaited, the console stays as it was when we asked. */
void sleeper_watch(struct sleeper *sleeper, const char *output, size_t length, double now)
{
	if (sleeper->console == NULL || sleeper->state == ASKING || sleeper->state == PROBING)
		return;
	uint64_t queries = console_state(sleeper->console)->queries;

	if (feed_console(sleeper, output, length, now) || sleeper->held.length >= MOST_HELD)
		sleeper_wake(sleeper, now);
	if (sleeper->state == ASLEEP)
		guest_show(&sleeper->guest, output, length);
	if (console_state(sleeper->console)->queries != queries)
		sleeper->gate.command_has_asked = true;
}

void sleeper_take_input(struct sleeper *sleeper, const char *input, size_t length, double now)
{
	gate_feed(&sleeper->gate, input, length, now);
	sleeper->is_refused = false;
}

static bool awaits_secret(const struct sleeper *sleeper)
{
	return tty_reads_secret(sleeper->host->pty.slave) ||
	       activity_asks_secret(console_state(sleeper->console));
}

static void look_at_screen(struct sleeper *sleeper, double now)
{
	sleeper->looks_at = INFINITY;
	if (activity_update(&sleeper->activity, console_state(sleeper->console)) ||
	    (sleeper->state == ASLEEP && awaits_secret(sleeper)))
		note_activity(sleeper, now);
}

/* The keeper's next relay would send this, were ours to die now. */
static void prepare_rescue(const struct sleeper *sleeper)
{
	struct buffer bytes = {0};

	loan_add_end(&sleeper->loan, false, &bytes);
	snprintf(sleeper->host->rescue->bytes, sizeof sleeper->host->rescue->bytes, "%s",
	         buffer_text(&bytes));
	buffer_free(&bytes);
}

void sleeper_resize(struct sleeper *sleeper, double now)
{
	int cols;
	int rows;

	tty_size(sleeper->host->terminal, &cols, &rows);
	if (sleeper->console == NULL || (cols == console_rows(sleeper->console)->cols &&
	                                 rows == console_rows(sleeper->console)->count))
		return;
	if (sleeper->looks_at != INFINITY)
		look_at_screen(sleeper, now);
	if (sleeper->state != ASLEEP)
		note_activity(sleeper, now);
	console_resize(sleeper->console, cols, rows);
	activity_update(&sleeper->activity, console_state(sleeper->console));
	if (sleeper->state != ASLEEP)
		return;
	loan_resize(&sleeper->loan, cols, rows);
	prepare_rescue(sleeper);
	mouse_rest_reset(&sleeper->gate.mouse, now);
	tty_copy_size(sleeper->host->terminal, sleeper->guest.pty.master);
}

/* A fault would only come again, so it waits for input first. */
static void stop_playing(struct sleeper *sleeper, const struct error *cause, double now)
{
	if (cause->text[0] != '\0')
		error_set(&sleeper->complaint, "the screensaver failed: %s", cause->text);
	sleeper_wake(sleeper, now);
	sleeper->play_left = 0;
}

void sleeper_check_guest(struct sleeper *sleeper, double now)
{
	struct error cause;

	if (sleeper->state == ASLEEP && guest_has_left(&sleeper->guest, &cause))
		stop_playing(sleeper, &cause, now);
}

void sleeper_complain(struct sleeper *sleeper, double now)
{
	struct buffer *queue = &sleeper->to_terminal;
	size_t start = queue->length;
	char text[PRINTABLE_SIZE];

	if (sleeper->complaint.text[0] == '\0')
		return;
	make_printable(text, sleeper->complaint.text);
	sleeper->complaint.text[0] = '\0';
	buffer_printf(queue, "\r\nmotes: %s\r\n", text);
	sleeper_watch(sleeper, queue->data + start, queue->length - start, now);
}

/* With no word from the terminal, GNU screen is taken to lack the alternate screen, as it usually
 * does. */
static struct loan_terms terms_of(const struct sleeper *sleeper, bool knows_cursor)
{
	const struct caps *caps = &sleeper->host->caps;
	bool may_be_screen = caps->is_relayed && caps->multiplexer != MULTIPLEXER_TMUX;

	return (struct loan_terms){caps, sleeper->has_alternate && (knows_cursor || !may_be_screen),
	                           knows_cursor};
}

static void refuse(struct sleeper *sleeper, double now)
{
	note_activity(sleeper, now);
	sleeper->is_refused = sleeper->looks_at == INFINITY;
}

static void fall_asleep(struct sleeper *sleeper, bool knows_cursor, double now)
{
	struct host *host = sleeper->host;
	struct loan_terms terms = terms_of(sleeper, knows_cursor);
	bool shows_copy = knows_cursor && sleeper->shows_copy && !host->inputs->text.named;
	struct error cause;

	if (!loan_is_possible(sleeper->console, terms)) {
		refuse(sleeper, now);
	} else if (!guest_start(
			   &sleeper->guest,
			   (struct guest_setup){host->inputs, shows_copy ? sleeper->console : NULL,
	                                        !knows_cursor, host->terminal, host->pty.master},
			   &cause)) {
		stop_playing(sleeper, &cause, now);
	} else {
		loan_begin(&sleeper->loan, sleeper->console, terms, &sleeper->to_terminal);
		prepare_rescue(sleeper);
		gate_begin_sleep(&sleeper->gate, knows_cursor, now);
		sleeper->state = ASLEEP;
		sleeper->ends_at = now + sleeper->play_left;
		if (sleeper->held.length > 0)
			sleeper_watch(sleeper, sleeper->held.data, sleeper->held.length, now);
	}
}

static void await_report(struct sleeper *sleeper, double now)
{
	gate_expect_report(&sleeper->gate);
	sleeper->ends_at = now + (sleeper->terminal_answers ? REPORT_TIME : FIRST_REPORT_TIME);
}

static void try_to_sleep(struct sleeper *sleeper, double now)
{
	const struct host *host = sleeper->host;
	bool is_owed = gate_is_owed(&sleeper->gate);

	if (awaits_secret(sleeper) || tty_in_background(host->terminal) ||
	    (is_owed && sleeper->terminal_answers) ||
	    !loan_is_possible(sleeper->console, terms_of(sleeper, true))) {
		refuse(sleeper, now);
	} else if (is_owed || host->inputs->settings->values[OPT_PASSIVE].on) {
		fall_asleep(sleeper, false, now);
	} else {
		/* A terminal that ignored the margins has another screen than ours. An old one
		 * would print the query. */
		if (console_state(sleeper->console)->needs_vt420 && host->caps.modern)
			buffer_add_text(&sleeper->to_terminal, ASK_SIDE_MARGINS);
		buffer_add_text(&sleeper->to_terminal, ASK_CURSOR);
		sleeper->state = ASKING;
		await_report(sleeper, now);
	}
}

static void take_cursor(struct sleeper *sleeper, struct cursor reported, double now)
{
	struct console *console = sleeper->console;
	const struct console_state *screen = console_state(console);

	if (screen->needs_vt420 && !sleeper->gate.has_side_margins)
		console_doubt(console);
	bool agrees = console_check_cursor(console, reported);

	sleeper->shows_copy =
		agrees && console_fidelity(console) != FIDELITY_DOUBTFUL &&
		layout_extent((struct lines_shown){.screen = screen->rows}, MAX_ROWS).rows > 0;
	activity_update(&sleeper->activity, screen);
	if (sleeper->has_probed || !sleeper->has_alternate || screen->may_be_on_alternate ||
	    !loan_is_possible(console, terms_of(sleeper, true))) {
		fall_asleep(sleeper, true, now);
		return;
	}
	loan_add_probe(console, &sleeper->host->caps, &sleeper->to_terminal);
	sleeper->state = PROBING;
	await_report(sleeper, now);
}

static void take_report(struct sleeper *sleeper, double now)
{
	const struct console_state *screen = console_state(sleeper->console);
	struct cursor at = sleeper->gate.report;

	/* With a wrap due, tmux reports a column past the last. */
	at.col = min_int(at.col, screen->rows->cols - 1);
	sleeper->gate.has_report = false;
	sleeper->terminal_answers = true;
	if (sleeper->state == ASKING) {
		take_cursor(sleeper, at, now);
	} else if (sleeper->state == PROBING) {
		sleeper->has_probed = true;
		sleeper->has_alternate = at.col == screen->cursor.col;
		if (!sleeper->has_alternate)
			console_drop_alternate(sleeper->console);
		fall_asleep(sleeper, true, now);
	}
}

static void run_out_of_time(struct sleeper *sleeper, double now)
{
	if (sleeper->state == ASLEEP)
		sleeper_wake(sleeper, now);
	else if (sleeper->terminal_answers)
		refuse(sleeper, now);
	else
		fall_asleep(sleeper, false, now);
}

/* When the state changes by itself. */
static double next_change(const struct sleeper *sleeper)
{
	if (sleeper->state != AWAKE)
		return sleeper->ends_at;
	bool is_busy = sleeper->looks_at != INFINITY || sleeper->gate.state != GATE_OPEN ||
	               sleeper->to_terminal.length + sleeper->gate.to_command.length > 0;

	if (sleeper->console == NULL || is_busy || sleeper->is_refused || sleeper->play_left <= 0)
		return INFINITY;
	return sleeper->quiet_since + option_of(sleeper, OPT_IDLE);
}

double sleeper_deadline(const struct sleeper *sleeper)
{
	return lesser(lesser(next_change(sleeper), sleeper->looks_at),
	              gate_deadline(&sleeper->gate));
}

void sleeper_advance(struct sleeper *sleeper, double now)
{
	gate_advance(&sleeper->gate, now);
	if (sleeper->console == NULL)
		return;
	if (sleeper->gate.was_touched) {
		note_activity(sleeper, now);
		sleeper->gate.was_touched = false;
		sleeper->play_left = option_of(sleeper, OPT_DURATION);
	}
	if (sleeper->gate.has_report)
		take_report(sleeper, now);
	if (now >= sleeper->looks_at)
		look_at_screen(sleeper, now);
	if (sleeper->state == AWAKE && !console_state(sleeper->console)->on_alternate &&
	    console_is_between(sleeper->console))
		sleeper_complain(sleeper, now);
	if (now < next_change(sleeper))
		return;
	if (sleeper->state == AWAKE)
		try_to_sleep(sleeper, now);
	else
		run_out_of_time(sleeper, now);
}
