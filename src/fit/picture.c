#include "fit/picture.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "fit/fitter.h"
#include "gfx/tile.h"

/* In a patch that was seen, makes it differ from any that can be drawn. */
#define OUT_OF_DATE UINT32_MAX

enum { FETCH_AHEAD = 2 }; /* words of a set of cells */

void picture_free(struct picture *picture)
{
	grid_free(&picture->grid);
	grid_free(&picture->source);
	grid_free(&picture->plain);
	free(picture->targets);
	free(picture->seen);
	free(picture->pool.samples);
	free(picture->was_touched);
	*picture = (struct picture){0};
}

static void start_blank(struct picture *picture, const struct page *page, struct look *look)
{
	size_t area = grid_area(&page->grid);

	picture_free(picture);
	grid_reset(&picture->source, page->grid.cols, page->grid.rows);
	grid_copy(&picture->plain, &picture->source);
	for (size_t cell = 0; look->colours.paints_backdrop && cell < area; cell++)
		picture->plain.cells[cell] = look_text(look, CELL_EMPTY);
	grid_copy(&picture->grid, &picture->plain);
	picture->targets = xcalloc(area, sizeof *picture->targets);
	picture->seen = xcalloc(area, sizeof *picture->seen);
	picture->was_touched = xcalloc(bits_words(area), sizeof *picture->was_touched);
	picture->paper = page->paper;
	picture->plain_paper = look_text(look, page->paper);
	picture->look_version = look->version;
}

static inline bool is_letter(struct cell cell)
{
	return cell.glyph != ' ' && cell.glyph != GLYPH_MATTER;
}

static inline bool is_beside_letter(const struct grid *page, const struct patch *patch)
{
	size_t cell = patch->letter - 1;

	return patch->letter > 1 && patch->letter < grid_area(page) && patch_shows_letter(patch) &&
	       (is_letter(page->cells[cell - 1]) || is_letter(page->cells[cell + 1]));
}

static void fit_tile(struct picture *picture, const struct page *page, struct look *look,
                     size_t cell)
{
	rgba samples[SAMPLES];
	struct patch patch = tile_patch(page, &look->colours, cell, samples);
	div_t place = div((int)cell, page->grid.cols);
	struct subject subject = {.patch = &patch,
	                          .samples = samples,
	                          .text = page->paper,
	                          .col = place.rem,
	                          .row = place.quot};

	patch.flat = samples[0];
	picture->grid.cells[cell] = fit_patch(look, &subject, &picture->targets[cell]);
}

/* For a cell that no effect touches. */
static inline void show_page(struct picture *picture, const struct page *page, struct look *look,
                             size_t cell)
{
	if (picture->source.cells[cell].glyph == GLYPH_MATTER)
		fit_tile(picture, page, look, cell);
	else
		picture->grid.cells[cell] = picture->plain.cells[cell];
}

/* New text costs in proportion to the cells that it changes. */
static void follow_page(struct picture *picture, const struct page *page, struct look *look)
{
	size_t area = grid_area(&page->grid);
	const struct cell *cells = page->grid.cells;
	struct cell *source = picture->source.cells;

	BITS_FOR_EACH (cell, picture->was_touched, area) {
		struct patch *seen = &picture->seen[cell];

		if (seen->letter != 0 &&
		    (!cell_equal(cells[seen->letter - 1], source[seen->letter - 1]) ||
		     is_beside_letter(&page->grid, seen) !=
		             is_beside_letter(&picture->source, seen)))
			seen->letter = OUT_OF_DATE;
	}
	for (size_t cell = 0; cell < area; cell++) {
		if (cell_equal(cells[cell], source[cell]) && cells[cell].glyph != GLYPH_MATTER)
			continue;
		source[cell] = cells[cell];
		picture->plain.cells[cell] = look_text(look, cells[cell]);
		if (!bits_has(picture->was_touched, cell))
			show_page(picture, page, look, cell);
	}
	picture->grid.clusters = page->grid.clusters;
	picture->grid.scrolled = page->grid.scrolled;
	picture->page_version = page->version;
}

static inline bool is_letter_alone(const struct patch *patch)
{
	return (patch->tint | patch->glyph | patch->dots | patch->fade) == 0 &&
	       patch_is_bare(patch);
}

