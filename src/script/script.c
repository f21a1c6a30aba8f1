#include "script/script.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <utf8proc.h>

#include "base/alloc.h"
#include "base/limits.h"
#include "base/lines.h"
#include "base/maths.h"
#include "base/option.h"
#include "base/suggest.h"
#include "base/ticks.h"

#define BLANKS " \t"

enum { MAX_WORDS = 5 };

static const char *const verbs[] = {
	[EVENT_PRESS] = "press", [EVENT_MOVE] = "move",   [EVENT_RELEASE] = "release",
	[EVENT_BURST] = "burst", [EVENT_WHEEL] = "wheel", [EVENT_RESIZE] = "resize",
	[EVENT_KEY] = "key",     [EVENT_TIME] = "time",   [EVENT_QUIT] = "quit"};

static const char *const usages[] = {[EVENT_PRESS] = "press [COL ROW]",
                                     [EVENT_MOVE] = "move COL ROW",
                                     [EVENT_RELEASE] = "release [COL ROW]",
                                     [EVENT_BURST] = "burst [COL ROW]",
                                     [EVENT_WHEEL] = "wheel STEPS",
                                     [EVENT_RESIZE] = "resize COLSxROWS",
                                     [EVENT_KEY] = "key NAME",
                                     [EVENT_TIME] = "time HH:MM:SS",
                                     [EVENT_QUIT] = "quit"};

/*
 * A # before a letter or digit is no comment, so that colours can be written. Nor is one in quotes.
 */
static char *without_comment(char *line)
{
	line = line_trim(line);
	char *value = line + strcspn(line, BLANKS "=#");

	value += strspn(value, BLANKS "=");
	for (char *mark = strchr(line_after_quotes(value), '#'); mark != NULL;
	     mark = strchr(mark + 1, '#')) {
		if (mark == line || mark[1] == '\0' || strchr(BLANKS, mark[1]) != NULL) {
			*mark = '\0';
			break;
		}
	}
	return line_trim(line);
}

static bool parse_verb(const char *word, enum event_type *type, struct error *error)
{
	struct suggestion suggestion = suggest_for(word);

	for (size_t i = 0; i < COUNT_OF(verbs); i++) {
		if (strcasecmp(word, verbs[i]) == 0) {
			*type = (enum event_type)i;
			return true;
		}
		suggest_consider(&suggestion, verbs[i]);
	}
	return suggest_error(&suggestion, "event",
	                     "use press, move, release, burst, wheel, resize, key, time or quit",
	                     error);
}

static bool parse_place(char *const *words, struct event *event, struct error *error)
{
	static const struct option_spec coordinate = {.type = OPTION_NUMBER, .max = 100000};
	struct option_value value = {0};
	bool ok =
		option_parse(&coordinate, words[0], &value, error) || error_prefix(error, "column");

	event->col = value.number;
	ok = ok &&
	     (option_parse(&coordinate, words[1], &value, error) || error_prefix(error, "row"));
	event->row = value.number;
	free(value.text);
	return ok;
}

static bool parse_steps(const char *word, struct event *event, struct error *error)
{
	static const struct option_spec steps = {.type = OPTION_INTEGER, .min = -1000, .max = 1000};
	struct option_value value = {0};
	bool ok = option_parse(&steps, word, &value, error);

	event->steps = (int)value.number;
	free(value.text);
	return ok;
}

/* A character, a function key or a key with modifiers: real, even if motes has no use for it. */
static bool is_key_name(const char *name)
{
	utf8proc_int32_t code;

	while (name[0] != '\0' && strchr("CMS", name[0]) != NULL && name[1] == '-' &&
	       name[2] != '\0')
		name += 2;
	if (name[0] == 'F' && isdigit((unsigned char)name[1]))
		return name[1 + strspn(name + 1, "0123456789")] == '\0';
	return key_find(name) != NULL ||
	       utf8proc_iterate((const uint8_t *)name, -1, &code) == (utf8proc_ssize_t)strlen(name);
}

static bool parse_key(const char *name, struct event *event, struct error *error)
{
	const struct key_binding *binding = key_find(name);
	struct suggestion suggestion = suggest_for(name);

	event->key = binding != NULL ? binding->key : KEY_UNUSED;
	if (event->key == KEY_QUIT || event->key == KEY_INTERRUPT)
		event->type = EVENT_QUIT;
	if (is_key_name(name))
		return true;
	for (binding = key_bindings; binding->name != NULL; binding++)
		suggest_consider(&suggestion, binding->name);
	return suggest_error(&suggestion, "key",
	                     "use a character or a name like Tab, Up, Space or C-c", error);
}

static bool parse_arguments(char *const *words, int count, struct cue *cue, struct error *error)
{
	struct event *event = &cue->event;
	int cols = 0;
	int rows = 0;

	if (event_is_pointer(event) && count == 2)
		return parse_place(words, event, error);
	if (event->type == EVENT_KEY && count == 1)
		return parse_key(words[0], event, error);
	if (event->type == EVENT_TIME && count == 1)
		return moment_parse(words[0], &event->moment, error);
	if (event->type == EVENT_WHEEL && count == 1)
		return parse_steps(words[0], event, error);
	if (event->type == EVENT_RESIZE && count == 1) {
		bool ok = option_parse_size(words[0], &cols, &rows, error);

		event->col = cols;
		event->row = rows;
		return ok;
	}
	cue->in_place = true;
	if (count == 0 && event->type != EVENT_MOVE &&
	    (event_is_pointer(event) || event->type == EVENT_QUIT))
		return true;
	return error_set(error, "expected 'TICK %s'", usages[event->type]);
}

