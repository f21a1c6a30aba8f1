#include "text/sniff.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

#include "base/environment.h"
#include "base/lines.h"
#include "base/maths.h"
#include "base/option.h"

/* Fewer than this prove nothing, in however short a text. */
enum { FEWEST_ODD_BYTES = 4 };
enum { TAR_MARK_AT = 257 };

struct census {
	size_t nuls[2];  /* at even places, and at odd ones */
	size_t controls; /* that no terminal has a use for */
};

static struct census take_census(const uint8_t *bytes, size_t length)
{
	struct census census = {0};

	for (size_t at = 0; at < length; at++) {
		if (bytes[at] == 0)
			census.nuls[at % 2]++;
		else if (bytes[at] < '\a' ||
		         (bytes[at] > '\017' && bytes[at] < ' ' && bytes[at] != '\033'))
			census.controls++;
	}
	return census;
}

static bool has_at(const struct buffer *raw, size_t at, const char *mark, size_t length)
{
	return raw->length >= at + length && memcmp(raw->data + at, mark, length) == 0;
}

#define HAS_AT(raw, at, mark) has_at(raw, at, mark, sizeof(mark) - 1)

bool sniff_is_picture(const struct buffer *raw)
{
	bool is_gif = (HAS_AT(raw, 0, "GIF87a") || HAS_AT(raw, 0, "GIF89a")) &&
	              memchr(raw->data, '\0', min_size(raw->length, SNIFFED_BYTES)) != NULL;

	return is_gif || HAS_AT(raw, 0, "\x89PNG") || HAS_AT(raw, 0, "\xff\xd8\xff") ||
	       HAS_AT(raw, 0, "II*\0") || HAS_AT(raw, 0, "MM\0*") ||
	       (HAS_AT(raw, 0, "BM") && HAS_AT(raw, 6, "\0\0\0\0")) ||
	       (HAS_AT(raw, 0, "RIFF") && HAS_AT(raw, 8, "WEBP"));
}

/* Its first element is svg. Before that may come a declaration, comments and a document type. */
bool sniff_is_svg(const struct buffer *raw)
{
	size_t at = HAS_AT(raw, 0, UTF8_MARK) ? strlen(UTF8_MARK) : 0;

	while (at < raw->length && !HAS_AT(raw, at, "<svg")) {
		bool is_comment = HAS_AT(raw, at, "<!--");

		if (HAS_AT(raw, at, "<?") || HAS_AT(raw, at, "<!") ||
		    (at > 0 && raw->data[at] == ']'))
			while (at < raw->length &&
			       !(is_comment ? HAS_AT(raw, at - min_size(at, 2), "-->")
			                    : raw->data[at] == '>'))
				at++;
		else if (!isspace((unsigned char)raw->data[at]))
			return false;
		at++;
	}
	return at < raw->length;
}

/* Some of these have long stretches that would pass for text. */
bool sniff_is_known_binary(const struct buffer *raw)
{
	const char *const *signatures = WORDS("BM", "RIFF", "\177ELF", "\x1f\x8b", "PK\003\004");
	char start[sizeof "%PDF-1"] = "";

	if (raw->length == 0)
		return false;
	memcpy(start, raw->data, min_size(raw->length, sizeof start - 1));
	bool is_tar = raw->length >= TAR_MARK_AT + sizeof "ustar" &&
	              memchr(raw->data, '\0', TAR_MARK_AT) != NULL &&
	              memcmp(raw->data + TAR_MARK_AT, "ustar", strlen("ustar")) == 0;

	return is_tar || starts_with(start, "%PDF-") ||
	       (starts_with_any(start, signatures) &&
	        memchr(raw->data, '\0', min_size(raw->length, 32)) != NULL);
}

enum content_kind sniff_content(const struct buffer *bytes)
{
	size_t hole = 0;

	/* A log that was cut while it was open starts with NULs. Pairs keep UTF-16 in step. */
	while (hole + 2 < bytes->length && bytes->data[hole] == '\0' &&
	       bytes->data[hole + 1] == '\0')
		hole += 2;
	if (hole + 2 >= bytes->length)
		hole = 0;
	size_t length = min_size(bytes->length - hole, SNIFFED_BYTES);

	if (length == 0)
		return CONTENT_TEXT;
	struct census census = take_census((const uint8_t *)bytes->data + hole, length);
	size_t nuls = census.nuls[0] + census.nuls[1];

	/*
	 * Compressed data has a control in every twelve bytes. Chat logs and art may too, but no
	 * NUL.
	 */
	bool is_noise = 40 * census.controls > length && nuls > 0;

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
