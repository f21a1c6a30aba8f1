#include "base/moment.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LONGEST_TEXT = 1000, MILLISECONDS = 1000, MINUTE = 60 };

struct moment moment_now(void)
{
	struct timespec now;
	struct tm local = {0};

	clock_gettime(CLOCK_REALTIME, &now);
	localtime_r(&now.tv_sec, &local);
	struct moment moment = {(int64_t)now.tv_sec * MILLISECONDS + now.tv_nsec / 1000000,
	                        (int16_t)(local.tm_gmtoff / MINUTE), ""};

	snprintf(moment.zone, sizeof moment.zone, "%s", local.tm_zone != NULL ? local.tm_zone : "");
	return moment;
}

/* The format is the user's, and no format can make strftime read or write out of bounds. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

bool moment_format(struct moment moment, const char *format, struct buffer *out)
{
	time_t shifted = (time_t)(moment.milliseconds / MILLISECONDS) + moment.offset * MINUTE;
	struct tm fields = {0};

	gmtime_r(&shifted, &fields);
	fields.tm_gmtoff = moment.offset * MINUTE;
	fields.tm_zone = moment.zone;
	size_t length =
		strftime(buffer_reserve(out, LONGEST_TEXT + 1), LONGEST_TEXT + 1, format, &fields);

	out->length += length;
	return length > 0;
}

bool moments_read_alike(struct moment one, struct moment other, const char *format)
{
	struct buffer texts[2] = {{0}};

	if (one.milliseconds / MILLISECONDS == other.milliseconds / MILLISECONDS &&
	    one.offset == other.offset)
		return true;
	moment_format(one, format, &texts[0]);
	moment_format(other, format, &texts[1]);
	bool are_alike = strcmp(buffer_text(&texts[0]), buffer_text(&texts[1])) == 0;

	buffer_free(&texts[0]);
	buffer_free(&texts[1]);
	return are_alike;
}

void moment_add_text(struct moment moment, struct buffer *out)
{
	moment_format(moment, "%Y-%m-%dT%H:%M:%S", out);
	buffer_printf(out, ".%03d", (int)(moment.milliseconds % MILLISECONDS));
	moment_format(moment, "%z", out);
	buffer_printf(out, "/%s", moment.zone);
}

/* Reads a part if it is there, and moves past it. */
static bool take(const char **at, const char *format, struct tm *fields)
{
	struct tm read = *fields;
	const char *end = strptime(*at, format, &read);

	if (end != NULL) {
		*at = end;
		*fields = read;
	}
	return end != NULL;
}

/* A mark and then so many digits; or 0, if they are not there. */
static int take_number(const char **at, char mark, size_t digits)
{
	if (**at != mark || strspn(*at + 1, "0123456789") != digits)
		return 0;
	*at += 1 + digits;
	return (int)strtol(*at - digits, NULL, 10);
}

bool moment_parse(const char *text, struct moment *moment, struct error *error)
{
	struct tm fields = {.tm_year = 100, .tm_mday = 1};
	const char *at = text;

	take(&at, "%Y-%m-%dT", &fields);
	bool has_time = take(&at, "%H:%M", &fields);

	take(&at, ":%S", &fields);
	int milliseconds = take_number(&at, '.', 3);
	int east = take_number(&at, '+', 4);
	int offset = east != 0 ? east : -take_number(&at, '-', 4);

	*moment = (struct moment){.offset = (int16_t)(offset / 100 * MINUTE + offset % 100)};
	moment->milliseconds =
		((int64_t)timegm(&fields) - moment->offset * MINUTE) * MILLISECONDS + milliseconds;
	snprintf(moment->zone, sizeof moment->zone, "%s", *at == '/' ? at + 1 : "UTC");
	return (has_time && moment->milliseconds >= 0 && (*at == '\0' || *at == '/')) ||
	       error_set(error, "'%.60s' is not a time like 09:30:00 or 2027-01-04T09:30:00", text);
}
