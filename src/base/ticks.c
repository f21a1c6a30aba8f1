#include "base/ticks.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/alloc.h"
#include "base/bits.h"
#include "base/buffer.h"
#include "base/limits.h"

static bool parse_number(const char **at, int64_t *number)
{
	char *end;

	if (!isdigit((unsigned char)**at))
		return false;
	*number = strtoll(*at, &end, 10);
	*at = end;
	return true;
}

bool ticks_parse_range(const char **at, int64_t *first, int64_t *last)
{
	if (!parse_number(at, first))
		return false;
	*last = *first;
	if (**at != '-')
		return true;
	++*at;
	return parse_number(at, last) && *last >= *first;
}

static bool parse_item(const char **at, int64_t *first, int64_t *last, int64_t *stride)
{
	*stride = 1;
	*at += strspn(*at, " ");
	if (!ticks_parse_range(at, first, last))
		return false;
	if (**at == '/') {
		++*at;
		if (!parse_number(at, stride) || *stride == 0)
			return false;
	}
	return **at == ',' || **at == '\0';
}

/* `text` is as the user wrote it, and `at` the same in numbers. */
static bool parse_list(struct ticks *ticks, const char *text, const char *at, struct error *error)
{
	/* Pages of this that are never set are never touched. */
	*ticks = (struct ticks){xcalloc(bits_words(MAX_HEADLESS_TICK + 1), sizeof(uint64_t)),
	                        INT64_MAX, 0};
	do {
		int64_t tick = 0;
		int64_t last = 0;
		int64_t stride;

		if (!parse_item(&at, &tick, &last, &stride))
			return error_set(
				error,
				"'%.60s' is not a list of ticks; use 120, 0,30,60, 0-600/60 or end",
				text);
		if (last > MAX_HEADLESS_TICK)
			return error_set(error,
			                 "'%.60s' is over the limit of 24 hours, or %d ticks", text,
			                 MAX_HEADLESS_TICK);
		last -= (last - tick) % stride;
		ticks->first = tick < ticks->first ? tick : ticks->first;
		ticks->last = last > ticks->last ? last : ticks->last;
		for (; tick < last; tick += stride)
			bits_add(ticks->members, (size_t)tick);
		bits_add(ticks->members, (size_t)last);
	} while (*at++ == ',');
	return true;
}

bool ticks_parse(struct ticks *ticks, const char *text, int64_t end, struct error *error)
{
	struct buffer numbers = {0};
	bool has_end = false;

	for (const char *at = text; *at != '\0';) {
		bool is_end = strncasecmp(at, "end", 3) == 0 &&
		              (at == text || strchr(" ,-", at[-1]) != NULL) &&
		              !isdigit((unsigned char)at[3]);

		if (is_end)
			buffer_printf(&numbers, "%" PRId64, end);
		else
			buffer_add(&numbers, at, 1);
		at += is_end ? 3 : 1;
		has_end = has_end || is_end;
	}
	bool ok = has_end && end < 0
	                  ? error_set(error, "'end' needs a --script with events, or --inline")
	                  : parse_list(ticks, text, buffer_text(&numbers), error);

	buffer_free(&numbers);
	return ok;
}

int64_t ticks_next(const struct ticks *ticks, int64_t tick)
{
	return (int64_t)bits_next(ticks->members, (size_t)tick, (size_t)ticks->last + 1);
}

void ticks_free(struct ticks *ticks)
{
	free(ticks->members);
	ticks->members = NULL;
}
