#include "gfx/canvas.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "gfx/tile.h"

#define MATTER_VEILING 0.6F /* a veil takes no more than this part of matter's brightness */

enum { FAINTEST_LIGHT = 12 }; /* of 255; less would change nothing that it fell on */

static size_t area_of(const struct canvas *canvas)
{
	return canvas_index(canvas, 0, canvas->rows);
}

void canvas_init(struct canvas *canvas, const struct page *page)
{
	size_t area = grid_area(&page->grid);

	*canvas = (struct canvas){
		.cols = page->grid.cols,
		.rows = page->grid.rows,
		.page = page,
		.patches = xcalloc(area, sizeof *canvas->patches),
		.touched = xcalloc(bits_words(area), sizeof *canvas->touched),
		.copied = xcalloc(bits_words(area), sizeof *canvas->copied),
		.was_copied = xcalloc(bits_words(area), sizeof *canvas->was_copied),
		.unchanged = xcalloc(bits_words(area), sizeof *canvas->unchanged),
		.flips = xcalloc((size_t)page->grid.cols + 2, sizeof *canvas->flips),
	};
	bloom_init(&canvas->bloom, canvas->cols, canvas->rows);
	sheet_fit(&canvas->scratch, page, DOT_SIZE);
}

void canvas_clear(struct canvas *canvas)
{
	uint64_t *spare = canvas->was_copied;

	/* The next picture will touch much the same cells, which have left the caches by now. */
	for (size_t word = 0; word < bits_words(area_of(canvas)); word++)
		for (uint64_t left = canvas->touched[word] & ~canvas->copied[word]; left != 0;)
			__builtin_prefetch(&canvas->patches[word * 64 + bits_take(&left)]);
	canvas->was_copied = canvas->copied;
	canvas->copied = spare;
	canvas->was_copied_from = canvas->copied_from;
	canvas->copied_from = NULL;
	bits_clear(canvas->copied, area_of(canvas));
	bits_clear(canvas->unchanged, area_of(canvas));
	bits_clear(canvas->touched, area_of(canvas));
	bloom_clear(&canvas->bloom);
	canvas->pool.count = 0;
	canvas->is_painted = false;
}

void canvas_free(struct canvas *canvas)
{
	free(canvas->patches);
	free(canvas->touched);
	free(canvas->copied);
	free(canvas->was_copied);
	free(canvas->unchanged);
	free(canvas->pool.samples);
	bloom_free(&canvas->bloom);
	free(canvas->flips);
	free(canvas->warped.samples);
	free(canvas->warped_cells);
	sheet_free(&canvas->scratch);
	*canvas = (struct canvas){0};
}

/* Gives a patch room for samples that are yet to be set. */
static inline rgba *allot(struct canvas *canvas, struct patch *patch, int count)
{
	struct sample_pool *pool = &canvas->pool;

	patch->count = (uint8_t)count;
	patch->mask = 0;
	if (count == FLAT_SAMPLES)
		return &patch->flat;
	patch->flat = RGBA_NONE;
	patch->first = (uint32_t)pool->count;
	pool->count += (size_t)count;
	if (pool->count > pool->capacity)
		pool->samples =
			xgrow(pool->samples, &pool->capacity, pool->count, sizeof *pool->samples);
	return pool->samples + patch->first;
}

static inline void set_samples(struct canvas *canvas, struct patch *patch, const rgba *samples,
                               int count)
{
	rgba *own = allot(canvas, patch, count);

	for (int i = 0; i < count; i++)
		own[i] = samples[i];
}

/* With no colour, a user's art is best left as its own glyphs. */
static inline bool is_solid_at_home(const struct canvas *canvas, size_t cell)
{
	enum tile_kind kind = canvas->is_overlay ? TILE_NONE : page_tile_kind(canvas->page, cell);

	return kind == TILE_DRAWN || (kind == TILE_BLOCK && !canvas->colours.is_colourless);
}

static void show_tile(struct canvas *canvas, size_t cell)
{
	struct patch *patch = &canvas->patches[cell];
	rgba samples[SAMPLES];
	struct patch tile = tile_patch(canvas->page, &canvas->colours, cell, samples);

	*patch = tile;
	set_samples(canvas, patch, samples, tile.count);
	patch->mask = tile.mask;
}

