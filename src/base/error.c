#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static void (*fatal_hook)(void);

bool error_set(struct error *error, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	vsnprintf(error->text, sizeof error->text, format, args);
	va_end(args);
	return false;
}

bool error_prefix(struct error *error, const char *format, ...)
{
	struct error cause = *error;
	char place[sizeof error->text / 2];
	va_list args;

	va_start(args, format);
	vsnprintf(place, sizeof place, format, args);
	va_end(args);
	return error_set(error, "%s: %s", place, cause.text);
}

static bool is_printable(utf8proc_int32_t code)
{
	utf8proc_category_t category = utf8proc_category(code);

	return category != UTF8PROC_CATEGORY_CC && category != UTF8PROC_CATEGORY_CF &&
	       category != UTF8PROC_CATEGORY_ZL && category != UTF8PROC_CATEGORY_ZP;
}

void make_printable(char safe[PRINTABLE_SIZE], const char *text)
{
	enum { LONGEST_STEP = 4 };
	size_t used = 0;

	for (const uint8_t *at = (const uint8_t *)text;
	     *at != '\0' && used + LONGEST_STEP < PRINTABLE_SIZE;) {
		utf8proc_int32_t code;
		utf8proc_ssize_t length = utf8proc_iterate(at, -1, &code);

		if (length > 0 && is_printable(code)) {
			memcpy(safe + used, at, (size_t)length);
			used += (size_t)length;
			at += length;
		} else {
			used += (size_t)snprintf(safe + used, LONGEST_STEP + 1, "\\x%02x", *at++);
		}
	}
	safe[used] = '\0';
}

void error_print(const char *format, ...)
{
	char raw[PRINTABLE_SIZE];
	char safe[PRINTABLE_SIZE];
	va_list args;

	va_start(args, format);
	vsnprintf(raw, sizeof raw, format, args);
	va_end(args);
	make_printable(safe, raw);
	fprintf(stderr, "motes: %s\n", safe);
}

void error_on_fatal(void (*hook)(void))
{
	fatal_hook = hook;
}

void error_fatal(const char *text)
{
	if (fatal_hook != NULL)
		fatal_hook();
	error_print("%s", text);
	exit(STATUS_ERROR);
}
