#include "fit/matcher.h"

#include <stdlib.h>

#include "fit/geometry.h"

/* A glyph is measured at this many points in each sample: enough for eighths and for thirds. */
enum { FINE_ACROSS = 2, FINE_DOWN = 3, FULL = FINE_ACROSS * FINE_DOWN, WHOLE_CELL = MOST_SHAPES };

static void measure(uint32_t glyph, int *cover)
{
	enum { ACROSS = SAMPLES_ACROSS * FINE_ACROSS, DOWN = SAMPLES_DOWN * FINE_DOWN };

	memset(cover, 0, SAMPLES * sizeof *cover);
	for (int y = 0; y < DOWN; y++)
		for (int x = 0; x < ACROSS; x++)
			cover[y / FINE_DOWN * SAMPLES_ACROSS + x / FINE_ACROSS] +=
				geometry_covers(glyph, (x + 0.5) / ACROSS, (y + 0.5) / DOWN);
}

/* By a bell curve, of the width that two blurs of a fifth of a cell make. */
static void blur(const int *cover, int *blurred)
{
	static const int weights[SAMPLES_DOWN] = {32, 22, 7, 1};
	int across[SAMPLES] = {0};

	for (int i = 0; i < SAMPLES; i++)
		for (int x = 0; x < SAMPLES_ACROSS; x++)
			across[i] += cover[i - i % SAMPLES_ACROSS + x] *
			             weights[abs(x - i % SAMPLES_ACROSS)];
	for (int i = 0; i < SAMPLES; i++) {
		blurred[i] = 0;
		for (int y = 0; y < SAMPLES_DOWN; y++)
			blurred[i] += across[y * SAMPLES_ACROSS + i % SAMPLES_ACROSS] *
			              weights[abs(y - i / SAMPLES_ACROSS)];
	}
}

static void set_overlaps(struct matcher *matcher, int shape, const int *blurred)
{
	for (int line = 0; line < SAMPLES_DOWN; line++) {
		matcher->overlaps[line][0][shape] = 0;
		for (unsigned pattern = 1; pattern < 1 << SAMPLES_ACROSS; pattern++)
			matcher->overlaps[line][pattern][shape] =
				matcher->overlaps[line][pattern & (pattern - 1)][shape] +
				FULL * blurred[line * SAMPLES_ACROSS + __builtin_ctz(pattern)];
	}
}

static void add_shape(struct matcher *matcher, uint32_t glyph, const int *blurred_whole)
{
	int shape = matcher->count++;
	int cover[SAMPLES];
	int blurred[SAMPLES];

	matcher->glyphs[shape] = glyph;
	measure(glyph, cover);
	blur(cover, blurred);
	set_overlaps(matcher, shape, blurred);
	for (int i = 0; i < SAMPLES; i++) {
		matcher->sizes[shape][false] += cover[i] * blurred[i];
		matcher->sizes[shape][true] += (FULL - cover[i]) * (blurred_whole[i] - blurred[i]);
	}
}

static bool is_half(uint32_t glyph)
{
	return glyph == geometry_quadrants(0xc) || glyph == geometry_quadrants(0x5);
}

/*
 * In many fonts a glyph stops short of the top of its cell, so the top is best left to the ground.
 */
static bool is_preferred(uint32_t glyph, uint32_t opposite)
{
	int top = geometry_covers(glyph, 0.3, 0.01) + geometry_covers(glyph, 0.7, 0.01);

	return top == 1 ? glyph < opposite : top == 0;
}

void matcher_init(struct matcher *matcher, uint32_t last, bool plain)
{
	int cover[SAMPLES];
	int whole[SAMPLES];

	matcher->count = 0;
	memset(matcher->sizes, 0, sizeof matcher->sizes);
	memset(matcher->cache, 0, sizeof matcher->cache);
	measure(FULL_BLOCK, cover);
	blur(cover, whole);
	set_overlaps(matcher, WHOLE_CELL, whole);
	add_shape(matcher, ' ', whole);
	for (uint32_t glyph = FIRST_BLOCK; glyph <= last;
	     glyph = glyph == LAST_BLOCK ? FIRST_SEXTANT : glyph + 1) {
		uint32_t opposite = geometry_opposite(glyph);

		if (geometry_knows(glyph) && (opposite == 0 || is_preferred(glyph, opposite)) &&
		    (!plain || is_half(glyph)))
			add_shape(matcher, glyph, whole);
	}
}

/* The blurred difference of mask and shape, squared, is their sizes less twice their overlap. */
static struct match search(const struct matcher *matcher, uint32_t mask)
{
	const int32_t *lines[SAMPLES_DOWN];
	struct match best = {0};
	int32_t best_score = INT32_MAX;
	int32_t whole = 0;

	for (int line = 0; line < SAMPLES_DOWN; line++) {
		lines[line] = matcher->overlaps[line][mask >> line * SAMPLES_ACROSS & 0xf];
		whole += lines[line][WHOLE_CELL];
	}
	for (int shape = 0; shape < matcher->count; shape++) {
		int32_t overlap = 0;

		for (int line = 0; line < SAMPLES_DOWN; line++)
			overlap += lines[line][shape];
		int32_t direct = matcher->sizes[shape][false] - 2 * overlap;
		int32_t inverse = matcher->sizes[shape][true] - 2 * (whole - overlap);

		if (min_int(direct, inverse) < best_score) {
			best_score = min_int(direct, inverse);
			best = (struct match){(uint8_t)shape, inverse < direct};
		}
	}
	return best;
}

struct match matcher_find(struct matcher *matcher, uint32_t mask)
{
	uint32_t slot = mask * 0x9e3779b1U >> (32 - MATCH_CACHE_BITS);

	if (matcher->cache[slot].mask != mask) {
		matcher->cache[slot].mask = mask;
		matcher->cache[slot].match = search(matcher, mask);
	}
	return matcher->cache[slot].match;
}
