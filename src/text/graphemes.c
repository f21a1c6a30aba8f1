#include "text/graphemes.h"

#include <string.h>
#include <utf8proc.h>

#include "base/maths.h"
#include "text/escapes.h"

enum {
	REPLACEMENT = 0xfffd,
	NON_JOINER = 0x200c,
	KEYCAP = 0x20e3,
	SOFT_HYPHEN = 0xad,
	FIRST_MARK = 0x300,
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

/* The vowels and finals, which are drawn into the first letter of their syllable. */
static bool is_trailing_jamo(int32_t code)
{
	return (code >= 0x1160 && code <= 0x11ff) || (code >= 0xd7b0 && code <= 0xd7ff);
}

static bool is_mark(int32_t code)
{
	utf8proc_category_t category = utf8proc_category(code);

	return category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME ||
	       is_trailing_jamo(code);
}

/* The cells that a terminal gives it. utf8proc gives none to many that take one. */
static int width_of(int32_t code)
{
	const utf8proc_property_t *property = utf8proc_get_property(code);

	if (is_mark(code) || property->category == UTF8PROC_CATEGORY_ZL ||
	    property->category == UTF8PROC_CATEGORY_ZP)
		return 0;
	/* Of the format characters, only this and signs such as U+0600 show. */
	if (property->category == UTF8PROC_CATEGORY_CF)
		return code == SOFT_HYPHEN || property->boundclass == UTF8PROC_BOUNDCLASS_PREPEND;
	return is_flag_letter(code) ? 1 : max_int(utf8proc_charwidth(code), 1);
}

/* Of what takes no cell, those that leave their base as wide as it was in every terminal. */
static bool is_portable(int32_t code)
{
	bool is_selector = (code >= 0xfe00 && code <= 0xfe0f) || code >= 0xe0000;

	return code == NON_JOINER || (is_mark(code) && !is_selector && code != KEYCAP);
}

/* Whether it is drawn as one with a narrow character before it, in their two cells. */
static bool pairs_with(int32_t base, int32_t code)
{
	return width_of(code) == 1 && (utf8proc_category(code) == UTF8PROC_CATEGORY_MC ||
	                               (is_flag_letter(base) && is_flag_letter(code)));
}

/* Reads on over what takes no cell, keeping the marks that there is room for. */
static int read_marks(struct grapheme_reader *reader, int32_t *codes, int count)
{
	while (reader->ahead >= FIRST_MARK && width_of(reader->ahead) == 0) {
		int32_t code = advance(reader);

		if (count < MAX_RAW_CODES && is_portable(code))
			codes[count++] = code;
	}
	return count;
}

/* Its width is 0 if there was nothing to show, as for a mark with no base. */
static struct grapheme read_printable(struct grapheme_reader *reader)
{
	struct grapheme grapheme = {.pen = reader->pen};
	int32_t codes[MAX_RAW_CODES] = {advance(reader)};

	if (codes[0] < FIRST_MARK && reader->ahead < FIRST_MARK)
		return (struct grapheme){{codes[0]}, 1, 1, grapheme.pen};
	int count = read_marks(reader, codes, 1);

	grapheme.width = width_of(codes[0]);
	count = (int)utf8proc_normalize_utf32(codes, count, UTF8PROC_COMPOSE | UTF8PROC_STABLE);
	if (grapheme.width == 1 && count < CLUSTER_MAX_CODES && reader->ahead >= FIRST_MARK &&
	    pairs_with(codes[0], reader->ahead)) {
		codes[count] = advance(reader);
		count = read_marks(reader, codes, count + 1);
		grapheme.width = 2;
	}
	grapheme.count = min_int(count, CLUSTER_MAX_CODES);
	memcpy(grapheme.codes, codes, (size_t)grapheme.count * sizeof *codes);
	return grapheme;
}

/* As man writes them: a letter over itself is bold, and one with an underscore is underlined. */
static void overstrike(struct grapheme *under, const struct grapheme *over)
{
	uint32_t kept = pen_attrs(under->pen) & (ATTR_BOLD | ATTR_UNDERLINE);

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
