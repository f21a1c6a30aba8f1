#include "gfx/shapes.h"

#include <stdlib.h>

#include "gfx/strip.h"

#define SHADOW_DEPTH 112.0

/* Gathers neighbouring dots, so that each cell is inked once. */
struct nib {
	struct canvas *canvas;
	paint ink;
	int col, row;
	unsigned dots;
};

static inline void nib_lift(struct nib *nib)
{
	if (nib->dots != 0)
		canvas_dots(nib->canvas, canvas_index(nib->canvas, nib->col, nib->row), nib->dots,
		            nib->ink);
	nib->dots = 0;
}

static inline void nib_dot(struct nib *nib, int x, int y)
{
	if (x < 0 || y < 0 || x >= nib->canvas->cols * DOTS_ACROSS ||
	    y >= nib->canvas->rows * DOTS_DOWN)
		return;
	if (x / DOTS_ACROSS != nib->col || y / DOTS_DOWN != nib->row) {
		nib_lift(nib);
		nib->col = x / DOTS_ACROSS;
		nib->row = y / DOTS_DOWN;
	}
	nib->dots |= dot_bit(x, y);
}

void shape_dot(struct canvas *canvas, struct vec at, paint ink)
{
	size_t cell;

	if (page_find(canvas->page, at, &cell))
		canvas_dots(canvas, cell, dot_bit((int)(at.x / DOT_SIZE), (int)(at.y / DOT_SIZE)),
		            ink);
}

void shape_line(struct canvas *canvas, struct vec from, struct vec to, paint ink)
{
	struct nib nib = {.canvas = canvas, .ink = ink};
	int x = floor_int(from.x / DOT_SIZE);
	int y = floor_int(from.y / DOT_SIZE);
	int across = floor_int(to.x / DOT_SIZE) - x;
	int down = floor_int(to.y / DOT_SIZE) - y;
	int steps = max_int(abs(across), abs(down));
	int x_owed = steps / 2;
	int y_owed = steps / 2;

	for (int step = 0; step <= steps; step++) {
		nib_dot(&nib, x, y);
		x_owed += abs(across);
		y_owed += abs(down);
		if (x_owed >= steps) {
			x_owed -= steps;
			x += across < 0 ? -1 : 1;
		}
		if (y_owed >= steps) {
			y_owed -= steps;
			y += down < 0 ? -1 : 1;
		}
	}
	nib_lift(&nib);
}

void shape_sprite(struct canvas *canvas, struct vec centre, const struct sprite *sprite, paint ink)
{
	struct nib nib = {.canvas = canvas, .ink = ink};
	int left = floor_int(centre.x / DOT_SIZE) - sprite->size / 2;
	int top = floor_int(centre.y / DOT_SIZE) - sprite->size / 2;

	for (int x = 0; x < sprite->size; x++)
		for (int y = 0; y < sprite->size; y++)
			if (sprite->rows[y] >> x & 1)
				nib_dot(&nib, left + x, top + y);
	nib_lift(&nib);
}

void shape_disc(struct canvas *canvas, struct vec centre, double radius, paint coat)
{
	struct cell_box box = cells_near(canvas->page, centre, centre, radius);

	if (radius < DOT_SIZE) {
		shape_dot(canvas, centre,
		          paint_with(coat, min_int(paint_opacity(coat) * 3 / 2, OPAQUE)));
		return;
	}
	for (int row = box.first_row; row <= box.last_row; row++) {
		struct strip strip = strip_open(canvas);

		for (int line = 0; line < SAMPLES_DOWN; line++) {
			double rise = (row * SAMPLES_DOWN + line + 0.5) * SAMPLE_SIZE - centre.y;
			double half = sqrt(greater(radius * radius - rise * rise, 0));

			strip_add(&strip, line, round_int((centre.x - half) / SAMPLE_SIZE),
			          round_int((centre.x + half) / SAMPLE_SIZE));
		}
		while (strip_next(&strip))
			canvas_surface(canvas, canvas_index(canvas, strip.col, row), strip.mask,
			               coat);
	}
}

void shape_ground(struct canvas *canvas, shape_skyline *skyline, const void *context, rgb colour,
                  rgb shadow)
{
	for (int col = 0; col < canvas->cols; col++) {
		int tops[SAMPLES_ACROSS];
		int highest = canvas->rows * SAMPLES_DOWN;
		double mean = 0;

		for (int x = 0; x < SAMPLES_ACROSS; x++) {
			double top =
				skyline(context, (col * SAMPLES_ACROSS + x + 0.5) * SAMPLE_SIZE);

			tops[x] = max_int(round_int(top / SAMPLE_SIZE), 0);
			highest = min_int(highest, tops[x]);
			mean += top / SAMPLES_ACROSS;
		}
		for (int row = highest / SAMPLES_DOWN; row < canvas->rows; row++) {
			double depth =
				clamp(((row + 0.3) * CELL_HEIGHT - mean) / SHADOW_DEPTH, 0, 1);
			uint32_t mask = 0;

			for (int x = 0; x < SAMPLES_ACROSS; x++)
				if (tops[x] < (row + 1) * SAMPLES_DOWN)
					mask |= 0x11111111U
					        << x
					        << max_int(tops[x] - row * SAMPLES_DOWN, 0) *
					                   SAMPLES_ACROSS;
			canvas_surface(canvas, canvas_index(canvas, col, row), mask,
			               paint_with(rgb_blend(colour, shadow, (int)(depth * OPAQUE)),
			                          OPAQUE));
		}
	}
}
