#include "gfx/canvas.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

void canvas_init(struct canvas *canvas, const struct page *page)
{
	size_t area = grid_area(&page->grid);

	*canvas = (struct canvas){
		.cols = page->grid.cols,
		.rows = page->grid.rows,
		.page = page,
		.patches = xcalloc(area, sizeof *canvas->patches),
		.touched = xcalloc(bits_words(area), sizeof *canvas->touched),
	};
}

void canvas_clear(struct canvas *canvas)
{
	memset(canvas->touched, 0,
	       bits_words(grid_area(&canvas->page->grid)) * sizeof *canvas->touched);
}

void canvas_free(struct canvas *canvas)
{
	free(canvas->patches);
	free(canvas->touched);
	buffer_free(&canvas->scratch);
	*canvas = (struct canvas){0};
}

static inline struct patch *touch(struct canvas *canvas, size_t index)
{
	struct patch *patch = &canvas->patches[index];

	if (!bits_has(canvas->touched, index)) {
		bool empty = cell_equal(canvas->page->grid.cells[index], CELL_EMPTY);

		bits_add(canvas->touched, index);
		*patch = (struct patch){.character = empty ? 0 : (uint32_t)index + 1};
	}
	return patch;
}

static inline struct patch *touch_cell(struct canvas *canvas, int col, int row)
{
	return touch(canvas, (size_t)row * (size_t)canvas->cols + (size_t)col);
}

static paint paint_over(paint under, paint over)
{
	int above = paint_opacity(over);

	if (paint_opacity(under) == 0 || above == OPAQUE)
		return over;
	int total = above + paint_opacity(under) * (OPAQUE - above) / OPAQUE;

	return (paint)total << 24 | rgb_blend(under, over, above * OPAQUE / total);
}

void canvas_lift(struct canvas *canvas, uint32_t home)
{
	touch(canvas, home)->character = 0;
	if (canvas->page->grid.cells[home].glyph & GLYPH_WIDE)
		touch(canvas, home + 1)->character = 0;
}

static inline void place_half(struct canvas *canvas, uint32_t home, int col, int row)
{
	const struct cell *text = canvas->page->grid.cells;
	struct patch *patch = touch_cell(canvas, col, row);

	if (patch->character != 0) {
		bool is_space = text[home].glyph == ' ';
		bool over_space = text[patch->character - 1].glyph == ' ';

		if (is_space == over_space ? patch->character - 1 > home : is_space)
			return;
	}
	patch->character = home + 1;
	patch->fade = 0;
}

void canvas_place(struct canvas *canvas, uint32_t home, struct vec at)
{
	struct cell cell = canvas->page->grid.cells[home];
	bool wide = (cell.glyph & GLYPH_WIDE) != 0;
	int col = (int)(at.x / CELL_WIDTH);
	int row = (int)(at.y / CELL_HEIGHT);

	if (at.x < 0 || at.y < 0 || col + wide >= canvas->cols || row >= canvas->rows ||
	    cell_equal(cell, CELL_EMPTY))
		return;
	place_half(canvas, home, col, row);
	if (wide)
		place_half(canvas, home + 1, col + 1, row);
}

/* A cell's dots share one colour: that of the old ink, the new or both, whichever has most. */
static void merge_ink(struct patch *patch, uint8_t dots, paint ink, enum ink_kind kind)
{
	int both = bits_in_byte(patch->dots & dots);
	int old_only = bits_in_byte(patch->dots) - both;
	int new_only = bits_in_byte(dots) - both;

	patch->dots |= dots;
	if (old_only > both && old_only > new_only)
		return;
	if (both >= new_only)
		patch->ink = paint_over(patch->ink, ink);
	else if (old_only < new_only || paint_opacity(ink) >= paint_opacity(patch->ink))
		patch->ink = ink;
	patch->ink_kind = (uint8_t)kind;
}