static inline struct patch *touch(struct canvas *canvas, size_t cell)
{
	struct patch *patch = &canvas->patches[cell];

	if (!bits_has(canvas->touched, cell)) {
		bits_add(canvas->touched, cell);
		if (is_solid_at_home(canvas, cell))
			show_tile(canvas, cell);
		else
			*patch =
				(struct patch){.letter = (uint32_t)cell + 1, .count = FLAT_SAMPLES};
	}
	bits_remove(canvas->copied, cell);
	return patch;
}

void canvas_lift(struct canvas *canvas, uint32_t home)
{
	size_t end = home + (canvas->page->grid.cells[home].glyph & GLYPH_WIDE ? 2 : 1);

	for (size_t cell = home; cell < end; cell++) {
		bits_add(canvas->touched, cell);
		canvas->patches[cell] = (struct patch){.count = FLAT_SAMPLES};
	}
}

/* Of letters in one cell, the last in reading order shows; but a space only if all are spaces. */
static inline uint32_t rank_of(const struct canvas *canvas, uint32_t letter)
{
	enum { NOT_A_SPACE = 1 << 30 };

	return letter != 0 && canvas->page->grid.cells[letter - 1].glyph != ' '
	               ? letter + NOT_A_SPACE
	               : letter;
}

static inline void place_half(struct canvas *canvas, size_t cell, uint32_t letter, paint tint,
                              int fade)
{
	struct patch *patch = touch(canvas, cell);
	bool is_taken = patch_shows_letter(patch) &&
	                rank_of(canvas, patch->letter) > rank_of(canvas, letter);

	if (is_taken && patch->letter != 0 && !page_is_paper(canvas->page, patch->letter - 1))
		return;
	patch->letter = letter;
	patch->glyph = 0;
	/* A letter covers dots, but they show in the gap that a space leaves. */
	if (canvas->page->grid.cells[letter - 1].glyph != ' ')
		patch->dots = 0;
	patch->tint = tint;
	patch->fade = (uint8_t)fade;
}

void canvas_place(struct canvas *canvas, uint32_t home, struct vec at, paint tint, int fade)
{
	bool wide = (canvas->page->grid.cells[home].glyph & GLYPH_WIDE) != 0;
	size_t cell;

	if (fade >= OPAQUE || !page_find(canvas->page, at, &cell) ||
	    (wide && (cell + 1) % (size_t)canvas->cols == 0))
		return;
	/* Bare paper covers nothing, but it does tell that this is a gap in the text. */
	if (page_is_paper(canvas->page, home)) {
		if (bits_has(canvas->touched, cell) && canvas->patches[cell].letter == 0)
			touch(canvas, cell)->letter = home + 1;
		return;
	}
	place_half(canvas, cell, home + 1, tint, fade);
	if (wide)
		place_half(canvas, cell + 1, home + 2, tint, fade);
}

static inline void add_dots(struct patch *patch, unsigned dots, paint ink)
{
	/* A cell's dots share one colour: that of those which show most. */
	if (patch->dots == 0 || bits_count(dots) * paint_opacity(ink) >=
	                                bits_count(patch->dots & ~dots) * paint_opacity(patch->ink))
		patch->ink = ink;
	patch->dots |= (uint8_t)dots;
}

void canvas_dots(struct canvas *canvas, size_t cell, unsigned dots, paint ink)
{
	/* On such art they would show a patch of the wrong colour, so they pass behind it. */
	if (ink != 0 &&
	    (bits_has(canvas->touched, cell) || !tile_has_unknown_colour(canvas->page, cell)))
		add_dots(touch(canvas, cell), dots, ink);
}

static inline void coat_dots(struct patch *patch, paint coat)
{
	if (patch->dots != 0)
		patch->ink = paint_with(paint_on(patch->ink, coat), paint_opacity(patch->ink));
}

/* What a surface does to the dots, and to the letter unless it covers a mere corner. */
static inline void cover(struct patch *patch, uint32_t mask, paint coat)
{
	patch->is_surface = true;
	if (paint_opacity(coat) < HIDING_OPACITY) {
		if (patch->dots != 0 && bits_count(mask) > SAMPLES / 2)
			coat_dots(patch, coat);
		return;
	}
	patch->ink = patch->dots = 0;
	patch->matter &= ~mask;
	if (mask == ALL_SAMPLES || bits_count(mask) >= HIDING_SAMPLES)
		patch->fade = OPAQUE;
}

/* The samples of a patch, which are first made at least this many. */
static inline rgba *refine(struct canvas *canvas, struct patch *patch, int least)
{
	if (patch->count >= least)
		return patch->count == FLAT_SAMPLES ? &patch->flat
		                                    : canvas->pool.samples + patch->first;
	struct patch old = *patch;
	int count = old.count == FLAT_SAMPLES ? least : SAMPLES;
	rgba *finer = allot(canvas, patch, count);
	const rgba *coarser = patch_samples(&old, &canvas->pool);

	for (int i = 0; i < count; i++)
		finer[i] = coarser[patch_sample_at(&old, i)];
	return finer;
}

