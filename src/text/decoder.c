#include "text/decoder.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

#include "base/lines.h"

#define UTF32_MARK "\xff\xfe\0\0" /* which starts as that of UTF-16 does */

bool decoder_open(struct decoder *decoder, const char *encoding, struct error *error)
{
	if (strcasecmp(encoding, "auto") == 0)
		return true;
	decoder->converter = iconv_open("UTF-8", encoding);
	if ((intptr_t)decoder->converter == -1)
		return error_set(
			error,
			"unknown encoding '%.60s'; iconv -l lists them, such as latin1 and cp437",
			encoding);
	decoder->encoding = encoding;
	return true;
}

void decoder_close(struct decoder *decoder)
{
	if (decoder->encoding != NULL)
		iconv_close(decoder->converter);
	buffer_free(&decoder->raw);
	decoder->encoding = NULL;
}

static void convert(struct decoder *decoder, bool at_end, struct buffer *out)
{
	char *from = decoder->raw.data;
	size_t left = decoder->raw.length;

	while (left > 0) {
		size_t room = 4 * left + 16;
		char *to = buffer_reserve(out, room);
		bool stopped = iconv(decoder->converter, &from, &left, &to, &room) == SIZE_MAX &&
		               errno != E2BIG;

		out->length = (size_t)(to - out->data);
		if (stopped && errno == EINVAL && !at_end)
			break;
		if (stopped) {
			size_t unit = strncasecmp(decoder->encoding, "UTF-16", 6) == 0 && left > 1
			                      ? 2
			                      : 1;

			buffer_add_text(out, "\xff");
			from += unit;
			left -= unit;
		}
	}
	if (at_end) { /* some hold a letter back, in case an accent follows */
		size_t room = 16;
		char *to = buffer_reserve(out, room);

		iconv(decoder->converter, NULL, NULL, &to, &room);
		out->length = (size_t)(to - out->data);
	}
	buffer_drop_front(&decoder->raw, decoder->raw.length - left);
}

void decoder_run(struct decoder *decoder, bool at_end, struct buffer *out)
{
	struct buffer *raw = &decoder->raw;
	struct error ignored;

	if (!decoder->has_begun && raw->length == 1 && (uint8_t)raw->data[0] >= 0xfe && !at_end)
		return;
	if (!decoder->has_begun && decoder->encoding == NULL &&
	    file_is_utf16(raw->data, raw->length))
		decoder_open(decoder,
		             raw->length >= 4 && memcmp(raw->data, UTF32_MARK, 4) == 0 ? "UTF-32"
		                                                                       : "UTF-16",
		             &ignored);
	decoder->has_begun = true;
	if (decoder->encoding != NULL) {
		convert(decoder, at_end, out);
		return;
	}
	buffer_add(out, raw->data, raw->length);
	raw->length = 0;
}
