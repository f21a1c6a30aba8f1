#include "output/pictures/stamps.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/alloc.h"
#include "base/maths.h"
#include "fit/geometry.h"
#include "output/pictures/boxes.h"

#define DOT_RADIUS 0.165 /* of a cell's width */

enum { FINE = 4, SHAPING_ATTRS = ATTR_BOLD | ATTR_ITALIC | ATTR_UNDERLINE | ATTR_STRIKE };

double stamps_shade(uint32_t glyph)
{
	return glyph >= LIGHT_SHADE && glyph <= DARK_SHADE ? (glyph - LIGHT_SHADE + 1) / 4.0 : 0;
}

static bool is_braille(uint32_t glyph)
{
	return glyph >> 8 == FIRST_BRAILLE >> 8;
}

static bool covers(uint32_t glyph, const struct stamp *stamp, struct vec pixel)
{
	double x = pixel.x / stamp->width;
	double y = pixel.y / stamp->height;

	if (boxes_know(glyph))
		return boxes_cover(glyph, stamp, pixel);
	if (!is_braille(glyph))
		return geometry_covers(glyph, x, y);
	int across = (int)(x * DOTS_ACROSS);
	int down = (int)(y * DOTS_DOWN);
	struct vec offset = {x - (across + 0.5) / DOTS_ACROSS, 2 * (y - (down + 0.5) / DOTS_DOWN)};

	return (glyph & geometry_braille(1U << (down * DOTS_ACROSS + across)) & 0xff) != 0 &&
	       vec_length(offset) < DOT_RADIUS;
}

static void draw_shape(uint32_t glyph, struct stamp stamp)
{
	for (int pixel = 0; pixel < stamp.width * stamp.height; pixel++) {
		div_t at = div(pixel, stamp.width);
		int count = 0;

		for (int y = 0; y < FINE; y++)
			for (int x = 0; x < FINE; x++)
				count += covers(glyph, &stamp,
				                (struct vec){at.rem + (x + 0.5) / FINE,
				                             at.quot + (y + 0.5) / FINE});
		stamp.cover[pixel] = (uint8_t)(count * 255 / (FINE * FINE));
	}
}

static void draw_rule(struct stamp stamp, int y)
{
	memset(stamp.cover + y * stamp.width, 255,
	       (size_t)stamp.width * (size_t)max_int(stamp.height / 16, 1));
}

static void draw_letter(struct stamps *stamps, struct cell cell, const struct clusters *clusters,
                        struct stamp *stamp)
{
	struct character character = {.is_wide = (cell.glyph & GLYPH_WIDE) != 0,
	                              .is_italic = (cell.pen & ATTR_ITALIC) != 0};
	char text[GLYPH_MAX_BYTES];
	const char *end = clusters_put(clusters, cell.glyph, text);
	int32_t code;

	for (const char *at = text; at < end; character.codes[character.count++] = (uint32_t)code)
		at += utf8proc_iterate((const uint8_t *)at, end - at, &code);
	code = (int32_t)character.codes[0];
	bool is_blank = utf8proc_category(code) == UTF8PROC_CATEGORY_ZS ||
	                utf8proc_get_property(code)->ignorable;

	if ((is_blank && character.count == 1) || font_draw(stamps->font, &character, stamp) ||
	    is_blank)
		return;
	stamps->missing = stamps->missing != 0 ? stamps->missing : code;
	font_draw(stamps->font, &(struct character){.codes = {'?'}, .count = 1}, stamp);
}

static void embolden(struct stamp stamp)
{
	for (int y = 0; y < stamp.height; y++) {
		uint8_t *row = stamp.cover + y * stamp.width;

		for (int x = stamp.width - 1; x > 0; x--)
			row[x] = (uint8_t)min_int(row[x] + row[x - 1] * 2 / 3, 255);
	}
}

static void draw(struct stamps *stamps, struct cell cell, const struct clusters *clusters,
                 struct stamp *stamp)
{
	if (is_braille(cell.glyph) || geometry_knows(cell.glyph) || boxes_know(cell.glyph)) {
		draw_shape(cell.glyph, *stamp);
	} else {
		draw_letter(stamps, cell, clusters, stamp);
		if ((cell.pen & ATTR_BOLD) && stamp->colours == NULL)
			embolden(*stamp);
	}
	if (cell.pen & ATTR_UNDERLINE)
		draw_rule(*stamp, stamp->height * 7 / 8);
	if (cell.pen & ATTR_STRIKE)
		draw_rule(*stamp, stamp->height / 2);
}

/* A small, faint letter keeps at least its strongest pixels. */
static void round_cover(struct stamp stamp, int step)
{
	uint8_t *end = stamp.cover + stamp.width * stamp.height;
	int most = 0;

	for (const uint8_t *cover = stamp.cover; cover < end; cover++)
		most = max_int(most, *cover);
	for (uint8_t *cover = stamp.cover; most > 0 && cover < end; cover++)
		*cover = (uint8_t)((*cover * max_int(most, step) / most + step / 2) / step * step);
}

static void free_stamp(struct stamp stamp)
{
	free(stamp.cover);
	free(stamp.colours);
}

struct stamp stamps_find(struct stamps *stamps, struct cell cell, const struct clusters *clusters)
{
	uint64_t key = (cell.pen & SHAPING_ATTRS) << 32 | cell.glyph;
	size_t slot = key * 0x9e3779b97f4a7c15U >> (64 - STAMP_CACHE_BITS);
	struct stamp *stamp = &stamps->cache[slot].stamp;

	if (stamps->cache[slot].key == key)
		return *stamp;
	free_stamp(*stamp);
	*stamp = (struct stamp){.width = stamps->cell_width * (cell.glyph & GLYPH_WIDE ? 2 : 1),
	                        .height = stamps->cell_height};
	stamp->cover = xcalloc((size_t)stamp->width * (size_t)stamp->height, 1);
	stamps->cache[slot].key = key;
	draw(stamps, cell, clusters, stamp);
	round_cover(*stamp, stamps->step);
	return *stamp;
}

void stamps_free(struct stamps *stamps)
{
	for (size_t i = 0; i < COUNT_OF(stamps->cache); i++)
		free_stamp(stamps->cache[i].stamp);
	font_close(stamps->font);
}
