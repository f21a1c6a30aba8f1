/* Text laid out for one size of screen. */
#ifndef MOTES_GFX_PAGE_H
#define MOTES_GFX_PAGE_H

#include "base/maths.h"
#include "gfx/grid.h"

struct page {
	struct grid grid;
	uint32_t *homes; /* the cell of each character, spaces too, in reading order */
	size_t count;
	bool has_wide;
	struct cell paper; /* what shows where a letter has left */
	uint64_t version;  /* differs from that of the page before */
};

/* A rectangle of cells, both ends included. Empty when a first is past its last. */
struct cell_box {
	int first_col, last_col, first_row, last_row;
};

void page_init(struct page *page, int cols, int rows, const struct clusters *clusters);

/* Adds the next character. One that does not fit whole is left out. */
void page_add(struct page *page, int col, int row, struct cell cell);

/* Call once all are added. If most of the page has one background, that is its paper. */
void page_finish(struct page *page);

/* The centre of a cell, in world units. */
struct vec page_centre(const struct page *page, size_t cell);

/* The cells of a page that come within `reach` of the box around two points. */
struct cell_box cells_near(const struct page *page, struct vec from, struct vec to, double reach);
void page_free(struct page *page);

static inline struct cell_box page_box(const struct page *page)
{
	return (struct cell_box){0, page->grid.cols - 1, 0, page->grid.rows - 1};
}

static inline bool cell_box_is_empty(struct cell_box box)
{
	return box.first_col > box.last_col || box.first_row > box.last_row;
}

static inline size_t cell_box_area(struct cell_box box)
{
	return (size_t)(box.last_col - box.first_col + 1) *
	       (size_t)(box.last_row - box.first_row + 1);
}

/* Whether a cell looks the same with its character as without. */
static inline bool page_is_paper(const struct page *page, size_t cell)
{
	return cell_equal(page->grid.cells[cell], page->paper);
}

/* Whether a character that is no space starts there. */
static inline bool page_has_glyph(const struct page *page, size_t cell)
{
	uint32_t glyph = page->grid.cells[cell].glyph;

	return glyph != ' ' && (glyph & GLYPH_TAIL) == 0;
}

/* The cell that holds a place. False if it is off the page. */
static inline bool page_find(const struct page *page, struct vec at, size_t *cell)
{
	if (!(at.x >= 0 && at.y >= 0 && at.x < page->grid.cols * CELL_WIDTH &&
	      at.y < page->grid.rows * CELL_HEIGHT))
		return false;
	*cell = grid_index(&page->grid, (int)(at.x / CELL_WIDTH), (int)(at.y / CELL_HEIGHT));
	return true;
}

static inline struct vec cell_centre(double col, double row)
{
	return (struct vec){(col + 0.5) * CELL_WIDTH, (row + 0.5) * CELL_HEIGHT};
}

#endif
