/* A time of day with its zone, so that it reads the same wherever it is replayed. */
#ifndef MOTES_BASE_MOMENT_H
#define MOTES_BASE_MOMENT_H

#include <stdint.h>

#include "base/buffer.h"

struct moment {
	int64_t milliseconds; /* since 1970 began in UTC */
	int16_t offset;       /* in minutes east of UTC */
	char zone[6];
};

/* 12:34:50 on 1 January 2000. */
#define HEADLESS_MOMENT ((struct moment){946730090000, 0, "UTC"})

struct moment moment_now(void);

/* Adds it as strftime writes it. False if that is nothing, or over 1000 bytes. */
bool moment_format(struct moment moment, const char *format, struct buffer *out);

bool moments_read_alike(struct moment one, struct moment other, const char *format);

/* As 2027-01-04T16:20:00.250+0100/CET. One that is read may leave out all but hours and minutes. */
void moment_add_text(struct moment moment, struct buffer *out);
bool moment_parse(const char *text, struct moment *moment, struct error *error);

#endif
