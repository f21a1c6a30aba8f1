#include "pages/art.h"

#include "fit/geometry.h"

enum { FIRST_BOX_DRAWING = 0x2500, FIRST_GEOMETRIC_SHAPE = 0x25a0, LAST_GEOMETRIC_SHAPE = 0x25ff };

static bool has_ground(const struct page *page, struct cell cell)
{
	return (cell.pen & ATTR_REVERSE) ||
	       (cell.pen & PEN_BG_BITS) != (page->paper.pen & PEN_BG_BITS);
}

static uint32_t mask_of_braille(uint32_t glyph)
{
	uint32_t mask = 0;

	for (int dot = 0; dot < DOT_SAMPLES; dot++)
		if (glyph & geometry_braille(1U << dot) & ~(uint32_t)FIRST_BRAILLE)
			mask |= mask_of_dot(dot);
	return mask;
}

static uint32_t mask_of_block(uint32_t glyph)
{
	uint32_t mask = 0;

	/* A little off centre, so that the thinnest blocks on the left are found too. */
	for (int y = 0; y < SAMPLES_DOWN; y++)
		for (int x = 0; x < SAMPLES_ACROSS; x++)
			mask |= (uint32_t)geometry_covers(
					glyph, (x + (x < 2 ? 0.49 : 0.51)) / SAMPLES_ACROSS,
					(y + 0.5) / SAMPLES_DOWN)
			        << sample_at(x, y);
	return mask;
}

static struct tile tile_of(const struct page *page, struct cell cell)
{
	struct tile tile = {
		.kind = TILE_BLOCK, .opacity = OPAQUE, .has_ground = has_ground(page, cell)};

	if (cell.glyph < FIRST_BLOCK || (cell.pen & ATTR_HIDDEN))
		return (struct tile){0};
	if (geometry_knows(cell.glyph)) {
		tile.mask = mask_of_block(cell.glyph);
	} else if (cell.glyph >= LIGHT_SHADE && cell.glyph <= DARK_SHADE) {
		tile.mask = ALL_SAMPLES;
		tile.opacity = (uint8_t)((cell.glyph - LIGHT_SHADE + 1) * OPAQUE / 4);
	} else if (cell.glyph > FIRST_BRAILLE && cell.glyph <= geometry_braille(0xff)) {
		tile.mask = mask_of_braille(cell.glyph);
		tile.kind = tile.has_ground ? TILE_BLOCK : TILE_BRAILLE;
	} else {
		tile.kind = TILE_NONE;
	}
	return tile;
}

/*
 * A cell that is mostly its background: a space, or one of the thin signs that chafa shades with.
 */
static bool is_filler(const struct page *page, size_t cell)
{
	uint32_t glyph = page->grid.cells[cell].glyph;

	return has_ground(page, page->grid.cells[cell]) && !page_is_matter(page, cell) &&
	       (glyph == ' ' || (glyph >= FIRST_BOX_DRAWING && glyph <= LAST_GEOMETRIC_SHAPE));
}

/* Whether the character at a place in the page's order is in the cell just before the next one. */
static bool runs_on(const struct page *page, size_t index)
{
	return index + 1 < page->count && page->homes[index + 1] == page->homes[index] + 1 &&
	       page->homes[index + 1] % (uint32_t)page->grid.cols != 0;
}

/*
 * Coloured spaces are art unless they pad a coloured label. Lines are art only beside other art, as
 * they may be the frame of a dialog. Returns the end of the run.
 */
static size_t judge_fillers(struct page *page, size_t first)
{
	size_t last = first;
	bool is_blank = page->grid.cells[page->homes[first]].glyph == ' ';
	bool touches_art = false;
	bool touches_label = false;

	for (; runs_on(page, last) && is_filler(page, page->homes[last + 1]); last++)
		is_blank = is_blank && page->grid.cells[page->homes[last + 1]].glyph == ' ';
	size_t ends[] = {(size_t)page->homes[first] - 1, (size_t)page->homes[last] + 1};
	bool is_in_row[] = {page->homes[first] % (uint32_t)page->grid.cols != 0,
	                    runs_on(page, last)};

	for (size_t i = 0; i < COUNT_OF(ends); i++) {
		if (is_in_row[i] && page_is_matter(page, ends[i]))
			touches_art = true;
		else if (is_in_row[i] && page->grid.cells[ends[i]].glyph != ' ' &&
		         has_ground(page, page->grid.cells[ends[i]]))
			touches_label = true;
	}
	for (size_t i = first; i <= last && !touches_label && (is_blank || touches_art); i++)
		page_set_tile(page, page->homes[i],
		              (struct tile){.kind = TILE_BLOCK, .has_ground = true});
	return last + 1;
}

void art_find(struct page *page)
{
	for (size_t i = 0; i < page->count; i++) {
		struct tile tile = tile_of(page, page->grid.cells[page->homes[i]]);

		if (tile.kind != TILE_NONE)
			page_set_tile(page, page->homes[i], tile);
	}
	for (size_t i = 0; i < page->count;)
		i = is_filler(page, page->homes[i]) ? judge_fillers(page, i) : i + 1;
}