static bool parse_ticks(const char *word, struct cue *cue, struct error *error)
{
	const char *at = word;
	int64_t first = 0;
	int64_t last = 0;

	if (!ticks_parse_range(&at, &first, &last) || *at != '\0')
		return error_set(
			error, "'%.40s' is not a tick like 10 or a rising range like 10-70", word);
	if (last > INT32_MAX)
		return error_set(error, "tick %.40s is over the limit of %" PRId32, word,
		                 INT32_MAX);
	cue->tick = (int32_t)first;
	cue->last_tick = (int32_t)last;
	return true;
}

static void add_cue(struct script *script, const struct cue *cue)
{
	script->cues = xgrow(script->cues, &script->capacity, script->count + 1, sizeof *cue);
	script->cues[script->count++] = *cue;
	script->quits = cue->event.type == EVENT_QUIT;
}

static bool parse_event(struct script *script, char *line, struct error *error)
{
	char *words[MAX_WORDS];
	char *rest;
	int count = 0;
	struct cue cue = {0};

	for (char *word = strtok_r(line, BLANKS, &rest); word != NULL && count < MAX_WORDS;
	     word = strtok_r(NULL, BLANKS, &rest))
		words[count++] = word;
	if (count < 2)
		return error_set(error, "expected a tick and an event, like '10 press 20 5'");
	if (!parse_ticks(words[0], &cue, error) || !parse_verb(words[1], &cue.event.type, error) ||
	    !parse_arguments(words + 2, count - 2, &cue, error))
		return false;
	if (cue.last_tick > cue.tick && cue.event.type != EVENT_MOVE)
		return error_set(error, "only move takes a range of ticks");
	if (script->quits)
		return error_set(error, "this event comes after quit; remove one of them");
	if (script->count > 0 && cue.tick < script->cues[script->count - 1].tick)
		return error_set(error,
		                 "tick %" PRId32 " comes after tick %" PRId32
		                 "; ticks must not decrease",
		                 cue.tick, script->cues[script->count - 1].tick);
	if (cue.event.type == EVENT_RELEASE && !cue.in_place) {
		struct cue move = cue;

		move.event.type = EVENT_MOVE;
		add_cue(script, &move);
	}
	add_cue(script, &cue);
	return true;
}

static bool parse_header(const struct script *script, char *line, script_header_fn *header,
                         void *context, struct error *error)
{
	char *value = line + strcspn(line, BLANKS "=");
	enum event_type type;

	if (*value != '\0')
		*value++ = '\0';
	value += strspn(value, BLANKS "=");
	if (parse_verb(line, &type, error))
		return error_set(error, "the tick is missing; expected 'TICK %s'", usages[type]);
	if (script->count > 0)
		return error_set(error,
		                 "'%.40s' is not a tick; the header must come before the events",
		                 line);
	return header(context, line, *value != '\0' ? value : "on", error);
}

bool script_load(struct script *script, const char *path, script_header_fn *header, void *context,
                 struct error *error)
{
	struct lines lines;
	bool ok = true;

	if (!lines_open(&lines, path, MAX_SCRIPT_BYTES, error))
		return false;
	for (char *line; ok && (line = lines_next(&lines, error)) != NULL;) {
		line = without_comment(line);
		if (isalpha((unsigned char)line[0]))
			ok = parse_header(script, line, header, context, error);
		else if (line[0] != '\0')
			ok = parse_event(script, line, error);
	}
	if (!ok)
		lines_blame(&lines, error);
	lines_close(&lines);
	return ok && !lines.failed;
}

void script_free(struct script *script)
{
	free(script->cues);
	*script = (struct script){0};
}

int64_t script_end(const struct script *script)
{
	return script->quits ? script->cues[script->count - 1].tick : INT64_MAX;
}

int64_t script_last_tick(const struct script *script)
{
	int32_t last = -1;

	for (size_t i = 0; i < script->count; i++)
		last = max_int(last, max_int(script->cues[i].tick, script->cues[i].last_tick));
	return script->quits ? script_end(script) : last;
}

void script_add_line(struct buffer *out, int64_t tick, const struct event *event)
{
	buffer_printf(out, "%" PRId64 " %s", tick, verbs[event->type]);
	if (event_is_pointer(event) && event->type != EVENT_RELEASE)
		buffer_printf(out, " %.17g %.17g", event->col, event->row);
	else if (event->type == EVENT_WHEEL)
		buffer_printf(out, " %d", event->steps);
	else if (event->type == EVENT_RESIZE)
		buffer_printf(out, " %.0fx%.0f", event->col, event->row);
	else if (event->type == EVENT_KEY)
		buffer_printf(out, " %s", key_name(event->key));
	if (event->type == EVENT_TIME) {
		buffer_add_text(out, " ");
		moment_add_text(event->moment, out);
	}
	buffer_add_text(out, "\n");
}
