#include "text/sniff.h"

#include <string.h>
#include <utf8proc.h>

#include "base/maths.h"

/* Fewer than this prove nothing, in however short a text. */
enum { FEWEST_ODD_BYTES = 4 };

struct census {
	size_t nuls[2];  /* at even places, and at odd ones */
	size_t controls; /* that no terminal has a use for */
	size_t invalid;  /* as UTF-8 */
};

static struct census take_census(const uint8_t *bytes, size_t length)
{
	struct census census = {0};

	for (size_t at = 0; at < length;) {
		int32_t code;
		utf8proc_ssize_t size =
			utf8proc_iterate(bytes + at, (utf8proc_ssize_t)(length - at), &code);

		if (size < 0)
			census.invalid++;
		else if (code == 0)
			census.nuls[at % 2]++;
		else if (code < '\a' || (code > '\017' && code < ' ' && code != '\033'))
			census.controls++;
		at += size > 0 ? (size_t)size : 1;
	}
	return census;
}

enum content sniff_content(const struct buffer *bytes)
{
	size_t length = min_size(bytes->length, SNIFFED_BYTES);
	struct census census = take_census((const uint8_t *)bytes->data, length);
	size_t nuls = census.nuls[0] + census.nuls[1];

	/* Compressed data has a control in every twelve bytes. Chat logs use them for colours. */
	bool is_noise =
		40 * census.controls > length && nuls + census.invalid / FEWEST_ODD_BYTES > 0;

	if (nuls + census.controls < FEWEST_ODD_BYTES)
		return CONTENT_TEXT;
	for (size_t odd = 0; odd < 2 && !is_noise; odd++)
		if (3 * census.nuls[odd] > length && 20 * census.nuls[!odd] < length)
			return odd ? CONTENT_UTF16_LITTLE : CONTENT_UTF16_BIG;
	return is_noise || 5 * nuls > length ? CONTENT_BINARY : CONTENT_TEXT;
}

size_t sniff_end_of_art(const struct buffer *bytes, size_t start)
{
	enum { MARK_SIZE = sizeof "\032SAUCE" - 1 };

	for (size_t at = start - min_size(start, MARK_SIZE); at + MARK_SIZE <= bytes->length;
	     at++) {
		const char *mark =
			memchr(bytes->data + at, '\032', bytes->length - at - MARK_SIZE + 1);

		if (mark == NULL)
			break;
		at = (size_t)(mark - bytes->data);
		/* Comments, if there are any, come before the record. */
		if (memcmp(mark, "\032SAUCE", MARK_SIZE) == 0 ||
		    memcmp(mark, "\032COMNT", MARK_SIZE) == 0)
			return at;
	}
	return bytes->length;
}
