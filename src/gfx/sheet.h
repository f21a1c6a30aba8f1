/* A level at each point of a square lattice that covers the screen, with a border all round. */
#ifndef MOTES_GFX_SHEET_H
#define MOTES_GFX_SHEET_H

#include "gfx/page.h"

/* The pitch of a lattice with two points in a cell. A finer one has DOT_SIZE. */
enum { SPOT_SIZE = CELL_WIDTH };

/* Wide enough that a loop over a row may take its levels four at a time. */
enum { SHEET_BORDER = 4 };

struct sheet {
	int pitch; /* in world units */
	int across, down;
	ptrdiff_t stride;
	float *levels; /* the top left point, inside the border */
	float *storage;
};

/* Gives a sheet, or one that is all zeros, the size of a page, and sets every level to 0. */
void sheet_fit(struct sheet *sheet, const struct page *page, int pitch);
void sheet_clear(const struct sheet *sheet);
void sheet_free(struct sheet *sheet);

/* Copies the outermost levels into the border. */
void sheet_extend(const struct sheet *sheet);

/* Adds a smooth hill of this height, which ends at the radius. */
void sheet_add_hill(const struct sheet *sheet, struct vec centre, double radius, double height);

/*
 * Sets the dots in a box of cells, and those just outside it, by interpolating between spots, which
 * must have been extended.
 */
void sheet_enlarge(const struct sheet *dots, const struct sheet *spots, struct cell_box box);

static inline float *sheet_row(const struct sheet *sheet, int y)
{
	return sheet->levels + y * sheet->stride;
}

/* The level at any place on the screen. The sheet must have been extended. */
static inline float sheet_at(const struct sheet *sheet, struct vec at)
{
	float x = (float)at.x / (float)sheet->pitch + 0.5F;
	float y = (float)at.y / (float)sheet->pitch + 0.5F;
	const float *lower = sheet_row(sheet, (int)y) + (int)x;
	const float *upper = lower - sheet->stride;
	float right = x - (float)(int)x;
	float above = upper[-1] + (upper[0] - upper[-1]) * right;

	return above + (lower[-1] + (lower[0] - lower[-1]) * right - above) * (y - (float)(int)y);
}

static inline struct vec sheet_point(const struct sheet *sheet, int x, int y)
{
	return (struct vec){(x + 0.5) * sheet->pitch, (y + 0.5) * sheet->pitch};
}

static inline struct vec spot_centre(int x, int y)
{
	return (struct vec){(x + 0.5) * SPOT_SIZE, (y + 0.5) * SPOT_SIZE};
}

#endif
