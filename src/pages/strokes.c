#include "pages/strokes.h"

#include <stdlib.h>
#include <utf8proc.h>

/* As parts of a capital's height. */
#define SMALL_HEIGHT 0.75
#define TAIL_DEPTH 0.28
#define STEM 0.245
#define BAR 0.19
#define GAP 0.12
#define UNIT 0.086

#define SQUARENESS 0.6       /* where a turn's control points lie; a circle has 0.55 */
#define DIAGONAL_WEIGHT 0.95 /* beside a stem, as a slanted stroke looks heavier */
#define ACCENT_WEIGHT 0.72
#define DOT_WEIGHT 1.16

enum { TURN_STEPS = 10, MOST_POINTS = 24, MOST_CODES = 8 };
enum { DOTLESS_I = 0x131 };
enum { FINELY_SIZED = 4 * CELL_HEIGHT, COARSELY_PLACED = 7 * CELL_HEIGHT };

struct point {
	char command;
	struct vec at;
};

struct path {
	struct point points[MOST_POINTS + 1]; /* the one after the last is an M */
	int count;
};

struct nib {
	struct page *page;
	uint64_t pen;
	struct vec half;    /* of its width and its height */
	double left, right; /* of the letter, which cut off its diagonals */
};

static int snapped(double length, int step)
{
	return round_int(length / step) * step;
}

int type_size_step(int capital)
{
	return capital > FINELY_SIZED ? CELL_HEIGHT : GRID_DOWN;
}

struct type_size type_size_for(int capital, double width)
{
	int step = type_size_step(capital);
	/* Some terminals leave a hairline above a half block, so large letters use whole cells. */
	int grid = capital >= COARSELY_PLACED ? CELL_WIDTH : GRID_ACROSS;
	int small = max_int(snapped(capital * SMALL_HEIGHT + 1, step), 5 * GRID_DOWN);
	/* The three bars of an e must leave it open. */
	int thickest_bar = small / 4 / GRID_DOWN * GRID_DOWN;

	return (struct type_size){
		.capital = capital,
		.small = small,
		.tail = max_int(snapped(capital * TAIL_DEPTH, step), 2 * GRID_DOWN),
		.stem = max_int(snapped(capital * STEM * sqrt(width) - 1, grid), CELL_WIDTH),
		.bar = clamp_int(snapped(capital * BAR, GRID_DOWN), GRID_DOWN, thickest_bar),
		.gap = max_int(snapped(capital * GAP * width, grid), grid),
		.grid = grid,
		.unit = capital * UNIT * width};
}

static struct path read_path(const struct design *design)
{
	struct path path = {0};

	for (const char *at = design->path; *at != '\0' && path.count < MOST_POINTS;) {
		struct point *point = &path.points[path.count++];
		char *end;

		point->command = *at;
		point->at.x = strtod(at + 1, &end);
		point->at.y = strtod(end + 1, &end);
		at = end + (*end == ' ');
	}
	path.points[path.count].command = 'M';
	return path;
}

static bool is_above(const struct design *accent)
{
	return read_path(accent).points[0].at.y > 0;
}

bool strokes_find(const int32_t *codes, int count, struct stroked *stroked)
{
	int32_t parts[MOST_CODES];
	int total = 0;

	for (int i = 0; i < count && total <= (int)COUNT_OF(stroked->accents) + 1; i++)
		total += (int)utf8proc_decompose_char(codes[i], parts + total, MOST_CODES - total,
		                                      UTF8PROC_DECOMPOSE, NULL);
	if (total < 1 || total > (int)COUNT_OF(stroked->accents) + 1)
		return false;
	*stroked = (struct stroked){.letter = alphabet_letter((uint32_t)parts[0])};
	for (int i = 1; i < total; i++) {
		stroked->accents[i - 1] = alphabet_accent((uint32_t)parts[i]);
		if (stroked->accents[i - 1] == NULL)
			return false;
		if (parts[0] == 'i' && is_above(stroked->accents[i - 1]))
			stroked->letter = alphabet_letter(DOTLESS_I);
	}
	/* Two accents above would need more room than a line has. */
	return stroked->letter != NULL &&
	       (total < 3 || is_above(stroked->accents[0]) != is_above(stroked->accents[1]));
}

