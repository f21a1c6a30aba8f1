/* A growing run of bytes. All zeros is an empty buffer. */
#ifndef MOTES_BASE_BUFFER_H
#define MOTES_BASE_BUFFER_H

#include <stddef.h>

#include "base/error.h"

struct buffer {
	char *data;
	size_t length;
	size_t capacity;
};

/* Returns the end, with room for `extra` bytes. The caller adds what it wrote to length. */
char *buffer_reserve(struct buffer *buffer, size_t extra);
void buffer_add(struct buffer *buffer, const void *bytes, size_t count);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Puts a NUL after the contents, without counting it, and returns them. */
char *buffer_text(struct buffer *buffer);
void buffer_drop_front(struct buffer *buffer, size_t count);
void buffer_free(struct buffer *buffer);

/* Writes a number below 10,000 without printf, which would dominate a frame. Returns the end. */
static inline char *put_number(char *out, int number)
{
	if (number >= 1000)
		*out++ = (char)('0' + number / 1000);
	if (number >= 100)
		*out++ = (char)('0' + number / 100 % 10);
	if (number >= 10)
		*out++ = (char)('0' + number / 10 % 10);
	*out++ = (char)('0' + number % 10);
	return out;
}

#endif
