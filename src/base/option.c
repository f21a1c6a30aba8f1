#include "base/option.h"

#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/alloc.h"
#include "base/limits.h"

#define DIGITS "0123456789"

/* Those that we print come first, from the largest to 1. The last is that of a bare number. */
struct unit {
	const char *suffix;
	double factor;
};

static const struct unit *units_of(enum option_type type)
{
	static const struct unit times[] = {{"h", 3600}, {"m", 60},  {"s", 1}, {"ms", 0.001},
	                                    {"min", 60}, {"sec", 1}, {"", 1}};
	static const struct unit sizes[] = {{"G", 1e9}, {"M", 1e6}, {"k", 1e3}, {"", 1}};
	static const struct unit plain[] = {{"", 1}};

	if (type == OPTION_TIME)
		return times;
	return type == OPTION_BYTES ? sizes : plain;
}

static int find_word(const char *const *words, const char *text)
{
	for (int i = 0; words != NULL && words[i] != NULL; i++)
		if (strcasecmp(words[i], text) == 0)
			return i;
	return OPTION_NO_WORD;
}

static void add_words(const char *const *words, const char *separator, struct buffer *out)
{
	for (size_t i = 0; words[i] != NULL; i++)
		buffer_printf(out, "%s%s", i > 0 ? separator : "", words[i]);
}

static void add_quantity(const struct option_spec *spec, double number, struct buffer *out)
{
	const struct unit *unit = units_of(spec->type);

	while (unit->factor > 1 && number < unit->factor)
		unit++;
	buffer_printf(out, "%g%s", number / unit->factor, unit->suffix);
}

void option_add_range(const struct option_spec *spec, struct buffer *out)
{
	if (spec->max <= spec->min)
		return;
	add_quantity(spec, spec->min, out);
	buffer_add_text(out, " to ");
	add_quantity(spec, spec->max, out);
	if (spec->words != NULL) {
		buffer_add_text(out, " or ");
		add_words(spec->words, " or ", out);
	}
}

void option_add_placeholder(const struct option_spec *spec, struct buffer *out)
{
	static const char *const placeholders[] = {
		[OPTION_FLAG] = "",         [OPTION_SWITCH] = "on|off",
		[OPTION_INTEGER] = "N",     [OPTION_NUMBER] = "X",
		[OPTION_TIME] = "TIME",     [OPTION_BYTES] = "BYTES",
		[OPTION_SEED] = "N",        [OPTION_SIZE] = "COLSxROWS",
		[OPTION_COLOUR] = "COLOR",  [OPTION_COLOURS] = "COLOR,...",
		[OPTION_STRING] = "STRING", [OPTION_FILE] = "FILE"};

	if (spec->placeholder != NULL)
		buffer_add_text(out, spec->placeholder);
	else if (spec->type == OPTION_CHOICE)
		add_words(spec->words, "|", out);
	else
		buffer_add_text(out, placeholders[spec->type]);
}

/* Fails with "'text' PROBLEM; use ..." and what the option allows. */
static bool refuse(const struct option_spec *spec, const char *text, const char *problem,
                   struct error *error)
{
	struct buffer allowed = {0};

	option_add_range(spec, &allowed);
	if (spec->type == OPTION_CHOICE)
		add_words(spec->words, ", ", &allowed);
	error_set(error, "'%.60s' %s; use %s", text, problem, buffer_text(&allowed));
	buffer_free(&allowed);
	return false;
}

static bool parse_quantity(const struct option_spec *spec, const char *text, double *number,
                           struct error *error)
{
	const struct unit *unit = units_of(spec->type);
	char *end;
	double value = strtod(text, &end);
	/* strtod also takes "nan", "inf" and hexadecimal. */
	bool is_decimal = end > text && strspn(text, DIGITS "+-.eE") >= (size_t)(end - text);

	end += strspn(end, " ");
	while (unit->suffix[0] != '\0' && strcasecmp(end, unit->suffix) != 0)
		unit++;
	if (!is_decimal || strcasecmp(end, unit->suffix) != 0)
		return refuse(spec, text,
		              spec->type == OPTION_TIME
		                      ? "is not a time like 500ms, 90s, 1.5m or 2h"
		                      : "is not a number",
		              error);
	value *= unit->factor;
	if (value < spec->min || value > spec->max)
		return refuse(spec, text, "is out of range", error);
	if (spec->type == OPTION_INTEGER && value != floor(value))
		return refuse(spec, text, "is not a whole number", error);
	*number = value;
	return true;
}

