#include "gfx/quantise.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

struct quantiser *quantiser_create(const struct page *page, const struct style *style)
{
	struct quantiser *quantiser = xcalloc(1, sizeof *quantiser);
	size_t area = grid_area(&page->grid);

	look_init(&quantiser->look, style);
	grid_copy(&quantiser->page, &page->grid);
	for (size_t i = 0; i < area; i++)
		quantiser->page.cells[i] = look_text(&quantiser->look, page->grid.cells[i]);
	grid_copy(&quantiser->grid, &quantiser->page);
	quantiser->seen = xcalloc(area, sizeof *quantiser->seen);
	quantiser->was_touched = xcalloc(bits_words(area), sizeof *quantiser->was_touched);
	return quantiser;
}

static void redo_cell(struct quantiser *quantiser, const struct patch *patch, size_t index)
{
	const struct cell *page = quantiser->page.cells;
	struct cell text = patch->character != 0 ? page[patch->character - 1] : CELL_EMPTY;

	quantiser->seen[index] = *patch;
	if (patch->wash != 0 || patch->dots != 0) {
		uint32_t cols = (uint32_t)quantiser->grid.cols;

		text = look_patch(&quantiser->look, patch, text, (int)((uint32_t)index % cols),
		                  (int)((uint32_t)index / cols));
	}
	quantiser->grid.cells[index] = text;
}

void quantiser_run(struct quantiser *quantiser, const struct canvas *canvas)
{
	size_t words = bits_words(grid_area(&quantiser->grid));
	const struct patch *patches = canvas->patches;
	const struct patch *seen = quantiser->seen;

	for (size_t word = 0, first = 0; word < words; word++, first += 64) {
		uint64_t now = canvas->touched[word];
		uint64_t before = quantiser->was_touched[word];

		quantiser->was_touched[word] = now;
		if ((now & before) == UINT64_MAX &&
		    memcmp(patches + first, seen + first, 64 * sizeof *seen) == 0)
			continue;
		for (uint64_t left = before & ~now; left != 0;) {
			size_t i = first + bits_take(&left);

			quantiser->grid.cells[i] = quantiser->page.cells[i];
		}
		for (uint64_t fresh = now & ~before; fresh != 0;) {
			size_t i = first + bits_take(&fresh);

			redo_cell(quantiser, &patches[i], i);
		}
		for (uint64_t kept = now & before; kept != 0;) {
			size_t i = first + bits_take(&kept);

			if (memcmp(&patches[i], &seen[i], sizeof *seen) != 0)
				redo_cell(quantiser, &patches[i], i);
		}
	}
}

void quantiser_destroy(struct quantiser *quantiser)
{
	if (quantiser == NULL)
		return;
	grid_free(&quantiser->grid);
	grid_free(&quantiser->page);
	free(quantiser->seen);
	free(quantiser->was_touched);
	free(quantiser);
}