/* `hiding` is 1 in the lanes where the new samples hide the old ones, and 0 where they add up. */
static inline void blend(struct canvas *canvas, struct patch *patch, const rgba *samples, int count,
                         floats hiding)
{
	canvas->is_painted = true;
	if (patch->count == FLAT_SAMPLES && rgba_is_none(patch->flat)) {
		set_samples(canvas, patch, samples, count);
		return;
	}
	rgba *own = refine(canvas, patch, count);

	for (int i = 0, total = patch->count; i < total; i++) {
		rgba over = samples[sample_within(count, i, total)];

		own[i] = over + own[i] * (1 - hiding * over[ALPHA]);
	}
}

void canvas_surface(struct canvas *canvas, size_t cell, uint32_t mask, paint coat)
{
	struct patch *patch = touch(canvas, cell);
	rgba colour = rgba_of_paint(coat);

	canvas->is_painted = true;
	cover(patch, mask, coat);
	if (mask == ALL_SAMPLES && paint_opacity(coat) == OPAQUE) {
		set_samples(canvas, patch, &colour, FLAT_SAMPLES);
	} else if (mask == ALL_SAMPLES) {
		blend(canvas, patch, &colour, FLAT_SAMPLES, floats_all(1));
	} else if (patch->count == FLAT_SAMPLES) {
		set_samples(canvas, patch, (rgba[]){patch->flat, rgba_over(patch->flat, colour)},
		            SPLIT_SAMPLES);
		patch->mask = mask;
	} else if (patch->count == SPLIT_SAMPLES && mask == ~patch->mask) {
		rgba *outside = canvas->pool.samples + patch->first;

		*outside = rgba_over(*outside, colour);
	} else {
		rgba *own = refine(canvas, patch, SAMPLES);

		for (uint64_t left = mask; left != 0;) {
			size_t i = bits_take(&left);

			own[i] = rgba_over(own[i], colour);
		}
	}
}

void canvas_matter(struct canvas *canvas, size_t cell, const rgba *samples, uint32_t mask)
{
	struct patch *patch = touch(canvas, cell);
	rgba *own = refine(canvas, patch, SAMPLES);

	canvas->is_painted = true;
	patch->matter |= mask;
	patch->is_surface = canvas->page->pixel_count == 0;
	for (uint64_t left = mask; left != 0;) {
		size_t i = bits_take(&left);

		own[i] = rgba_over(own[i], samples[i]);
	}
}

static bool is_opaque_matter(const struct canvas *canvas, const struct patch *patch)
{
	const rgba *own = patch_samples(patch, &canvas->pool);
	floats least = own[0];

	for (int i = 1; i < patch->count; i++)
		least = floats_min(least, own[i]);
	return patch->matter == ALL_SAMPLES && least[ALPHA] > 0.99F;
}

static void blend_behind_matter(struct canvas *canvas, struct patch *patch, const rgba *samples,
                                int count)
{
	if (is_opaque_matter(canvas, patch))
		return;
	rgba *own = refine(canvas, patch, count);

	canvas->is_painted = true;
	for (int i = 0, total = patch->count; i < total; i++) {
		rgba field = samples[sample_within(count, i, total)];

		own[i] = patch_is_matter_at(patch, i, total) ? rgba_over(field, own[i])
		                                             : rgba_over(own[i], field);
	}
}

static inline void add_field(struct canvas *canvas, struct patch *patch, const rgba *samples,
                             int count)
{
	if (patch->matter != 0) {
		blend_behind_matter(canvas, patch, samples, count);
		return;
	}
	blend(canvas, patch, samples, count, floats_all(1));
	patch->is_surface = false;
	if (patch->dots != 0)
		coat_dots(patch, paint_of_rgba(samples[0]));
}

void canvas_field(struct canvas *canvas, size_t cell, const rgba *samples, int count)
{
	add_field(canvas, touch(canvas, cell), samples, count);
}

void canvas_shine(struct canvas *canvas, size_t cell, const rgba *samples, int count)
{
	struct patch *patch = touch(canvas, cell);

	blend(canvas, patch, samples, count, ALPHA_LANE);
	patch->is_surface = false;
}