void canvas_ink(struct canvas *canvas, int col, int row, uint8_t dots, paint ink,
                enum ink_kind kind)
{
	struct patch *patch = touch_cell(canvas, col, row);

	if (kind >= INK_LINE)
		patch->character = 0;
	if (patch->ink_kind <= INK_VEILED || patch->ink_kind == INK_SOLID || kind == INK_SOLID) {
		patch->dots = dots;
		patch->ink = ink;
		patch->ink_kind = (uint8_t)kind;
	} else {
		merge_ink(patch, dots, ink, kind);
	}
}

static void add_wash(struct patch *patch, paint wash, enum wash_kind kind)
{
	if (paint_opacity(wash) > paint_opacity(patch->wash))
		patch->wash_kind = (uint8_t)kind;
	patch->wash = paint_over(patch->wash, wash);
	if (patch->dots != 0)
		patch->ink = (patch->ink & ~(paint)RGB_WHITE) |
		             rgb_blend(patch->ink, wash, paint_opacity(wash));
}

void canvas_glow(struct canvas *canvas, int col, int row, paint glow)
{
	add_wash(touch_cell(canvas, col, row), glow, WASH_GLOW);
}

void canvas_fill(struct canvas *canvas, int col, int row, rgb colour, uint8_t dots, rgb dot_colour)
{
	*touch_cell(canvas, col, row) = (struct patch){
		.wash = paint_make(colour, 1),
		.wash_kind = WASH_SOLID,
		.ink = paint_make(dot_colour, 1),
		.ink_kind = dots != 0 ? INK_SOLID : INK_NONE,
		.dots = dots,
	};
}

static inline struct patch bare_veil(paint veil, uint8_t grain)
{
	return (struct patch){
		.wash = veil, .wash_kind = WASH_VEIL, .dots = grain, .ink_kind = INK_GRAIN};
}

static void add_thin_veil(struct patch *patch, paint veil, uint8_t grain)
{
	add_wash(patch, veil, WASH_VEIL);
	patch->fade = (uint8_t)paint_opacity(veil);
	if (patch->dots == 0 && patch->wash_kind == WASH_VEIL) {
		patch->dots = grain;
		patch->ink_kind = INK_GRAIN;
	}
}

/* Text and faint ink are hidden. Anything bolder shows dimly, where the grain leaves room. */
static void add_thick_veil(struct patch *patch, paint veil, uint8_t grain)
{
	uint8_t shadow = patch->wash_kind == WASH_SOLID ? ALL_DOTS : patch->dots;
	bool shows = (patch->ink_kind > INK_FAINT || patch->wash_kind == WASH_SOLID) &&
	             bits_in_byte(grain) <= 2;

	*patch = bare_veil(veil, shows ? shadow : grain);
	if (shows)
		patch->ink_kind = INK_VEILED;
}

void canvas_veil(struct canvas *canvas, rgb colour, const uint8_t *opacity, const uint8_t *grain)
{
	size_t area = grid_area(&canvas->page->grid);
	struct patch *patches = canvas->patches;

	for (size_t first = 0; first < area; first += 64) {
		size_t end = area - first < 64 ? area : first + 64;
		uint64_t touched = canvas->touched[first / 64];
		uint64_t bare = 0;

		for (size_t i = first; i < end; i++) {
			uint64_t bit = UINT64_C(1) << (i - first);
			paint veil = (paint)opacity[i] << 24 | colour;

			if (opacity[i] >= VEIL_HIDES && (touched & bit) == 0) {
				patches[i] = bare_veil(veil, grain[i]);
				bare |= bit;
			} else if (opacity[i] >= VEIL_HIDES) {
				add_thick_veil(&patches[i], veil, grain[i]);
			} else if (opacity[i] > 0) {
				add_thin_veil(touch(canvas, i), veil, grain[i]);
			}
		}
		canvas->touched[first / 64] |= bare;
	}
}
