#include "effects/frost/ferns.h"

#include "base/alloc.h"
#include "base/random.h"
#include "gfx/canvas.h"

#define GROWING 0.5 /* the part of all the growth that one fern takes */
#define BARB_AGEING 0.03

/* Lengths are in dots. */
enum { ROOT_GAP = 26, BARB_GAP = 4, DOTS_A_STAR = 2600 };

struct glass {
	struct fern_cell *cells;
	int cols, rows;
	double start; /* of the fern in hand, as a part of all the growth */
	struct random random;
};

/* `age` runs from 0 at a root to 1 at the furthest tip. */
static void etch(const struct glass *glass, struct vec at, double age)
{
	int x = floor_int(at.x);
	int y = floor_int(at.y);

	if (x < 0 || y < 0 || x >= glass->cols * DOTS_ACROSS || y >= glass->rows * DOTS_DOWN)
		return;
	struct fern_cell *cell = &glass->cells[y / DOTS_DOWN * glass->cols + x / DOTS_ACROSS];

	cell->births[y % DOTS_DOWN * DOTS_ACROSS + x % DOTS_ACROSS] =
		(uint8_t)(1 + (FULL_GROWTH - 1) * between(glass->start, glass->start + GROWING,
	                                                  lesser(age, 1)));
}

static void start_at(struct glass *glass, struct vec at)
{
	glass->start = (1 - GROWING) * clamp(at.y / (glass->rows * DOTS_DOWN), 0, 1);
}

static void etch_barb(const struct glass *glass, struct vec at, struct vec heading, int length,
                      double age)
{
	for (int i = 0; i < length; i++) {
		at = vec_add(at, heading);
		etch(glass, at, age + BARB_AGEING * i);
	}
}

/* A curling stem with barbs on both sides, longest a quarter of the way along. */
static void etch_fern(struct glass *glass, struct vec at, struct vec heading, int length)
{
	const struct vec left = {0.68, -0.73};
	const struct vec right = {0.68, 0.73};
	struct vec curl =
		vec_from_angle(random_between(&glass->random, -0.9, 0.9) / max_int(length, 1));

	start_at(glass, at);
	heading = vec_rotate(heading, vec_from_angle(random_between(&glass->random, -0.45, 0.45)));
	for (int i = 0; i < length; i++) {
		int barb = min_int(min_int(4 + i / 2, 1 + (length - i) / 3), ROOT_GAP / 2);
		double age = 0.85 * i / length;

		etch(glass, at, age);
		if (i % BARB_GAP == 2) {
			etch_barb(glass, at, vec_rotate(heading, left), barb, age);
			etch_barb(glass, at, vec_rotate(heading, right), barb, age);
		}
		at = vec_add(at, heading);
		heading = vec_rotate(heading, curl);
	}
}

/* Ferns start from the frame, and lean towards the middle. Long and short ones take turns. */
static void etch_side(struct glass *glass, struct vec from, struct vec to)
{
	struct vec middle = {glass->cols * DOTS_ACROSS / 2.0, glass->rows * DOTS_DOWN / 2.0};
	int count = ceil_int(vec_length(vec_sub(to, from)) / ROOT_GAP);

	for (int i = 0; i < count; i++) {
		struct vec root = vec_between(
			from, to,
			i == 0 ? 0 : (i + random_between(&glass->random, -0.25, 0.25)) / count);
		struct vec across =
			vec_rotate(vec_scale(vec_sub(to, from), 0.5), (struct vec){0, 1});
		struct vec heading =
			vec_add(vec_sub(middle, root), i == 0 ? (struct vec){0, 0} : across);
		double share =
			i == 0 ? 0.95 : random_between(&glass->random, 0.2, i % 2 ? 0.35 : 0.7);

		etch_fern(glass, root, vec_scale(heading, 1 / vec_length(heading)),
		          (int)(share * lesser(middle.x, middle.y)));
	}
}

static void etch_star(struct glass *glass, struct vec at)
{
	const struct vec sixth = {0.5, 0.866};
	struct vec heading = {0, 1};
	int length = 1 + (int)random_below(&glass->random, 3);

	start_at(glass, at);
	for (int arm = 0; arm < 6; arm++, heading = vec_rotate(heading, sixth))
		etch_barb(glass, (struct vec){floor(at.x) + 0.5, floor(at.y) + 0.5}, heading,
		          length, 0.5);
}

struct fern_cell *ferns_sow(int cols, int rows, uint64_t seed)
{
	struct glass glass = {
		xcalloc((size_t)cols * (size_t)rows, sizeof *glass.cells), cols, rows, 0, {seed}};
	struct vec size = {cols * DOTS_ACROSS, rows * DOTS_DOWN};
	const struct vec corners[] = {{0, 0}, {size.x, 0}, size, {0, size.y}};

	for (size_t side = 0; side < COUNT_OF(corners); side++)
		etch_side(&glass, corners[side], corners[(side + 1) % COUNT_OF(corners)]);
	for (int star = 0; star < size.x * size.y / DOTS_A_STAR; star++)
		etch_star(&glass, random_place(&glass.random, size.x, size.y));
	return glass.cells;
}
