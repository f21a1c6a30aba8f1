#include "effects/frost/ferns.h"

#include "base/alloc.h"

#include "base/limits.h"
#include "base/random.h"
#include "gfx/canvas.h"

/* One fern starts in each square of this many dots. */
enum { PLOT = 32 };

struct pane {
	uint8_t *dots;
	int cols, rows;
};

static void etch(const struct pane *pane, struct vec at)
{
	int x = floor_int(at.x);
	int y = floor_int(at.y);

	if (x >= 0 && y >= 0 && x < pane->cols * DOTS_ACROSS && y < pane->rows * DOTS_DOWN)
		pane->dots[y / DOTS_DOWN * pane->cols + x / DOTS_ACROSS] |= dot_bit(x, y);
}

static void etch_barb(const struct pane *pane, struct vec at, struct vec heading, int length)
{
	for (int i = 0; i < length; i++) {
		at = vec_add(at, heading);
		etch(pane, at);
	}
}

/* A curling stem with barbs on both sides, longest a third of the way along. */
static void etch_fern(const struct pane *pane, struct vec middle, struct random *random)
{
	const struct vec left = {0.64, -0.77};
	const struct vec right = {0.64, 0.77};
	int length = 34 + (int)random_below(random, 30);
	struct vec heading = vec_from_angle(2 * PI * random_unit(random));
	struct vec curl = vec_from_angle(random_between(random, -0.028, 0.028));
	struct vec at = vec_add(middle, vec_scale(heading, -length / 2.0));

	for (int i = 0; i < length; i++) {
		int barb = min_int(3 + i / 2, 1 + (length - i) / 3);

		etch(pane, at);
		if (i % 5 == 2) {
			etch_barb(pane, at, vec_rotate(heading, left), barb);
			etch_barb(pane, at, vec_rotate(heading, right), barb);
		}
		at = vec_add(at, heading);
		heading = vec_rotate(heading, curl);
	}
}

static void grow_plot(const struct pane *pane, int x, int y, uint64_t seed)
{
	struct random random = {
		hash_number(seed + (uint64_t)y * MAX_COLS * DOTS_ACROSS + (uint64_t)x)};
	struct vec at;

	at.x = x + PLOT * random_between(&random, 0.25, 0.75);
	at.y = y + PLOT * random_between(&random, 0.25, 0.75);
	etch_fern(pane, at, &random);
	for (int speck = 0; speck < PLOT * PLOT / 60; speck++) {
		at.x = x + PLOT * random_unit(&random);
		at.y = y + PLOT * random_unit(&random);
		etch(pane, at);
	}
}

/* Rime gathers in the corners of a window, and along its frame. */
static void add_rime(const struct pane *pane, uint64_t seed)
{
	struct random random = {seed};
	struct vec size = {pane->cols * DOTS_ACROSS, pane->rows * DOTS_DOWN};
	double depth = lesser(size.x, size.y) / 5;

	for (int speck = 0; speck < (size.x + size.y) * depth / 6; speck++) {
		double inward = random_unit(&random);
		double along = smoothstep(random_unit(&random));
		size_t side = random_below(&random, 4);

		inward *= inward * depth * (0.4 + 2.4 * (along - 0.5) * (along - 0.5));
		if (side < 2)
			etch(pane,
			     (struct vec){along * size.x, side == 0 ? inward : size.y - inward});
		else
			etch(pane,
			     (struct vec){side == 2 ? inward : size.x - inward, along * size.y});
	}
}

uint8_t *frost_ferns(int cols, int rows, uint64_t seed)
{
	struct pane pane = {xcalloc((size_t)cols, (size_t)rows), cols, rows};

	for (int y = 0; y < rows * DOTS_DOWN + PLOT; y += PLOT)
		for (int x = 0; x < cols * DOTS_ACROSS + PLOT; x += PLOT)
			grow_plot(&pane, x, y, seed);
	add_rime(&pane, seed);
	return pane.dots;
}
