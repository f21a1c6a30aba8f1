#include "app/compose.h"

#include "base/random.h"

void compose_dissolve(struct grid *frame, const struct grid *old, double progress)
{
	for (int row = 0; row < frame->rows; row++) {
		for (int col = 0; col < frame->cols; col++) {
			size_t i = grid_index(frame, col, row);
			/* Square grains, two cells wide, in a loose wave from the left. */
			double noise = (double)(hash_number(i - (size_t)col % 2 + 1) % 1024) / 1024;

			if (0.6 * noise + 0.4 * (col - col % 2) / frame->cols >= progress)
				frame->cells[i] = old->cells[i];
		}
	}
}

void compose_pointer(struct grid *frame, const struct pointer *pointer)
{
	grid_write(frame, (int)(pointer->at.x / CELL_WIDTH), (int)(pointer->at.y / CELL_HEIGHT),
	           pointer->down ? "X" : "+", ATTR_REVERSE);
}