void canvas_glaze(struct canvas *canvas, size_t cell, const rgba *samples, int count, uint32_t mask,
                  floats filter)
{
	struct patch *patch = touch(canvas, cell);
	rgba *own = refine(canvas, patch, count);

	canvas->is_painted = true;
	patch->is_surface = mask != ALL_SAMPLES;
	for (int i = 0, total = patch->count; i < total; i++)
		own[i] = samples[sample_within(count, i, total)] +
		         (mask >> i & 1 ? own[i] * filter : own[i]);
}

void canvas_replace(struct canvas *canvas, size_t cell, const rgba *samples, int count,
                    uint32_t matter)
{
	bool is_flat = lanes_equal(samples, samples + 1, (size_t)(count - 1) * sizeof *samples);

	if (is_flat && rgba_is_none(samples[0]) && !bits_has(canvas->touched, cell) &&
	    !is_solid_at_home(canvas, cell))
		return;
	struct patch *patch = touch(canvas, cell);

	set_samples(canvas, patch, samples, is_flat ? FLAT_SAMPLES : count);
	if ((matter | patch->matter) != 0)
		patch->is_surface = matter != 0 && canvas->page->pixel_count == 0;
	patch->matter = matter;
	canvas->is_painted = true;
}

struct reading canvas_read(struct canvas *canvas, struct vec at)
{
	int x = (int)clamp(at.x / SAMPLE_SIZE, 0, canvas->cols * SAMPLES_ACROSS - 1);
	int y = (int)clamp(at.y / SAMPLE_SIZE, 0, canvas->rows * SAMPLES_DOWN - 1);
	size_t cell = canvas_index(canvas, x / SAMPLES_ACROSS, y / SAMPLES_DOWN);

	if (!bits_has(canvas->touched, cell)) {
		if (!is_solid_at_home(canvas, cell))
			return (struct reading){0};
		touch(canvas, cell);
	}
	const struct patch *patch = &canvas->patches[cell];

	return (struct reading){
		patch_samples(patch, &canvas->pool)[patch_sample_at(patch, sample_at(x, y))],
		patch->matter >> sample_at(x, y) & 1, patch->matter != 0};
}

/* Each sample of matter becomes `kept` times itself, plus `added` where it is opaque. */
static void recolour_matter(struct canvas *canvas, struct patch *patch, float kept, rgba added)
{
	rgba *own = refine(canvas, patch, FLAT_SAMPLES);

	for (int i = 0; i < patch->count; i++)
		if (patch_is_matter_at(patch, i, patch->count))
			own[i] = own[i] * kept + added * own[i][ALPHA];
}

static inline void add_veil(struct canvas *canvas, struct patch *patch, int fade)
{
	float kept = 1 - MATTER_VEILING * (float)fade / OPAQUE;

	if (patch->matter != 0)
		recolour_matter(canvas, patch, kept * kept, RGBA_NONE);
	patch->fade = (uint8_t)(OPAQUE - (OPAQUE - patch->fade) * (OPAQUE - fade) / OPAQUE);
	if (fade == OPAQUE && paint_opacity(patch->ink) < HIDING_OPACITY)
		patch->ink = patch->dots = 0;
}

void canvas_veil(struct canvas *canvas, size_t cell, int fade)
{
	if (fade > 0)
		add_veil(canvas, touch(canvas, cell), min_int(fade, OPAQUE));
}

void canvas_write(struct canvas *canvas, size_t cell, uint32_t glyph, paint tint)
{
	struct patch *patch = touch(canvas, cell);
	rgba colour = rgba_of_paint(tint);

	if (patch->matter != 0 && glyph == 0)
		recolour_matter(canvas, patch, 1 - colour[ALPHA], colour);
	patch->tint = tint;
	patch->glyph = glyph;
	if (glyph != 0)
		patch->fade = patch->dots = 0;
}

static inline void overlay_patch(struct canvas *canvas, size_t cell, const struct canvas *over)
{
	const struct patch *above = &over->patches[cell];
	struct patch *patch = touch(canvas, cell);

	const rgba *samples = patch_samples(above, &over->pool);
	rgba finest[SAMPLES];

	for (int i = 0; above->count == SPLIT_SAMPLES && i < SAMPLES; i++)
		finest[i] = samples[patch_sample_at(above, i)];
	if (above->fade > 0)
		add_veil(canvas, patch, above->fade);
	if (above->count == SPLIT_SAMPLES)
		add_field(canvas, patch, finest, SAMPLES);
	else
		add_field(canvas, patch, samples, above->count);
	if (above->dots != 0)
		add_dots(patch, above->dots, above->ink);
}

