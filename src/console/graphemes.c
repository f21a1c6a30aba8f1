#include "console/graphemes.h"

#include <utf8proc.h>

#include "base/maths.h"

enum { SOFT_HYPHEN = 0xad, FIRST_MARK = 0x300, NON_JOINER = 0x200c };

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

bool grapheme_is_accent(int32_t code)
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

static bool is_emoji(int32_t code)
{
	return utf8proc_get_property(code)->boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC;
}

static bool goes_on_emoji(const struct grapheme *grapheme, int32_t code)
{
	int32_t base = grapheme->codes[0];
	bool is_skin_tone = code >= 0x1f3fb && code <= 0x1f3ff;
	bool is_tag = code >= 0xe0020 && code <= 0xe007f;

	if (is_emoji(base))
		return code == AS_EMOJI || is_skin_tone || is_tag ||
		       (grapheme->has_joiner && is_emoji(code));
	return (code == AS_EMOJI || code == KEYCAP) &&
	       (base == '#' || base == '*' || (base >= '0' && base <= '9'));
}

struct grapheme grapheme_begin(int32_t code)
{
	return (struct grapheme){{code}, 1, code < FIRST_MARK ? 1 : width_of(code), false};
}

static void add_code(struct grapheme *grapheme, int32_t code)
{
	if (grapheme->count < CLUSTER_MAX_CODES)
		grapheme->codes[grapheme->count++] = code;
}

bool grapheme_extend(struct grapheme *grapheme, int32_t code)
{
	bool has_room = grapheme->count + grapheme->has_joiner < CLUSTER_MAX_CODES;

	if (code < FIRST_MARK || grapheme->width == 0)
		return false;
	if (has_room && (goes_on_emoji(grapheme, code) ||
	                 (grapheme->width == 1 && pairs_with(grapheme->codes[0], code)))) {
		if (grapheme->has_joiner && is_emoji(code))
			add_code(grapheme, JOINER);
		add_code(grapheme, code);
		grapheme->width = 2;
	} else if (width_of(code) > 0) {
		return false;
	} else if (grapheme_is_accent(code)) {
		add_code(grapheme, code);
		/* The halves of a pair are left apart, as a terminal counts their cells. */
		if (grapheme->width == width_of(grapheme->codes[0]))
			grapheme->count =
				(int)utf8proc_normalize_utf32(grapheme->codes, grapheme->count,
			                                      UTF8PROC_COMPOSE | UTF8PROC_STABLE);
	}
	grapheme->has_joiner = code == JOINER;
	return true;
}

uint32_t grapheme_glyph(const struct grapheme *grapheme, struct clusters *clusters)
{
	uint32_t glyph = clusters_glyph(clusters, grapheme->codes, grapheme->count);

	return grapheme->width == 2 ? glyph | GLYPH_WIDE : glyph;
}