/* A part of the way from the point before to this one. */
static struct vec along(const struct point *point, double part)
{
	struct vec from = point[-1].at;
	struct vec to = point->at;

	if (point->command != 'H' && point->command != 'V')
		return vec_between(from, to, part);
	struct vec corner =
		point->command == 'H' ? (struct vec){to.x, from.y} : (struct vec){from.x, to.y};
	struct vec first = vec_between(from, corner, SQUARENESS);
	struct vec second = vec_between(to, corner, SQUARENESS);
	struct vec middle = vec_between(first, second, part);

	return vec_between(vec_between(vec_between(from, first, part), middle, part),
	                   vec_between(middle, vec_between(second, to, part), part), part);
}

static bool is_start(const struct point *point)
{
	return point->command == 'M' || point->command == 'O';
}

static bool is_capital(const struct design *letter)
{
	struct path path = read_path(letter);

	for (int i = 0; i < path.count; i++)
		if (path.points[i].at.y > SMALL_LEVEL + 1)
			return true;
	return false;
}

/* A stroke is thick, so it counts in each band that it comes near. */
static void add_to_profile(struct profile *profile, struct vec at, double width)
{
	const double reach = 2.6;

	for (int band = 0; band < PROFILE_BANDS; band++) {
		if (fabs(at.y - band * CAPITAL_LEVEL / (PROFILE_BANDS - 1.0)) > reach)
			continue;
		profile->left[band] = lesser(profile->left[band], at.x);
		profile->right[band] = lesser(profile->right[band], width - at.x);
	}
	profile->has_tail = profile->has_tail || at.y < -1;
}

struct profile strokes_profile(const struct stroked *stroked)
{
	struct path path = read_path(stroked->letter);
	struct profile profile = {0};

	for (int band = 0; band < PROFILE_BANDS; band++)
		profile.left[band] = profile.right[band] = CAPITAL_LEVEL;
	for (const struct point *point = path.points; point < path.points + path.count; point++)
		for (int step = is_start(point) ? TURN_STEPS : 1; step <= TURN_STEPS; step++)
			add_to_profile(&profile,
			               is_start(point) ? point->at
			                               : along(point, (double)step / TURN_STEPS),
			               stroked->letter->width);
	for (size_t i = 0; i < COUNT_OF(stroked->accents) && stroked->accents[i] != NULL; i++) {
		bool above = is_above(stroked->accents[i]);

		profile.left[PROFILE_BANDS - 1] = profile.right[PROFILE_BANDS - 1] = 0;
		profile.has_tail = profile.has_tail || !above;
		profile.is_tall = profile.is_tall || (above && is_capital(stroked->letter));
	}
	return profile;
}

int strokes_width(const struct stroked *stroked, const struct type_size *size)
{
	return snapped(stroked->letter->width * size->unit, size->grid) + size->stem;
}

/* How far above the baseline the foot of a level stroke is. */
static double height_of(double level, const struct type_size *size)
{
	int small = size->small - size->bar;
	int capital = size->capital - size->bar;
	const struct vec known[] = {{TAIL_LEVEL, -size->tail},
	                            {0, 0},
	                            {SMALL_LEVEL / 2.0, snapped(small / 2.0, GRID_DOWN)},
	                            {CAPITAL_LEVEL / 2.0, snapped(capital / 2.0, GRID_DOWN)},
	                            {SMALL_LEVEL, small},
	                            {CAPITAL_LEVEL, capital},
	                            {2 * CAPITAL_LEVEL, 2 * capital}};
	size_t next = 1;

	while (next + 1 < COUNT_OF(known) && level > known[next].x)
		next++;
	return between(known[next - 1].y, known[next].y,
	               (level - known[next - 1].x) / (known[next].x - known[next - 1].x));
}

/* Whether a sample's centre is inked by a stroke between two places. */
typedef bool stroke_test(const struct nib *nib, struct vec from, struct vec to, struct vec at);