static inline void fit_again(struct picture *picture, struct look *look,
                             const struct canvas *canvas, size_t cell)
{
	const struct patch *patch = &canvas->patches[cell];
	uint32_t cols = (uint32_t)picture->grid.cols;
	uint32_t letter = patch->letter;

	picture->seen[cell] = *patch;
	if (is_letter_alone(patch)) {
		picture->grid.cells[cell] =
			letter != 0 ? picture->plain.cells[letter - 1] : picture->plain_paper;
		fit_text(look, picture->grid.cells[cell], letter, letter == cell + 1,
		         &picture->targets[cell]);
		return;
	}
	struct subject subject = {patch,
	                          patch_samples(patch, &canvas->pool),
	                          letter != 0 ? picture->source.cells[letter - 1] : picture->paper,
	                          letter == cell + 1,
	                          (int)((uint32_t)cell % cols),
	                          (int)((uint32_t)cell / cols),
	                          is_beside_letter(&picture->source, patch)};
	struct cell fitted = fit_patch(look, &subject, &picture->targets[cell]);

	/* By parts, as they were written: copied whole, it stalls the processor. */
	picture->grid.cells[cell].glyph = fitted.glyph;
	picture->grid.cells[cell].pen = fitted.pen;
}

/* Where a patch's samples are in the pool does not matter, so that is brought up to date here. */
static inline bool has_changed(struct picture *picture, const struct canvas *canvas, size_t cell)
{
	const struct patch *patch = &canvas->patches[cell];
	struct patch *seen = &picture->seen[cell];

	if (patch->count == FLAT_SAMPLES)
		return !lanes_equal(patch, seen, sizeof *patch);
	if (seen->count != patch->count)
		return true;
	const rgba *before = patch_samples(seen, &picture->pool);

	seen->first = patch->first;
	return !lanes_equal(patch, seen, sizeof *patch) ||
	       !lanes_equal(before, patch_samples(patch, &canvas->pool),
	                    (size_t)patch->count * sizeof *before);
}

static void keep_samples(struct sample_pool *kept, const struct sample_pool *pool)
{
	if (pool->count == 0)
		return;
	kept->samples = xgrow(kept->samples, &kept->capacity, pool->count, sizeof *kept->samples);
	memcpy(kept->samples, pool->samples, pool->count * sizeof *kept->samples);
}

/* Between two live frames the caches go cold, and waiting for each cell in turn would be slow. */
static inline void fetch_cells(const struct picture *picture, const struct canvas *canvas,
                               size_t word)
{
	for (uint64_t left = canvas->touched[word] & ~canvas->unchanged[word]; left != 0;) {
		size_t cell = word * 64 + bits_take(&left);

		__builtin_prefetch(&picture->seen[cell]);
		__builtin_prefetch(&picture->targets[cell]);
		__builtin_prefetch(&picture->grid.cells[cell]);
		__builtin_prefetch(&picture->source.cells[cell]);
	}
}

void picture_update(struct picture *picture, const struct canvas *canvas, struct look *look)
{
	const struct page *page = canvas->page;
	bool is_new = picture->look_version != look->version ||
	              picture->grid.cols != canvas->cols || picture->grid.rows != canvas->rows ||
	              !cell_equal(picture->paper, page->paper);
	bool has_new_text = is_new || picture->page_version != page->version;

	if (is_new)
		start_blank(picture, page, look);
	if (has_new_text)
		follow_page(picture, page, look);
	for (size_t word = 0, first = 0; word < bits_words(grid_area(&page->grid));
	     word++, first += 64) {
		uint64_t now = canvas->touched[word];
		uint64_t before = picture->was_touched[word];
		uint64_t same = has_new_text ? 0 : canvas->unchanged[word] & canvas->copied[word];

		picture->was_touched[word] = now;
		if (word + FETCH_AHEAD < bits_words(grid_area(&page->grid)))
			fetch_cells(picture, canvas, word + FETCH_AHEAD);
		for (uint64_t left = before & ~now; left != 0;)
			show_page(picture, page, look, first + bits_take(&left));
		for (uint64_t fresh = now & ~before; fresh != 0;) {
			size_t cell = first + bits_take(&fresh);

			fit_again(picture, look, canvas, cell);
		}
		for (uint64_t kept = now & before & ~same; kept != 0;) {
			size_t cell = first + bits_take(&kept);

			if (has_changed(picture, canvas, cell))
				fit_again(picture, look, canvas, cell);
		}
	}
	keep_samples(&picture->pool, &canvas->pool);
}
