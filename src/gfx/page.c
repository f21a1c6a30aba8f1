#include "gfx/page.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "base/bits.h"

void page_init(struct page *page, int cols, int rows, const struct clusters *clusters)
{
	*page = (struct page){.grid.clusters = clusters,
	                      .paper = CELL_EMPTY,
	                      .box = {cols, -1, rows, -1},
	                      .matter_box = {cols, -1, rows, -1}};
	grid_reset(&page->grid, cols, rows);
	page->homes = xcalloc(grid_area(&page->grid), sizeof *page->homes);
}

void page_add(struct page *page, int col, int row, struct cell cell)
{
	bool wide = (cell.glyph & GLYPH_WIDE) != 0;

	if (row < 0 || row >= page->grid.rows || col < 0 || col + wide >= page->grid.cols)
		return;
	struct cell *home = grid_row(&page->grid, row) + col;

	page->homes[page->count++] = (uint32_t)(home - page->grid.cells);
	home[0] = cell;
	if (!cell_equal(cell, CELL_EMPTY))
		page->box = cell_box_with(page->box, col, row);
	if (wide) {
		home[1] = cell_tail(cell);
		page->has_wide = true;
	}
}

void page_set_tile(struct page *page, size_t cell, struct tile tile)
{
	div_t place = div((int)cell, page->grid.cols);

	if (page->tiles == NULL) {
		page->tiles = xcalloc(grid_area(&page->grid), sizeof *page->tiles);
		page->matter = xcalloc(bits_words(grid_area(&page->grid)), sizeof *page->matter);
	}
	page->tiles[cell] = tile;
	bits_add(page->matter, cell);
	page->matter_box = cell_box_with(page->matter_box, place.rem, place.quot);
}

/* NULL if the sample is off the page, or in the cell of a letter. */
static struct tile *drawn_tile_at(struct page *page, int x, int y)
{
	size_t cell;

	if (!page_find(page, (struct vec){x * SAMPLE_SIZE, y * SAMPLE_SIZE}, &cell))
		return NULL;
	if (page->grid.cells[cell].glyph == ' ') {
		page_add(page, x / SAMPLES_ACROSS, y / SAMPLES_DOWN,
		         (struct cell){GLYPH_MATTER, 0});
		page_set_tile(page, cell, (struct tile){.kind = TILE_DRAWN, .opacity = OPAQUE});
	}
	return page_tile_kind(page, cell) == TILE_DRAWN ? &page->tiles[cell] : NULL;
}

void page_plot(struct page *page, int first_x, int last_x, int y, uint64_t pen)
{
	for (int x = max_int(first_x, 0), count; x <= last_x; x += count) {
		struct tile *tile = drawn_tile_at(page, x, y);

		count = min_int(SAMPLES_ACROSS - x % SAMPLES_ACROSS, last_x + 1 - x);
		if (tile == NULL || tile->pixels != 0)
			continue;
		tile->mask |= ((1U << count) - 1) << sample_at(x, y);
		page->grid.cells[tile - page->tiles].pen = pen;
	}
}

void page_plot_pixel(struct page *page, int x, int y, paint coat)
{
	struct tile *tile = coat != 0 ? drawn_tile_at(page, x, y) : NULL;

	if (tile == NULL || (tile->pixels == 0 && tile->mask != 0))
		return;
	if (tile->pixels == 0) {
		page->pixels = xgrow(page->pixels, &page->pixel_capacity, page->pixel_count + 1,
		                     sizeof *page->pixels);
		memset(page->pixels[page->pixel_count], 0, sizeof *page->pixels);
		tile->pixels = (uint32_t)++page->pixel_count;
	}
	page->pixels[tile->pixels - 1][sample_at(x, y)] = coat;
	tile->mask |= (uint32_t)(paint_opacity(coat) > OPAQUE / 2) << sample_at(x, y);
}

static int compare_homes(const void *one, const void *other)
{
	return (int)*(const uint32_t *)one - (int)*(const uint32_t *)other;
}

/* What needs one colour for a cell, such as a haze, then finds it in the pen as for any other. */
static void give_pixels_a_pen(struct page *page, size_t cell)
{
	rgba sum = RGBA_NONE;

	for (int i = 0; i < SAMPLES; i++)
		sum += rgba_of_paint(page->pixels[page->tiles[cell].pixels - 1][i]);
	page->grid.cells[cell].pen =
		pen_make(PEN_RGB | (int)paint_colour(paint_of_rgba(sum)), PEN_DEFAULT, 0);
}

static void finish_drawn_matter(struct page *page)
{
	qsort(page->homes, page->count, sizeof *page->homes, compare_homes);
	BITS_FOR_EACH (cell, page->matter, grid_area(&page->grid))
		if (page->tiles[cell].pixels != 0)
			give_pixels_a_pen(page, cell);
}

void page_finish(struct page *page)
{
	const struct cell *end = page->grid.cells + grid_area(&page->grid);
	uint64_t leader = 0;
	size_t votes = 0;

	if (page->tiles != NULL)
		finish_drawn_matter(page);
	/* Boyer and Moore's vote: a background that has a majority is left leading. */
	for (const struct cell *cell = page->grid.cells; cell < end; cell++) {
		if (votes == 0)
			leader = cell->pen & PEN_BG_BITS;
		votes = (cell->pen & PEN_BG_BITS) == leader ? votes + 1 : votes - 1;
	}
	votes = 0;
	for (const struct cell *cell = page->grid.cells; leader != 0 && cell < end; cell++)
		votes += (cell->pen & PEN_BG_BITS) == leader;
	page->paper = cell_make(' ', 2 * votes > grid_area(&page->grid) ? leader : 0);
}

struct vec page_centre(const struct page *page, size_t cell)
{
	div_t place = div((int)cell, page->grid.cols);

	return cell_centre(place.rem, place.quot);
}

struct cell_box cells_near(const struct page *page, struct vec from, struct vec to, double reach)
{
	return (struct cell_box){
		.first_col = max_int(floor_int((lesser(from.x, to.x) - reach) / CELL_WIDTH), 0),
		.last_col = min_int(floor_int((greater(from.x, to.x) + reach) / CELL_WIDTH),
	                            page->grid.cols - 1),
		.first_row = max_int(floor_int((lesser(from.y, to.y) - reach) / CELL_HEIGHT), 0),
		.last_row = min_int(floor_int((greater(from.y, to.y) + reach) / CELL_HEIGHT),
	                            page->grid.rows - 1),
	};
}

struct cell_box cells_round(const struct page *page, struct cell_box box, double reach)
{
	return cell_box_is_empty(box) ? box
	                              : cells_near(page, cell_centre(box.first_col, box.first_row),
	                                           cell_centre(box.last_col, box.last_row),
	                                           reach + CELL_HEIGHT / 2.0);
}

void page_free(struct page *page)
{
	grid_free(&page->grid);
	free(page->homes);
	free(page->tiles);
	free(page->matter);
	free(page->pixels);
	*page = (struct page){0};
}