static bool in_round_stroke(const struct nib *nib, struct vec from, struct vec to, struct vec at)
{
	double stretch = nib->half.x / nib->half.y;
	struct vec way = vec_to_segment((struct vec){at.x, at.y * stretch},
	                                (struct vec){from.x, from.y * stretch},
	                                (struct vec){to.x, to.y * stretch});

	return vec_dot(way, way) < nib->half.x * nib->half.x;
}

static bool in_bar(const struct nib *nib, struct vec from, struct vec to, struct vec at)
{
	return fabs(at.x - clamp(at.x, lesser(from.x, to.x), greater(from.x, to.x))) <
	               nib->half.x &&
	       fabs(at.y - clamp(at.y, lesser(from.y, to.y), greater(from.y, to.y))) < nib->half.y;
}

static bool in_diagonal(const struct nib *nib, struct vec from, struct vec to, struct vec at)
{
	struct vec span = vec_sub(to, from);
	double part = (at.y - from.y) / span.y;

	return part >= 0 && part <= 1 && at.x > nib->left && at.x < nib->right &&
	       fabs(at.x - between(from.x, to.x, part)) * fabs(span.y) <
	               DIAGONAL_WEIGHT * nib->half.x * vec_length(span);
}

static struct vec sample_centre(int x, int y)
{
	return (struct vec){(x + 0.5) * SAMPLE_SIZE, (y + 0.5) * SAMPLE_SIZE};
}

/* Every stroke is convex, so only the ends of each line of samples need be looked for. */
static void ink_stroke(const struct nib *nib, stroke_test *covers, struct vec from, struct vec to)
{
	/* A level cut through a diagonal is wider than the nib. */
	double reach = covers == in_diagonal ? 2 * nib->half.x : nib->half.x;
	int last_y = floor_int((greater(from.y, to.y) + nib->half.y) / SAMPLE_SIZE);

	for (int y = floor_int((lesser(from.y, to.y) - nib->half.y) / SAMPLE_SIZE); y <= last_y;
	     y++) {
		int first = floor_int((lesser(from.x, to.x) - reach) / SAMPLE_SIZE);
		int last = floor_int((greater(from.x, to.x) + reach) / SAMPLE_SIZE);

		while (first <= last && !covers(nib, from, to, sample_centre(first, y)))
			first++;
		while (last > first && !covers(nib, from, to, sample_centre(last, y)))
			last--;
		page_plot(nib->page, first, last, y, nib->pen);
	}
}

static bool is_upright_or_level(const struct point *point)
{
	return point->at.x == point[-1].at.x || point->at.y == point[-1].at.y;
}

/* Whether a stroke ends squarely at a point, as it does unless it goes on into a turn. */
static bool is_square_at(const struct point *point)
{
	const struct point *first = point;
	const struct point *last = point;

	while (!is_start(first))
		first--;
	while (!is_start(last + 1))
		last++;
	if (point != first && point != last)
		return point->command == 'L' && point[1].command == 'L' &&
		       (is_upright_or_level(point) || is_upright_or_level(point + 1));
	const struct point *end = point == first ? first + 1 : last;
	bool is_closed = first->at.x == last->at.x && first->at.y == last->at.y;

	return !is_closed && end->command != 'R' &&
	       (end->command != 'L' || is_upright_or_level(end));
}

/* A diagonal runs on to the very edge of the letter, where a level stroke's own edge would be. */
static struct vec to_edge(const struct nib *nib, struct vec at, double level, struct vec other)
{
	if (level == TAIL_LEVEL || level == 0 || level == SMALL_LEVEL || level == CAPITAL_LEVEL)
		at.y += copysign(nib->half.y, at.y - other.y);
	return at;
}

static void ink_dot(const struct nib *nib, struct vec at)
{
	struct nib dot = *nib;
	bool can_be_round = nib->half.x > CELL_HEIGHT;

	if (can_be_round)
		dot.half = (struct vec){DOT_WEIGHT * nib->half.x, DOT_WEIGHT * nib->half.x};
	ink_stroke(&dot, can_be_round ? in_round_stroke : in_bar, at, at);
}

