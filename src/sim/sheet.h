/* A level for each spot of the screen, for fields that are simulated. It has a border all round. */
#ifndef MOTES_SIM_SHEET_H
#define MOTES_SIM_SHEET_H

#include "gfx/ramp.h"
#include "sim/world.h"

enum { SHEET_BORDER = 2 };

/* All zeros is ready to be fitted. */
struct sheet {
	int across, down;
	ptrdiff_t stride;
	float *levels; /* the top left spot, inside the border */
	float *storage;
};

/* Gives it the world's size, and sets every level to 0. */
void sheet_fit(struct sheet *sheet, const struct world *world);
void sheet_clear(const struct sheet *sheet);
void sheet_free(struct sheet *sheet);

/* Adds a smooth hill of this height, which ends at the circle. */
void sheet_add_hill(const struct sheet *sheet, struct circle circle, double height);
void sheet_draw(const struct sheet *sheet, struct canvas *canvas, const struct ramp *ramp);

static inline float *sheet_row(const struct sheet *sheet, int y)
{
	return sheet->levels + y * sheet->stride;
}

#endif
