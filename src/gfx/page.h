/*
 * Text laid out for one size of screen.
 *
 * Some of its cells may be matter, which has a shape finer than a cell: big letters, a picture, or
 * the block and braille art in a text. Each such cell has a tile, and is a character like any other
 * to the effects that move it.
 */
#ifndef MOTES_GFX_PAGE_H
#define MOTES_GFX_PAGE_H

#include "base/maths.h"
#include "gfx/grid.h"
#include "gfx/samples.h"

/* A rectangle of cells, both ends included. Empty when a first is past its last. */
struct cell_box {
	int first_col, last_col, first_row, last_row;
};

enum tile_kind {
	TILE_NONE,
	TILE_BRAILLE, /* dots, even at home */
	TILE_BLOCK,   /* of the user's art; the cell has the glyph */
	TILE_DRAWN,   /* the cell has GLYPH_MATTER, and the fitter finds it a glyph */
};

/* Its colours are those of its cell's pen, unless it has pixels. */
struct tile {
	uint32_t mask;   /* the samples that have ink; of pixels, those that are mostly opaque */
	uint32_t pixels; /* 1 + its place in the page's; or 0 */
	uint8_t kind;
	uint8_t opacity; /* of the ink, which a shade lays thinly */
	bool has_ground; /* the pen's background is part of it */
};

struct page {
	struct grid grid;
	uint32_t *homes; /* the cell of each character, spaces too, in reading order */
	size_t count;
	struct cell_box box; /* round all that can be seen; empty if nothing can */
	bool has_wide;
	struct cell paper; /* what shows where a letter has left */
	uint64_t version;  /* differs from that of the page before */

	/* These two are NULL if there is no matter. */
	struct tile *tiles; /* for each cell */
	uint64_t *matter;   /* the cells that have any */
	struct cell_box matter_box;
	paint (*pixels)[SAMPLES];
	size_t pixel_count, pixel_capacity;
	paint silhouette; /* the colour of a picture that is one shape in one colour; or 0 */
};

void page_init(struct page *page, int cols, int rows, const struct clusters *clusters);

/* Adds the next character. One that does not fit whole is left out. */
void page_add(struct page *page, int col, int row, struct cell cell);

/* Makes matter of a character that has been added. */
void page_set_tile(struct page *page, size_t cell, struct tile tile);

/*
 * These draw matter, in samples from the top left of the page, as far as those are on it: a run in
 * the ink of a pen, which a whole cell shares; or one in a colour of its own.
 */
void page_plot(struct page *page, int first_x, int last_x, int y, uint64_t pen);
void page_plot_pixel(struct page *page, int x, int y, paint coat);

/* Call once all are added. If most of the page has one background, that is its paper. */
void page_finish(struct page *page);

/* The centre of a cell, in world units. */
struct vec page_centre(const struct page *page, size_t cell);

/* The cells of a page that come within `reach` of the box around two points; or of a box. */
struct cell_box cells_near(const struct page *page, struct vec from, struct vec to, double reach);
struct cell_box cells_round(const struct page *page, struct cell_box box, double reach);
void page_free(struct page *page);

static inline struct cell_box page_box(const struct page *page)
{
	return (struct cell_box){0, page->grid.cols - 1, 0, page->grid.rows - 1};
}

static inline bool cell_box_is_empty(struct cell_box box)
{
	return box.first_col > box.last_col || box.first_row > box.last_row;
}

static inline struct cell_box cell_box_within(struct cell_box one, struct cell_box other)
{
	return (struct cell_box){
		max_int(one.first_col, other.first_col), min_int(one.last_col, other.last_col),
		max_int(one.first_row, other.first_row), min_int(one.last_row, other.last_row)};
}

/* The smallest that also holds a cell. */
static inline struct cell_box cell_box_with(struct cell_box box, int col, int row)
{
	return (struct cell_box){min_int(box.first_col, col), max_int(box.last_col, col),
	                         min_int(box.first_row, row), max_int(box.last_row, row)};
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

static inline enum tile_kind page_tile_kind(const struct page *page, size_t cell)
{
	return page->tiles != NULL ? page->tiles[cell].kind : TILE_NONE;
}

static inline bool page_is_matter(const struct page *page, size_t cell)
{
	return page_tile_kind(page, cell) != TILE_NONE;
}

/* Whether it is matter that has a surface, as braille has not. */
static inline bool page_is_solid(const struct page *page, size_t cell)
{
	return page_tile_kind(page, cell) >= TILE_BLOCK;
}

/* The samples that the matter of a cell fills. */
static inline uint32_t page_outline(const struct page *page, size_t cell)
{
	return page->tiles[cell].has_ground ? ALL_SAMPLES : page->tiles[cell].mask;
}

/* Whether matter, or a character that is no space, starts there. */
static inline bool page_has_glyph(const struct page *page, size_t cell)
{
	uint32_t glyph = page->grid.cells[cell].glyph;

	return (glyph != ' ' && (glyph & GLYPH_TAIL) == 0) || page_is_matter(page, cell);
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
