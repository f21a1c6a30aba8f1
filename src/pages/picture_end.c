#include "pages/picture_end.h"

#include <stdint.h>
#include <string.h>

static size_t big_endian(const uint8_t *bytes, int count)
{
	size_t number = 0;

	for (int i = 0; i < count; i++)
		number = number << 8 | bytes[i];
	return number;
}

/* A chunk is a length, a name, its data and a checksum. */
static bool png_is_cut(const uint8_t *bytes, size_t length)
{
	enum { SIGNATURE = 8, FIELD = 4, FRAME = 3 * FIELD };

	for (uint64_t at = SIGNATURE; at + FRAME <= length;
	     at += FRAME + (uint64_t)big_endian(bytes + at, FIELD))
		if (memcmp(bytes + at + FIELD, "IEND", FIELD) == 0)
			return false;
	return true;
}

/* Segments are skipped by their lengths, as one may hold a thumbnail with an end of its own. */
static bool jpeg_is_cut(const uint8_t *bytes, size_t length)
{
	enum { MARK = 0xff, FIRST_SEGMENT = 0xc0, FIRST_RESTART = 0xd0, END_OF_IMAGE = 0xd9 };

	for (size_t at = 2; at + 2 <= length; at++) {
		int code = bytes[at] == MARK ? bytes[at + 1] : 0;
		bool has_length = code >= FIRST_SEGMENT && code != MARK &&
		                  (code < FIRST_RESTART || code > END_OF_IMAGE);

		if (code == END_OF_IMAGE)
			return false;
		if (has_length && at + 4 <= length)
			at += 1 + big_endian(bytes + at + 2, 2);
	}
	return true;
}

bool picture_is_cut(const struct buffer *file)
{
	const uint8_t *bytes = (const uint8_t *)file->data;

	if (bytes[0] == 'B') /* its header has the size of the file */
		return big_endian((const uint8_t[]){bytes[5], bytes[4], bytes[3], bytes[2]}, 4) >
		       file->length;
	if (bytes[0] == 0x89)
		return png_is_cut(bytes, file->length);
	return bytes[0] == 0xff && jpeg_is_cut(bytes, file->length);
}
