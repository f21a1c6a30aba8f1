#include "output/spill.h"

#include <stdint.h>

/* Tells U+2580 to U+259F apart by their last byte; 0 for any other character. */
static uint8_t block_number(const uint8_t *at)
{
	return at[0] == 0xe2 && at[1] == 0x96 && at[2] < 0xa0 ? at[2] : 0;
}

/* The length of a control, a sequence or a character. The encoder cuts none short. */
static size_t length_of(const uint8_t *at)
{
	size_t length = 2;

	if (*at != '\033')
		return 1U + (*at >= 0xc0) + (*at >= 0xe0) + (*at >= 0xf0);
	while (at[1] == '[' && at[length++] < '@')
		continue;
	return length;
}

void spill_add_guarded(struct buffer *out, const char *bytes, size_t length)
{
	const uint8_t *at = (const uint8_t *)bytes;
	char *to = buffer_reserve(out, 2 * length);
	const uint8_t *last = NULL; /* the character before, in the same run */

	for (size_t done = 0; done < length;) {
		const uint8_t *next = at[done] >= ' ' ? at + done : NULL;

		if (last != NULL && next != NULL && block_number(last) != block_number(next))
			*to++ = '\0';
		last = next;
		for (size_t end = done + length_of(at + done); done < end; done++)
			*to++ = bytes[done];
	}
	out->length = (size_t)(to - out->data);
}
