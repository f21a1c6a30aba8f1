#include "pages/phrase.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/alloc.h"

#define KERNING 0.6 /* of the room that two letters leave between them */
#define MOST_KERNING 2.2

enum { LONGEST_WORD = 20 }; /* in code points; a font draws a longer one in parts */

struct reader {
	struct phrase *phrase;
	struct lettering *lettering;
	enum joint joint; /* for the next segment */

	/* Characters that wait for the font to draw them together. */
	int32_t codes[LONGEST_WORD + CLUSTER_MAX_CODES];
	int count, colour;
};

/* Digits all take the same room, so that a clock stands still. */
static double kerning_between(const struct segment *before, const struct segment *segment)
{
	double room = MOST_KERNING / KERNING;

	if (before->stroked.letter == NULL || segment->stroked.letter == NULL || before->is_digit ||
	    segment->is_digit)
		return 0;
	for (int band = 0; band < PROFILE_BANDS; band++)
		room = lesser(room, before->profile.right[band] + segment->profile.left[band]);
	return KERNING * room;
}

static void add_segment(struct phrase *phrase, struct segment segment)
{
	if (segment.stroked.letter != NULL)
		segment.profile = strokes_profile(&segment.stroked);
	if (phrase->count > 0 && segment.joint < JOINT_SPACE)
		segment.kerning = kerning_between(&phrase->segments[phrase->count - 1], &segment);
	phrase->segments =
		xgrow(phrase->segments, &phrase->capacity, phrase->count + 1, sizeof segment);
	phrase->segments[phrase->count++] = segment;
}

static bool is_digit(int32_t code)
{
	return code >= '0' && code <= '9';
}

/* A font's own digits may differ in width and in height, so each is given the room of an 8. */
static void make_tabular(struct lettering *lettering, struct segment *segment)
{
	struct word eight;

	segment->profile = (struct profile){0};
	if (!lettering_draw(lettering, (const int32_t[]){'8'}, 1, false, &eight))
		return;
	segment->word.corner.x += (eight.advance - segment->word.advance) / 2;
	segment->word.advance = eight.advance;
	free(eight.bitmap.pixels);
}

static bool add_from_font(struct reader *reader, const int32_t *codes, int count, bool is_wide)
{
	int direction = utf8proc_get_property(codes[0])->bidi_class;
	struct segment segment = {.joint = reader->joint,
	                          .is_digit = is_digit(codes[0]),
	                          .is_right_to_left = direction == UTF8PROC_BIDI_CLASS_R ||
	                                              direction == UTF8PROC_BIDI_CLASS_AL,
	                          .colour = reader->colour};

	if (!lettering_draw(reader->lettering, codes, count, is_wide, &segment.word))
		return false;
	segment.profile.is_tall = segment.word.corner.y < -1.2;
	segment.profile.has_tail = segment.word.corner.y + segment.word.size.y > 0.15;
	if (segment.is_digit)
		make_tabular(reader->lettering, &segment);
	add_segment(reader->phrase, segment);
	reader->joint = JOINT_TIGHT;
	return true;
}

/* If no one font has all of a word, each code point may still be in some font. */
static void end_word(struct reader *reader, bool is_wide)
{
	int count = reader->count;

	reader->count = 0;
	if (count == 0 || add_from_font(reader, reader->codes, count, is_wide))
		return;
	for (int i = 0; i < count; i++)
		if (!utf8proc_get_property(reader->codes[i])->ignorable &&
		    !add_from_font(reader, &reader->codes[i], 1, is_wide))
			reader->phrase->missing = (uint32_t)reader->codes[i];
}

static void loosen(struct reader *reader, enum joint joint)
{
	if (reader->joint < joint)
		reader->joint = joint;
}

static bool is_blank(struct cell cell, int32_t code)
{
	return (cell.pen & ATTR_HIDDEN) || utf8proc_category(code) == UTF8PROC_CATEGORY_ZS ||
	       (pen_fg(cell.pen) != PEN_DEFAULT && pen_fg(cell.pen) == pen_bg(cell.pen));
}

static void read_cell(struct reader *reader, struct cell cell, const struct clusters *clusters)
{
	int32_t codes[CLUSTER_MAX_CODES];
	int count = clusters_codes(clusters, cell.glyph, codes);
	bool is_wide = (cell.glyph & GLYPH_WIDE) != 0;
	struct stroked stroked;
	bool is_built_in = !reader->lettering->is_chosen && strokes_find(codes, count, &stroked);
	bool breaks_after = is_wide || codes[0] == '-' || codes[0] == '/';
	bool stands_alone = is_built_in || is_wide || is_digit(codes[0]);

	if (stands_alone || is_blank(cell, codes[0]) || reader->count >= LONGEST_WORD ||
	    reader->colour != pen_fg(cell.pen))
		end_word(reader, false);
	reader->colour = pen_fg(cell.pen);
	if (is_blank(cell, codes[0])) {
		loosen(reader, JOINT_SPACE);
		return;
	}
	if (is_built_in) {
		add_segment(reader->phrase, (struct segment){.stroked = stroked,
		                                             .joint = reader->joint,
		                                             .is_digit = is_digit(codes[0]),
		                                             .colour = reader->colour});
		reader->joint = JOINT_TIGHT;
	} else {
		memcpy(reader->codes + reader->count, codes, (size_t)count * sizeof *codes);
		reader->count += count;
	}
	if (stands_alone || breaks_after)
		end_word(reader, is_wide);
	if (breaks_after)
		loosen(reader, JOINT_BREAKABLE);
}

bool phrase_read(struct phrase *phrase, struct lines_shown lines, int first, size_t most,
                 const struct clusters *clusters, struct lettering *lettering)
{
	struct reader reader = {.phrase = phrase, .lettering = lettering};
	size_t characters = 0;

	for (int row = first; row < lines.screen->count; row++)
		for (int col = 0; col < layout_line(lines, row)->length; col++)
			characters += line_cell(layout_line(lines, row), col).glyph != ' ';
	for (int row = first; row < lines.screen->count && characters <= most; row++) {
		const struct line *line = layout_line(lines, row);

		for (int col = 0; col < line->length && phrase->missing == 0; col++)
			if ((line_cell(line, col).glyph & GLYPH_TAIL) == 0)
				read_cell(&reader, line_cell(line, col), clusters);
		if (!line->wraps) {
			end_word(&reader, false);
			loosen(&reader, JOINT_NEW_LINE);
		}
	}
	end_word(&reader, false);
	return characters <= most && phrase->missing == 0;
}

void phrase_spell(struct phrase *phrase, const char *word)
{
	for (; *word != '\0'; word++)
		add_segment(phrase,
		            (struct segment){.stroked.letter = alphabet_letter((uint8_t)*word),
		                             .colour = PEN_DEFAULT});
}

void phrase_free(struct phrase *phrase)
{
	for (size_t i = 0; i < phrase->count; i++)
		free(phrase->segments[i].word.bitmap.pixels);
	free(phrase->segments);
}
