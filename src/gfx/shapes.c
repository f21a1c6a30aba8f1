#include "gfx/shapes.h"

#include <stdlib.h>

struct cell_box cells_near(const struct page *page, struct vec from, struct vec to, double reach)
{
	return (struct cell_box){
		.first_col = max_int(floor_int((lesser(from.x, to.x) - reach) / CELL_WIDTH), 0),
		.last_col = min_int(floor_int((greater(from.x, to.x) + reach) / CELL_WIDTH),
	                            page->grid.cols - 1),
		.first_row = max_int(floor_int((lesser(from.y, to.y) - reach) / CELL_HEIGHT), 0),
		.last_row = min_int(floor_int((greater(from.y, to.y) + reach) / CELL_HEIGHT),
	                            page->grid.rows - 1),
	};
}

/* Gathers neighbouring dots, so that each cell is inked once. */
struct nib {
	struct canvas *canvas;
	paint ink;
	enum ink_kind kind;
	int col, row;
	uint8_t dots;
};

static inline void nib_lift(struct nib *nib)
{
	if (nib->dots != 0)
		canvas_ink(nib->canvas, nib->col, nib->row, nib->dots, nib->ink, nib->kind);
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

static void single_dot(struct canvas *canvas, struct vec at, paint ink, enum ink_kind kind)
{
	struct nib nib = {.canvas = canvas, .ink = ink, .kind = kind};

	nib_dot(&nib, floor_int(at.x / DOT_SIZE), floor_int(at.y / DOT_SIZE));
	nib_lift(&nib);
}

void shape_dot(struct canvas *canvas, struct vec at, paint ink)
{
	single_dot(canvas, at, ink, INK_LINE);
}

void shape_line(struct canvas *canvas, struct vec from, struct vec to, paint ink)
{
	struct nib nib = {.canvas = canvas, .ink = ink, .kind = INK_LINE};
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

/* Inks a row of cells, given the first and last dot of each of its four rows of dots. */
static void ink_spans(struct nib *nib, const int *first, const int *last)
{
	int left = min_int(min_int(first[0], first[1]), min_int(first[2], first[3]));
	int right = max_int(max_int(last[0], last[1]), max_int(last[2], last[3]));
	int inner_left = max_int(max_int(first[0], first[1]), max_int(first[2], first[3]));
	int inner_right = min_int(min_int(last[0], last[1]), min_int(last[2], last[3]));

	right = min_int(right, nib->canvas->cols * DOTS_ACROSS - 1);
	for (int x = max_int(left, 0) & ~1; x <= right; x += DOTS_ACROSS) {
		unsigned dots = ALL_DOTS;

		if (x < inner_left || x >= inner_right) {
			dots = 0;
			for (int y = 0; y < DOTS_DOWN; y++) {
				unsigned on_left = (x >= first[y]) & (x <= last[y]);
				unsigned on_right = (x + 1 >= first[y]) & (x < last[y]);

				dots |= (on_left | on_right << 1) << (y * DOTS_ACROSS);
			}
		}
		nib->col = x / DOTS_ACROSS;
		nib->dots = (uint8_t)dots;
		nib_lift(nib);
	}
}

void shape_disc(struct canvas *canvas, struct vec centre, double radius, paint ink,
                enum ink_kind kind)
{
	struct nib nib = {.canvas = canvas, .ink = ink, .kind = kind};
	struct cell_box box = cells_near(canvas->page, centre, centre, radius);

	/* A smaller disc could fall between the dots and vanish. */
	if (radius < 0.71 * DOT_SIZE) {
		single_dot(canvas, centre, ink, kind);
		return;
	}
	for (nib.row = box.first_row; nib.row <= box.last_row; nib.row++) {
		int first[DOTS_DOWN];
		int last[DOTS_DOWN];

		for (int y = 0; y < DOTS_DOWN; y++) {
			double rise = (nib.row * DOTS_DOWN + y + 0.5) * DOT_SIZE - centre.y;
			double square = radius * radius - rise * rise;
			double half = square > 0 ? sqrt(square) : -1;

			first[y] = ceil_int((centre.x - half) / DOT_SIZE - 0.5);
			last[y] = floor_int((centre.x + half) / DOT_SIZE - 0.5);
		}
		ink_spans(&nib, first, last);
	}
}

void shape_sprite(struct canvas *canvas, struct vec centre, const struct sprite *sprite, paint ink)
{
	struct nib nib = {.canvas = canvas, .ink = ink, .kind = sprite->kind};
	int left = floor_int(centre.x / DOT_SIZE) - sprite->size / 2;
	int top = floor_int(centre.y / DOT_SIZE) - sprite->size / 2;

	for (int x = 0; x < sprite->size; x++)
		for (int y = 0; y < sprite->size; y++)
			if (sprite->rows[y] >> x & 1)
				nib_dot(&nib, left + x, top + y);
	nib_lift(&nib);
}