static bool parse_switch(const char *text, bool *on, struct error *error)
{
	int word = find_word(WORDS("off", "on", "no", "yes", "false", "true", "0", "1"), text);

	if (word == OPTION_NO_WORD)
		return error_set(error, "'%.60s' is not on or off", text);
	*on = word % 2 == 1;
	return true;
}

static bool parse_seed(const char *text, uint64_t *seed, struct error *error)
{
	errno = 0;
	*seed = strtoull(text, NULL, 10);
	if (text[strspn(text, DIGITS)] != '\0' || errno != 0)
		return error_set(error, "'%.60s' is not a whole number from 0 to 2^64-1", text);
	return true;
}

bool option_parse_size(const char *text, int *cols, int *rows, struct error *error)
{
	const char *cross = text + strspn(text, DIGITS);

	if (cross == text || (*cross != 'x' && *cross != 'X') || cross[1] == '\0' ||
	    cross[1 + strspn(cross + 1, DIGITS)] != '\0')
		return error_set(error, "'%.60s' is not a size; use COLSxROWS, like 80x24", text);
	long width = strtol(text, NULL, 10);
	long height = strtol(cross + 1, NULL, 10);

	if (width < 1 || width > MAX_COLS || height < 1 || height > MAX_ROWS)
		return error_set(error, "'%.60s' is out of range; use 1x1 to %dx%d", text, MAX_COLS,
		                 MAX_ROWS);
	*cols = (int)width;
	*rows = (int)height;
	return true;
}

static bool parse_colours(const char *text, struct option_value *value, struct error *error)
{
	char *list = xstrdup(text);
	char *rest;
	bool ok = true;

	for (char *item = strtok_r(list, ", ", &rest); ok && item != NULL;
	     item = strtok_r(NULL, ", ", &rest)) {
		if (value->colour_count == OPTION_MAX_COLOURS)
			ok = error_set(error, "too many colours; the limit is %d",
			               OPTION_MAX_COLOURS);
		else
			ok = colour_parse(item, &value->colours[value->colour_count++], error);
	}
	free(list);
	return ok && (value->colour_count > 0 || error_set(error, "the list has no colour"));
}

static bool check_string(const char *text, struct error *error)
{
	json_t *string = json_string(text);

	json_decref(string);
	return string != NULL || error_set(error, "the text is not UTF-8");
}

static bool parse_typed(const struct option_spec *spec, const char *text,
                        struct option_value *value, struct error *error)
{
	switch (spec->type) {
	case OPTION_FLAG:
	case OPTION_SWITCH:
		return parse_switch(text, &value->on, error);
	case OPTION_CHOICE:
		return refuse(spec, text, "is not a choice", error);
	case OPTION_INTEGER:
	case OPTION_NUMBER:
	case OPTION_TIME:
	case OPTION_BYTES:
		return parse_quantity(spec, text, &value->number, error);
	case OPTION_SEED:
		return parse_seed(text, &value->seed, error);
	case OPTION_SIZE:
		return option_parse_size(text, &value->cols, &value->rows, error);
	case OPTION_COLOUR:
		value->colour_count = 1;
		return colour_parse(text, &value->colours[0], error);
	case OPTION_COLOURS:
		return parse_colours(text, value, error);
	case OPTION_STRING:
		return check_string(text, error);
	case OPTION_TEXT:
	case OPTION_FILE:
		break;
	}
	return true;
}

bool option_parse(const struct option_spec *spec, const char *text, struct option_value *value,
                  struct error *error)
{
	struct option_value parsed = {.word = find_word(spec->words, text)};

	if (text[0] == '\0')
		return error_set(error, "the value is missing");
	if (parsed.word == OPTION_NO_WORD && !parse_typed(spec, text, &parsed, error))
		return false;
	parsed.text = xstrdup(text);
	free(value->text);
	*value = parsed;
	return true;
}

bool option_add_unquoted(const char *text, struct buffer *out, struct error *error)
{
	json_t *string = json_loads(text, JSON_DECODE_ANY, NULL);

	if (string == NULL)
		return error_set(
			error,
			"the quotes must enclose it all; inside them write \\\" for a quote, \\\\ for a backslash and \\n for a new line");
	buffer_add_text(out, json_string_value(string));
	json_decref(string);
	return true;
}

/* All in ASCII, so that no control of the eighth bit reaches the terminal of one who reads it. */
void option_add_quoted(const char *string, struct buffer *out)
{
	json_t *value = json_string(string);
	size_t length = json_dumpb(value, NULL, 0, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);

	out->length += json_dumpb(value, buffer_reserve(out, length), length,
	                          JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
	json_decref(value);
}

double option_number_or(const struct option_value *value, double otherwise)
{
	return value->text != NULL && value->word == OPTION_NO_WORD ? value->number : otherwise;
}
