#include "gfx/canvas.h"

#include <stdlib.h>

#include "base/alloc.h"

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
		.flips = xcalloc((size_t)page->grid.cols + 2, sizeof *canvas->flips),
	};
}

void canvas_clear(struct canvas *canvas)
{
	bits_clear(canvas->touched, area_of(canvas));
}

void canvas_free(struct canvas *canvas)
{
	free(canvas->patches);
	free(canvas->touched);
	free(canvas->flips);
	*canvas = (struct canvas){0};
}

static inline struct patch *touch(struct canvas *canvas, size_t cell)
{
	struct patch *patch = &canvas->patches[cell];

	if (!bits_has(canvas->touched, cell)) {
		bits_add(canvas->touched, cell);
		*patch = (struct patch){.letter = (uint32_t)cell + 1};
	}
	return patch;
}

void canvas_lift(struct canvas *canvas, uint32_t home)
{
	touch(canvas, home)->letter = 0;
	if (canvas->page->grid.cells[home].glyph & GLYPH_WIDE)
		touch(canvas, home + 1)->letter = 0;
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
	bool is_taken =
		patch->fade < OPAQUE && rank_of(canvas, patch->letter) > rank_of(canvas, letter);

	if (is_taken && patch->letter != 0 && !page_is_paper(canvas->page, patch->letter - 1))
		return;
	patch->letter = letter;
	patch->glyph = 0;
	patch->tint = tint;
	patch->fade = (uint16_t)fade;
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
			canvas->patches[cell].letter = home + 1;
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
	if (paint_opacity(ink) >= HIDING_OPACITY)
		patch->fade = OPAQUE;
}

void canvas_dots(struct canvas *canvas, size_t cell, unsigned dots, paint ink)
{
	if (ink != 0)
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
	if (mask == ALL_SAMPLES || bits_count(mask) >= SAMPLES / 4)
		patch->fade = OPAQUE;
}

void canvas_surface(struct canvas *canvas, size_t cell, uint32_t mask, paint coat)
{
	struct patch *patch = touch(canvas, cell);

	tones_add(&patch->tones, mask, coat);
	cover(patch, mask, coat);
}

void canvas_regions(struct canvas *canvas, size_t cell, const struct region *regions, int count)
{
	struct patch *patch = touch(canvas, cell);
	uint32_t mask = 0;

	tones_add_regions(&patch->tones, regions, count);
	for (int i = 0; i < count; i++)
		mask |= regions[i].mask;
	cover(patch, mask, regions[0].coat);
}

/* An edge is sharper than a field, so where they meet the field gives up its two halves. */
static inline void add_field(struct patch *patch, paint upper, paint lower)
{
	struct tones *tones = &patch->tones;

	if (tones->mask == 0)
		*tones = tones_make(LOWER_SAMPLES, paint_over(tones->outside, upper),
		                    paint_over(tones->outside, lower));
	else if (tones->mask == LOWER_SAMPLES)
		*tones = tones_make(LOWER_SAMPLES, paint_over(tones->outside, upper),
		                    paint_over(tones->inside, lower));
	else
		tones_add(tones, ALL_SAMPLES, paint_mix(upper, lower, OPAQUE / 2));
	patch->is_surface = false;
	coat_dots(patch, upper);
}

void canvas_field(struct canvas *canvas, size_t cell, paint upper, paint lower)
{
	if ((upper | lower) != 0)
		add_field(touch(canvas, cell), upper, lower);
}

static inline void add_veil(struct patch *patch, int fade)
{
	patch->fade = (uint16_t)(OPAQUE - (OPAQUE - patch->fade) * (OPAQUE - fade) / OPAQUE);
	if (fade == OPAQUE && paint_opacity(patch->ink) < HIDING_OPACITY)
		patch->ink = patch->dots = 0;
}

void canvas_veil(struct canvas *canvas, size_t cell, int fade)
{
	if (fade > 0)
		add_veil(touch(canvas, cell), min_int(fade, OPAQUE));
}

void canvas_write(struct canvas *canvas, size_t cell, uint32_t glyph, paint tint)
{
	struct patch *patch = touch(canvas, cell);

	patch->tint = tint;
	patch->glyph = glyph;
	if (glyph != 0)
		patch->fade = 0;
}

static void overlay_patch(struct patch *patch, const struct patch *over)
{
	const struct tones *field = &over->tones;

	add_field(patch, field->outside, field->mask != 0 ? field->inside : field->outside);
	add_veil(patch, over->fade);
	if (over->dots != 0)
		add_dots(patch, over->dots, over->ink);
}

void canvas_overlay(struct canvas *canvas, const struct canvas *sheet)
{
	for (size_t word = 0, first = 0; word < bits_words(area_of(canvas)); word++, first += 64) {
		uint64_t both = sheet->touched[word] & canvas->touched[word];
		uint64_t alone = sheet->touched[word] & ~both;

		canvas->touched[word] |= alone;
		while (both != 0) {
			size_t cell = first + bits_take(&both);

			overlay_patch(&canvas->patches[cell], &sheet->patches[cell]);
		}
		while (alone != 0) {
			size_t cell = first + bits_take(&alone);

			canvas->patches[cell] = sheet->patches[cell];
		}
	}
}

void canvas_thin(struct canvas *canvas, int part)
{
	BITS_FOR_EACH (cell, canvas->touched, area_of(canvas)) {
		struct patch *patch = &canvas->patches[cell];
		const struct tones *tones = &patch->tones;

		patch->tones = tones_make(tones->mask, paint_thin(tones->outside, part),
		                          paint_thin(tones->inside, part));
		patch->ink = paint_thin(patch->ink, part);
		patch->tint = paint_thin(patch->tint, part);
		/* What is hidden stays so until its cover is half gone. */
		patch->fade = (uint16_t)min_int(patch->fade, patch->fade * 2 * part / OPAQUE);
		if (part < OPAQUE / 4)
			patch->glyph = patch->dots = 0;
	}
}
