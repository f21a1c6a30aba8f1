#include "output/pictures/stamps.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/alloc.h"
#include "base/maths.h"
#include "fit/geometry.h"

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

static bool covers(uint32_t glyph, double x, double y)
{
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
				count += covers(glyph, (at.rem + (x + 0.5) / FINE) / stamp.width,
				                (at.quot + (y + 0.5) / FINE) / stamp.height);
		stamp.cover[pixel] = (uint8_t)(count * 255 / (FINE * FINE));
	}
}

static void draw_rule(struct stamp stamp, int y)
{
	memset(stamp.cover + y * stamp.width, 255,
	       (size_t)stamp.width * (size_t)max_int(stamp.height / 16, 1));
}

/*
 * Marks go on their base. Of an emoji sequence only the first shows, as joining them takes a
 * shaper.
 */
static void draw_letter(struct stamps *stamps, uint32_t glyph, const struct clusters *clusters,
                        struct stamp stamp)
{
	char text[GLYPH_MAX_BYTES];
	const char *end = clusters_put(clusters, glyph, text);
	int x = 0;

	for (const char *at = text;
	     at < end && (at == text || clusters_reach(clusters, glyph) == 0);) {
		int32_t code;

		at += utf8proc_iterate((const uint8_t *)at, end - at, &code);
		int advance = font_draw(stamps->font, code, x, stamp);

		if (advance < 0) {
			stamps->missing = stamps->missing != 0 ? stamps->missing : code;
			advance = font_draw(stamps->font, '?', x, stamp);
		}
		x += max_int(advance, 0);
	}
}

static void apply_attrs(uint32_t attrs, struct stamp stamp)
{
	for (int y = 0; y < stamp.height; y++) {
		uint8_t *row = stamp.cover + y * stamp.width;
		int lean = attrs & ATTR_ITALIC ? (stamp.height * 3 / 4 - y) / 6 : 0;

		for (int x = stamp.width - 1; x >= 0; x--) {
			int from = x - max_int(lean, 0);
			int cover = from >= 0 ? row[from] : 0;

			row[x] = (uint8_t)min_int(cover + ((attrs & ATTR_BOLD) && from > 0
			                                           ? row[from - 1] * 2 / 3
			                                           : 0),
			                          255);
		}
	}
	if (attrs & ATTR_UNDERLINE)
		draw_rule(stamp, stamp.height * 7 / 8);
	if (attrs & ATTR_STRIKE)
		draw_rule(stamp, stamp.height / 2);
}

struct stamp stamps_find(struct stamps *stamps, struct cell cell, const struct clusters *clusters)
{
	uint64_t key = (cell.pen & SHAPING_ATTRS) << 32 | cell.glyph;
	size_t slot = key * 0x9e3779b97f4a7c15U >> (64 - STAMP_CACHE_BITS);
	struct stamp stamp = {stamps->cell_width * (cell.glyph & GLYPH_WIDE ? 2 : 1),
	                      stamps->cell_height, stamps->cache[slot].cover};
	size_t size = (size_t)stamp.width * (size_t)stamp.height;

	if (stamps->cache[slot].key == key)
		return stamp;
	free(stamp.cover);
	stamp.cover = stamps->cache[slot].cover = xcalloc(size, 1);
	stamps->cache[slot].key = key;
	if (is_braille(cell.glyph) || geometry_knows(cell.glyph)) {
		draw_shape(cell.glyph, stamp);
	} else {
		draw_letter(stamps, cell.glyph, clusters, stamp);
		apply_attrs(pen_attrs(cell.pen), stamp);
	}
	for (size_t i = 0; i < size; i++)
		stamp.cover[i] = (uint8_t)((stamp.cover[i] + stamps->step / 2) / stamps->step *
		                           stamps->step);
	return stamp;
}

void stamps_free(struct stamps *stamps)
{
	for (size_t i = 0; i < COUNT_OF(stamps->cache); i++)
		free(stamps->cache[i].cover);
	font_close(stamps->font);
}
