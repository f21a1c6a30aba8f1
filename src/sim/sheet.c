#include "sim/sheet.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "gfx/shapes.h"

static size_t size_of(const struct sheet *sheet)
{
	return (size_t)sheet->stride * (size_t)(sheet->down + 2 * SHEET_BORDER);
}

void sheet_fit(struct sheet *sheet, const struct world *world)
{
	sheet_free(sheet);
	sheet->across = world->page.grid.cols;
	sheet->down = 2 * world->page.grid.rows;
	sheet->stride = sheet->across + 2 * SHEET_BORDER;
	sheet->storage = xcalloc(size_of(sheet), sizeof *sheet->storage);
	sheet->levels = sheet->storage + SHEET_BORDER * (sheet->stride + 1);
}

void sheet_clear(const struct sheet *sheet)
{
	memset(sheet->storage, 0, size_of(sheet) * sizeof *sheet->storage);
}

void sheet_free(struct sheet *sheet)
{
	free(sheet->storage);
}

void sheet_add_hill(const struct sheet *sheet, struct circle circle, double height)
{
	int last_x =
		min_int(floor_int((circle.at.x + circle.radius) / SPOT_SIZE), sheet->across - 1);
	int last_y = min_int(floor_int((circle.at.y + circle.radius) / SPOT_SIZE), sheet->down - 1);

	for (int y = max_int(floor_int((circle.at.y - circle.radius) / SPOT_SIZE), 0); y <= last_y;
	     y++) {
		for (int x = max_int(floor_int((circle.at.x - circle.radius) / SPOT_SIZE), 0);
		     x <= last_x; x++) {
			struct vec offset = vec_sub(spot_centre(x, y), circle.at);
			double inside = greater(
				1 - vec_dot(offset, offset) / (circle.radius * circle.radius), 0);

			sheet_row(sheet, y)[x] += (float)(height * inside * inside);
		}
	}
}

void sheet_draw(const struct sheet *sheet, struct canvas *canvas, const struct ramp *ramp)
{
	for (int row = 0; row < canvas->rows; row++) {
		const float *upper = sheet_row(sheet, 2 * row);
		const float *lower = upper + sheet->stride;

		for (int col = 0; col < canvas->cols; col++)
			if (upper[col] + lower[col] > 0)
				canvas_field(canvas, canvas_index(canvas, col, row),
				             ramp_at(ramp, upper[col]), ramp_at(ramp, lower[col]));
	}
}
