#include "gfx/sheet.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "base/lanes.h"

static size_t size_of(const struct sheet *sheet)
{
	return (size_t)sheet->stride * (size_t)(sheet->down + 2 * SHEET_BORDER);
}

void sheet_fit(struct sheet *sheet, const struct page *page, int pitch)
{
	sheet_free(sheet);
	sheet->pitch = pitch;
	sheet->across = page->grid.cols * CELL_WIDTH / pitch;
	sheet->down = page->grid.rows * CELL_HEIGHT / pitch;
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

void sheet_extend(const struct sheet *sheet)
{
	size_t length = (size_t)(sheet->across + 2) * sizeof *sheet->levels;

	for (int y = 0; y < sheet->down; y++) {
		float *row = sheet_row(sheet, y);

		row[-1] = row[0];
		row[sheet->across] = row[sheet->across - 1];
	}
	memcpy(sheet_row(sheet, -1) - 1, sheet_row(sheet, 0) - 1, length);
	memcpy(sheet_row(sheet, sheet->down) - 1, sheet_row(sheet, sheet->down - 1) - 1, length);
}

void sheet_add_hill(const struct sheet *sheet, struct vec centre, double radius, double height)
{
	int first_x = max_int(floor_int((centre.x - radius) / sheet->pitch), 0);
	int first_y = max_int(floor_int((centre.y - radius) / sheet->pitch), 0);
	int last_x = min_int(floor_int((centre.x + radius) / sheet->pitch), sheet->across - 1);
	int last_y = min_int(floor_int((centre.y + radius) / sheet->pitch), sheet->down - 1);

	for (int y = first_y; y <= last_y; y++) {
		for (int x = first_x; x <= last_x; x++) {
			struct vec offset = vec_sub(sheet_point(sheet, x, y), centre);
			double inside = greater(1 - vec_dot(offset, offset) / (radius * radius), 0);

			sheet_row(sheet, y)[x] += (float)(height * inside * inside);
		}
	}
}

/* Each dot is a quarter of the way from its own spot to the next. */
void sheet_enlarge(const struct sheet *dots, const struct sheet *spots, struct cell_box box)
{
	for (int y = box.first_row * DOTS_DOWN - 1; y <= (box.last_row + 1) * DOTS_DOWN; y++) {
		const float *own = sheet_row(spots, (y + 2) / 2 - 1);
		const float *next = y % 2 == 0 ? own - spots->stride : own + spots->stride;
		float *row = sheet_row(dots, y);

		for (int col = box.first_col - 1; col <= box.last_col + 1; col += 2) {
			floats around = floats_between(floats_load(own + col - 1),
			                               floats_load(next + col - 1), 0.25F);
			floats middle = {around[1], around[1], around[2], around[2]};
			floats side = {around[0], around[2], around[1], around[3]};

			floats_store(row + DOTS_ACROSS * col, floats_between(middle, side, 0.25F));
		}
	}
}