/* `placed` is the same path as `design`, in world units. */
static void ink_path(const struct nib *nib, const struct path *design, const struct path *placed)
{
	for (int i = 0; i < design->count; i++) {
		const struct point *point = &placed->points[i];

		if (point->command == 'O') {
			ink_dot(nib, point->at);
			continue;
		}
		if (is_square_at(&design->points[i]))
			ink_stroke(nib, in_bar, point->at, point->at);
		if (point->command == 'L' && !is_upright_or_level(&design->points[i]))
			ink_stroke(
				nib, in_diagonal,
				to_edge(nib, point[-1].at, design->points[i - 1].at.y, point->at),
				to_edge(nib, point->at, design->points[i].at.y, point[-1].at));
		else
			for (int step = 0; step < TURN_STEPS && !is_start(point); step++)
				ink_stroke(nib, in_round_stroke,
				           along(point, (double)step / TURN_STEPS),
				           along(point, (step + 1.0) / TURN_STEPS));
	}
}

/* How much further up an accent or the dot of an i must go, to stand clear of a small letter. */
static int clearance_of(const struct type_size *size)
{
	return max_int(size->small + max_int(snapped(size->bar / 2.0 - 1, GRID_DOWN), GRID_DOWN) -
	                       (size->capital - size->bar),
	               0);
}

static void draw_accent(const struct stroked *stroked, const struct design *accent,
                        const struct type_size *size, struct vec origin, struct nib nib)
{
	struct path design = read_path(accent);
	struct path placed = design;
	double rise = is_above(accent) ? clearance_of(size) : 0;

	if (is_above(accent) && is_capital(stroked->letter))
		rise += size->capital - size->small;
	if (design.points[0].command != 'O')
		nib.half = (struct vec){greater(ACCENT_WEIGHT * nib.half.x, GRID_ACROSS),
		                        greater(ACCENT_WEIGHT * nib.half.y, GRID_ACROSS)};
	for (struct point *point = placed.points; point < placed.points + placed.count; point++)
		point->at = (struct vec){(nib.left + nib.right) / 2 + point->at.x * size->unit,
		                         origin.y - size->bar / 2.0 - rise -
		                                 height_of(point->at.y, size)};
	ink_path(&nib, &design, &placed);
}

/*
 * What has a level edge needs the grid. Other points are placed more finely, for smoother curves.
 */
static int height_on_grid(const struct point *point, const struct type_size *size)
{
	if (point->command == 'O' && point->at.y >= CAPITAL_LEVEL)
		return size->capital - size->bar + clearance_of(size);
	bool is_flat = is_start(point) || is_start(point + 1) || point->command == 'V' ||
	               point[1].command == 'H' || point->at.y == point[-1].at.y ||
	               point->at.y == point[1].at.y;

	return snapped(height_of(point->at.y, size), is_flat ? GRID_DOWN : SAMPLE_SIZE);
}

void strokes_draw(const struct stroked *stroked, const struct type_size *size, struct vec origin,
                  struct page *page, uint64_t pen)
{
	int width = strokes_width(stroked, size);
	struct nib nib = {
		page, pen, {size->stem / 2.0, size->bar / 2.0}, origin.x, origin.x + width};
	double unit = (width - size->stem) / greater(stroked->letter->width, 0.1);
	struct path design = read_path(stroked->letter);
	struct path placed = design;

	for (int i = 0; i < design.count; i++) {
		const struct point *point = &design.points[i];
		bool is_upright = is_start(point) || is_start(point + 1) || point->command == 'H' ||
		                  point[1].command == 'V' || point->at.x == point[-1].at.x ||
		                  point->at.x == point[1].at.x;

		placed.points[i].at = (struct vec){
			origin.x + nib.half.x +
				snapped(point->at.x * unit, is_upright ? size->grid : GRID_ACROSS),
			origin.y - nib.half.y - height_on_grid(point, size)};
	}
	ink_path(&nib, &design, &placed);
	for (size_t i = 0; i < COUNT_OF(stroked->accents) && stroked->accents[i] != NULL; i++)
		draw_accent(stroked, stroked->accents[i], size, origin, nib);
}
