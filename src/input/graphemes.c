#include "input/graphemes.h"

#include <string.h>
#include <utf8proc.h>

#include "base/maths.h"
#include "input/escapes.h"

enum {
	REPLACEMENT = 0xfffd,

	NON_JOINER = 0x200c,
	KEYCAP = 0x20e3,
	SOFT_HYPHEN = 0xad,
	MAX_RAW_CODES = 16,
};

static int32_t decode(struct grapheme_reader *reader)
{
	utf8proc_int32_t code;

	if (*reader->at < 0x80)
		return *reader->at++;
	utf8proc_ssize_t length = utf8proc_iterate(reader->at, reader->end - reader->at, &code);

	reader->at += length > 0 ? length : 1;
	if (length <= 0 && reader->bad_line == 0)
		reader->bad_line = reader->line;
	return length > 0 ? code : REPLACEMENT;
}

/* Moves on to the next code point that matters, and returns the one that was ahead. */
static int32_t advance(struct grapheme_reader *reader)
{
	int32_t taken = reader->ahead;

	reader->line += taken == '\n';
	for (reader->ahead = CODE_END; reader->ahead == CODE_END && reader->at < reader->end;) {
		int32_t code = decode(reader);

		if (code == ESC || (code >= 0x80 && code < 0xa0))
			reader->at = escape_skip(code, reader->at, reader->end, &reader->pen);
		else if ((code >= ' ' && code != 0x7f) || (code >= '\b' && code <= '\n') ||
		         code == '\r')
			reader->ahead = code;
	}
	return taken;
}

void graphemes_open(struct grapheme_reader *reader, const char *bytes, size_t length)
{
	const uint8_t *start = (const uint8_t *)(length > 0 ? bytes : "");

	*reader = (struct grapheme_reader){.at = start, .end = start + length, .line = 1};
	advance(reader);
}

static bool is_flag_letter(int32_t code)
{
	return code >= 0x1f1e6 && code <= 0x1f1ff;
}

static bool is_hangul_jamo(int32_t code)
{
	return code >= 0x1100 && code <= 0x11ff;
}

/* Variation selectors, skin tones and the like, whose effect on width terminals disagree on. */
static bool is_emoji_part(int32_t code)
{
	return code == KEYCAP || (code >= 0xfe00 && code <= 0xfe0f) ||
	       (code >= 0x1f3fb && code <= 0x1f3ff) || code >= 0xe0000;
}

/* Marks with no base, bidirectional controls, byte-order marks and such take no cell. */
static int base_width(int32_t code)
{
	utf8proc_category_t category = utf8proc_category(code);

	if (category == UTF8PROC_CATEGORY_CF || (is_hangul_jamo(code) && code >= 0x1160))
		return 0;
	if (category == UTF8PROC_CATEGORY_MC || is_flag_letter(code))
		return 1;
	return category == UTF8PROC_CATEGORY_LM ? max_int(utf8proc_charwidth(code), 1)
	                                        : utf8proc_charwidth(code);
}

/* Keeps the base and the marks that every terminal puts in the same cells. */
static void keep_portable(struct grapheme *grapheme, const int32_t *codes, int count)
{
	for (int i = 0; i < count && grapheme->count < CLUSTER_MAX_CODES; i++) {
		utf8proc_category_t category = utf8proc_category(codes[i]);
		int width = base_width(codes[i]);

		if (grapheme->count == 0) {
			if (width == 0)
				continue;
		} else if (category == UTF8PROC_CATEGORY_MC || is_flag_letter(codes[i])) {
			if (grapheme->width == 2)
				continue;
		} else if (is_emoji_part(codes[i]) ||
		           (category != UTF8PROC_CATEGORY_MN && category != UTF8PROC_CATEGORY_ME &&
		            codes[i] != NON_JOINER)) {
			continue;
		}
		grapheme->codes[grapheme->count++] = codes[i];
		grapheme->width += width;
	}
}

/* Unicode joins some letters, such as Indic consonants; terminals give each a cell. */
static bool continues(int32_t last, int32_t next, utf8proc_int32_t *state)
{
	utf8proc_category_t category = utf8proc_category(next);
	bool is_letter = category == UTF8PROC_CATEGORY_LO || category == UTF8PROC_CATEGORY_LM;

	return next >= 0x300 && !utf8proc_grapheme_break_stateful(last, next, state) &&
	       (!is_letter || is_hangul_jamo(next) || is_hangul_jamo(last));
}

static struct grapheme read_printable(struct grapheme_reader *reader)
{
	struct grapheme grapheme = {.pen = reader->pen};
	int32_t codes[MAX_RAW_CODES] = {advance(reader)};
	int count = 1;
	utf8proc_int32_t state = 0;

	if (codes[0] < SOFT_HYPHEN && reader->ahead < 0x300)
		return (struct grapheme){{codes[0]}, 1, 1, grapheme.pen};
	for (int32_t last = codes[0]; continues(last, reader->ahead, &state);) {
		last = advance(reader);
		if (count < MAX_RAW_CODES)
			codes[count++] = last;
	}
	count = (int)utf8proc_normalize_utf32(codes, count, UTF8PROC_COMPOSE | UTF8PROC_STABLE);
	keep_portable(&grapheme, codes, count);
	return grapheme;
}

/* As man writes them: a letter over itself is bold, and one with an underscore is underlined. */
static void overstrike(struct grapheme *under, const struct grapheme *over)
{
	uint32_t kept = under->pen & (ATTR_BOLD | ATTR_UNDERLINE);

	if (memcmp(under->codes, over->codes, sizeof under->codes) == 0)
		kept |= ATTR_BOLD;
	else if (under->codes[0] == '_' || over->codes[0] == '_')
		kept |= ATTR_UNDERLINE;
	if (over->codes[0] != '_')
		*under = *over;
	under->pen |= kept;
}

static struct grapheme read_overstruck(struct grapheme_reader *reader)
{
	struct grapheme grapheme = read_printable(reader);

	while (reader->ahead == '\b') {
		while (reader->ahead == '\b')
			advance(reader);
		if (reader->ahead >= ' ') {
			struct grapheme over = read_printable(reader);

			overstrike(&grapheme, &over);
		}
	}
	return grapheme;
}

struct grapheme graphemes_next(struct grapheme_reader *reader)
{
	for (;;) {
		if (reader->ahead >= ' ') {
			struct grapheme grapheme = read_overstruck(reader);

			reader->has_printed = reader->has_printed || grapheme.width > 0;
			if (grapheme.width > 0)
				return grapheme;
			continue;
		}
		int32_t code = advance(reader);

		if (code == '\r' && reader->ahead != '\n')
			return (struct grapheme){.codes = {'\n'}};
		if (code != '\r' && code != '\b')
			return (struct grapheme){.codes = {code}};
	}
}

struct cell grapheme_cell(const struct grapheme *grapheme, struct clusters *clusters)
{
	uint32_t glyph = clusters_glyph(clusters, grapheme->codes, grapheme->count);

	return cell_make(grapheme->width == 2 ? glyph | GLYPH_WIDE : glyph, grapheme->pen);
}
