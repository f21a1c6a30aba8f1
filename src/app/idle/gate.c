#include "app/idle/gate.h"

#include "base/environment.h"
#include "base/maths.h"
#include "term/typing.h"

#define NEXT_KEY_TIME 0.5 /* a key that follows another within this is typing */
#define ESCAPE_TIME 0.05  /* an ESC with nothing after it for this long is the key */

/*
 * A reply can be lost, as when a session is detached. The link is known to work once input comes,
 * so these count from then. A reply that is overdue stops holding up the keys, and is given up if
 * the command has asked something too: the answer to that would be dropped as one of ours.
 */
#define OVERDUE_TIME 10.0
#define LOST_TIME 60.0

void gate_free(struct gate *gate)
{
	buffer_free(&gate->held);
	buffer_free(&gate->notices);
	buffer_free(&gate->sequence);
	buffer_free(&gate->to_command);
	buffer_free(&gate->to_effects);
}

static void move_all(struct buffer *to, struct buffer *from)
{
	buffer_add(to, from->data, from->length);
	from->length = 0;
}

static void begin_to_wait(struct gate *gate)
{
	gate->alive_since = 0;
	gate->command_has_asked = gate->is_overdue = false;
}

void gate_expect_report(struct gate *gate)
{
	gate->awaits_report = true;
	gate->has_report = gate->has_side_margins = false;
	begin_to_wait(gate);
}

void gate_begin_sleep(struct gate *gate, bool effects_ask, double now)
{
	gate->state = GATE_SHUT;
	gate->is_asleep = true;
	gate->takes_replies = effects_ask;
	gate->held.length = 0;
	mouse_rest_reset(&gate->mouse, now);
}

/* Whether the screen is back in front of the user. */
static bool is_seen(const struct gate *gate)
{
	return !gate->is_asleep && (!gate->takes_replies || gate->is_overdue);
}

static void open_if_untouched(struct gate *gate)
{
	if (gate->state == GATE_SHUT && is_seen(gate)) {
		gate->state = GATE_OPEN;
		gate->held.length = 0;
	}
}

void gate_end_sleep(struct gate *gate)
{
	gate->is_asleep = false;
	gate->to_effects.length = 0;
	move_all(&gate->to_command, &gate->notices);
	begin_to_wait(gate);
	if (gate->state != GATE_SHUT)
		gate->alive_since = gate->last_byte_at;
	open_if_untouched(gate);
}

static void tap(struct gate *gate, double now)
{
	gate->state = GATE_TAPPING;
	gate->opens_at = now + REAL_PAUSE;
}

static void take_key(struct gate *gate, const char *key, size_t length, double now)
{
	enum stroke stroke = stroke_of(key);
	bool is_waking = gate->state == GATE_SHUT || gate->state == GATE_TAPPING;

	if (is_waking && now - gate->last_key_at > NO_HAND)
		gate->held.length = 0;
	gate->last_key_at = now;
	if (is_waking && stroke == STROKE_NONE)
		return;
	gate->was_touched = true;
	if (is_waking && stroke == STROKE_WAKING) {
		tap(gate, now);
		/* A space is kept for a moment, in case it is the indent of a paste. */
		if (strcmp(key, " ") == 0)
			buffer_add_text(&gate->held, key);
		else
			gate->held.length = 0;
		return;
	}
	buffer_add(&gate->held, key, length);
	if (gate->state == GATE_SHUT && strcmp(key, PASTE_START) != 0) {
		gate->state = GATE_HOLDING;
		gate->opens_at = now + NEXT_KEY_TIME;
	} else if (gate->state != GATE_HOLDING || stroke != STROKE_NONE) {
		gate->state = GATE_OPEN;
		move_all(&gate->to_command, &gate->held);
	}
}

static void take_mouse(struct gate *gate, const struct token *report, double now)
{
	bool wakes = gate->state == GATE_SHUT && mouse_wakes(&gate->mouse, report, now);

	if (wakes || (gate->state == GATE_TAPPING && mouse_is_click(report))) {
		tap(gate, now);
		gate->was_touched = true;
	} else if (gate->state == GATE_OPEN && !gate->takes_replies) {
		move_all(&gate->to_command, &gate->sequence);
		gate->was_touched = true;
	}
}

static void take_reply(struct gate *gate)
{
	const char *bytes = buffer_text(&gate->sequence);

	if (gate->awaits_report && starts_with(bytes, "\033[?69;"))
		gate->has_side_margins =
			starts_with(bytes, "\033[?69;1") || starts_with(bytes, "\033[?69;2");
	else if (!gate->takes_replies)
		move_all(&gate->to_command, &gate->sequence);
	else if (gate->is_asleep)
		move_all(&gate->to_effects, &gate->sequence);
}

