#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

char *buffer_reserve(struct buffer *buffer, size_t extra)
{
	buffer->data = xgrow(buffer->data, &buffer->capacity, buffer->length + extra, 1);
	return buffer->data + buffer->length;
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t count)
{
	if (count == 0)
		return;
	memcpy(buffer_reserve(buffer, count), bytes, count);
	buffer->length += count;
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
	buffer_add(buffer, text, strlen(text));
}

void buffer_printf(struct buffer *buffer, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	size_t count = (size_t)vsnprintf(NULL, 0, format, args);
	va_end(args);

	va_start(args, format);
	vsnprintf(buffer_reserve(buffer, count + 1), count + 1, format, args);
	va_end(args);
	buffer->length += count;
}

char *buffer_text(struct buffer *buffer)
{
	*buffer_reserve(buffer, 1) = '\0';
	return buffer->data;
}

void buffer_drop_front(struct buffer *buffer, size_t count)
{
	buffer->length -= count;
	if (buffer->length > 0)
		memmove(buffer->data, buffer->data + count, buffer->length);
}

void buffer_free(struct buffer *buffer)
{
	free(buffer->data);
	*buffer = (struct buffer){0};
}