void canvas_overlay(struct canvas *canvas, const struct canvas *over, const uint64_t *redrawn)
{
	bool is_first = canvas->copied_from == NULL;
	uint64_t keepable = is_first && canvas->was_copied_from == over ? UINT64_MAX : 0;

	if (is_first)
		canvas->copied_from = over;
	for (size_t word = 0, first = 0; word < bits_words(area_of(canvas)); word++, first += 64) {
		uint64_t matter = canvas->page->matter != NULL ? canvas->page->matter[word] : 0;
		uint64_t both = over->touched[word] & (canvas->touched[word] | matter);
		uint64_t alone = over->touched[word] & ~both;
		uint64_t kept = alone & canvas->was_copied[word] & ~redrawn[word] & keepable;

		canvas->touched[word] |= alone;
		canvas->copied[word] |= kept;
		canvas->unchanged[word] |= kept;
		alone &= ~kept;
		while (both != 0)
			overlay_patch(canvas, first + bits_take(&both), over);
		while (alone != 0) {
			size_t cell = first + bits_take(&alone);
			const struct patch *above = &over->patches[cell];

			canvas->patches[cell] = *above;
			if (above->count > FLAT_SAMPLES)
				set_samples(canvas, &canvas->patches[cell],
				            patch_samples(above, &over->pool), above->count);
			else if (is_first)
				bits_add(canvas->copied, cell);
			canvas->patches[cell].mask = above->mask;
		}
	}
	canvas->is_painted = canvas->is_painted || over->is_painted;
}

/* Lights the cells of one row that lie between two columns of the bloom's nodes. */
static inline void light_span(struct canvas *canvas, int row, int x)
{
	const struct bloom *bloom = &canvas->bloom;
	const rgba *node = bloom_node(bloom, x, row / BLOOM_ROWS);
	float down = ((float)(row % BLOOM_ROWS) + 0.5F) / BLOOM_ROWS;
	rgba left = floats_between(node[0], node[bloom->stride], down);
	rgba right = floats_between(node[1], node[bloom->stride + 1], down);

	if (rgba_is_none(left + right))
		return;
	for (int i = 0; i < BLOOM_COLS && x * BLOOM_COLS + i < canvas->cols; i++) {
		rgb light = rgb_of_channels(
			255 *
			floats_root(floats_between(left, right, ((float)i + 0.5F) / BLOOM_COLS)));

		if (rgb_strongest(light) >= FAINTEST_LIGHT)
			touch(canvas, canvas_index(canvas, x * BLOOM_COLS + i, row))->light = light;
	}
}

void canvas_bloom(struct canvas *canvas)
{
	if (!canvas->bloom.is_lit || !canvas->colours.blooms)
		return;
	bloom_spread(&canvas->bloom);
	for (int row = 0; row < canvas->rows; row++)
		for (int x = 0; x + 1 < canvas->bloom.across; x++)
			light_span(canvas, row, x);
}

/* So that it does not fade with the rest, and come back with a jump. */
static void restore_matter(struct canvas *canvas, size_t cell, float share)
{
	struct patch *patch = &canvas->patches[cell];
	rgba samples[SAMPLES];
	rgba *own = refine(canvas, patch, SAMPLES);

	patch->matter |= tile_samples(canvas->page, &canvas->colours, cell, samples);
	for (int i = 0; i < SAMPLES; i++)
		own[i] += samples[i] * share;
}

void canvas_thin(struct canvas *canvas, int part)
{
	float share = (float)(part * part) / (OPAQUE * OPAQUE);

	bits_clear(canvas->copied, area_of(canvas));
	for (size_t i = 0; i < canvas->pool.count; i++)
		canvas->pool.samples[i] *= share;
	BITS_FOR_EACH (cell, canvas->touched, area_of(canvas)) {
		struct patch *patch = &canvas->patches[cell];

		if (patch->count == FLAT_SAMPLES)
			patch->flat *= share;
		if (is_solid_at_home(canvas, cell))
			restore_matter(canvas, cell, 1 - share);
		patch->light = rgb_blend(RGB_BLACK, patch->light, part);
		patch->ink = paint_thin(patch->ink, part);
		patch->tint = paint_thin(patch->tint, part);
		/* What is hidden stays so until its cover is half gone. */
		patch->fade = (uint8_t)min_int(patch->fade, patch->fade * 2 * part / OPAQUE);
		if (part < OPAQUE / 4)
			patch->glyph = patch->dots = 0;
	}
}