/* Returns false if it is more likely F3. */
static bool take_cursor_report(struct gate *gate, struct cursor at)
{
	if (gate->awaits_report) {
		gate->awaits_report = false;
		gate->has_report = true;
		gate->report = at;
	} else if (gate->takes_replies && !gate->is_asleep && at.col == 0 && at.row == 0) {
		gate->takes_replies = false;
		open_if_untouched(gate);
	} else if (at.row > 0 || at.col == 0 || is_seen(gate)) {
		take_reply(gate);
	} else {
		return false;
	}
	return true;
}

static void take_token(struct gate *gate, const struct token *token, double now)
{
	enum { MOST_NOTICES = 4096 };
	struct cursor at;

	if (token_is_cursor_report(token, &at.col, &at.row) && take_cursor_report(gate, at))
		return;
	if (token->type == TOKEN_KEY) {
		if (token->length > gate->spent)
			take_key(gate, token->bytes + gate->spent, token->length - gate->spent,
			         now);
	} else if (token->type == TOKEN_MOUSE) {
		take_mouse(gate, token, now);
	} else if (token->type == TOKEN_NOTICE) {
		move_all(gate->is_asleep && gate->notices.length < MOST_NOTICES ? &gate->notices
		                                                                : &gate->to_command,
		         &gate->sequence);
	} else {
		take_reply(gate);
	}
}

static void end_sequence(struct gate *gate, const struct token *token, double now)
{
	take_token(gate, token, now);
	gate->sequence.length = gate->spent = 0;
}

void gate_feed(struct gate *gate, const char *bytes, size_t length, double now)
{
	const uint8_t *at = (const uint8_t *)bytes;
	const uint8_t *end = at + length;
	struct token token;

	gate_advance(gate, now);
	gate->last_byte_at = now;
	if (gate->alive_since == 0)
		gate->alive_since = now;
	while (at < end &&
	       (gate->state != GATE_OPEN || gate_is_owed(gate) || gate->sequence.length > 0)) {
		const uint8_t *byte = at;
		bool has_token = parser_next(&gate->parser, &at, at + 1, &token);

		buffer_add(&gate->sequence, byte, (size_t)(at - byte));
		if (has_token || gate->parser.state == IN_GROUND)
			end_sequence(gate, &token, now);
	}
	buffer_add(&gate->to_command, at, (size_t)(end - at));
	gate->was_touched = gate->was_touched || at < end;
}

/*
 * A slow link can split a reply anywhere, so only what may be a whole key times out. While one is
 * owed that is Esc alone, as Alt-[ is rarer than a split.
 */
static double escape_deadline(const struct gate *gate)
{
	bool waits = gate->parser.length > gate->spent && gate->parser.state != IN_UTF8 &&
	             (gate->parser.length == 1 || !gate_is_owed(gate));

	return waits ? gate->last_byte_at + ESCAPE_TIME : INFINITY;
}

static double opening_deadline(const struct gate *gate)
{
	bool counts = gate->state == GATE_HOLDING || (gate->state == GATE_TAPPING && is_seen(gate));

	return counts ? gate->opens_at : INFINITY;
}

static double reply_deadline(const struct gate *gate)
{
	if (!gate_is_owed(gate) || gate->is_asleep || gate->alive_since == 0)
		return INFINITY;
	return gate->alive_since +
	       (gate->is_overdue && !gate->command_has_asked ? LOST_TIME : OVERDUE_TIME);
}

double gate_deadline(const struct gate *gate)
{
	return lesser(escape_deadline(gate), lesser(opening_deadline(gate), reply_deadline(gate)));
}

/* The parser keeps its place while a reply is owed, in case the rest of one follows after all. */
static void take_escape_key(struct gate *gate, double now)
{
	struct parser parser = gate->parser;
	struct token token;

	parser_give_up(&gate->parser, &token);
	take_token(gate, &token, now);
	if (gate_is_owed(gate)) {
		gate->parser = parser;
		gate->spent = parser.length;
	} else {
		gate->sequence.length = gate->spent = 0;
	}
}

void gate_advance(struct gate *gate, double now)
{
	if (now >= escape_deadline(gate))
		take_escape_key(gate, now);
	if (now >= reply_deadline(gate)) {
		if (gate->command_has_asked || now >= gate->alive_since + LOST_TIME)
			gate->awaits_report = gate->takes_replies = false;
		gate->is_overdue = true;
		open_if_untouched(gate);
	}
	/* If the n of "n, Enter" has been dropped, the Enter must be too: alone it may mean yes. */
	if (gate->state == GATE_HOLDING && now >= gate->opens_at) {
		gate->held.length = 0;
		tap(gate, gate->opens_at - NEXT_KEY_TIME);
	}
	if (now >= opening_deadline(gate)) {
		gate->held.length = 0;
		gate->state = GATE_OPEN;
	}
}
