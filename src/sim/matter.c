#include "sim/matter.h"

#include "base/random.h"
#include "gfx/shapes.h"
#include "gfx/tile.h"

/* How far matter can be pulled from a neighbour before its first dot breaks off, and its last. */
#define FIRST_CRACK 3.0
#define LAST_CRACK 13.0

#define SCATTER 13.0     /* how far from their cell its dots may stray */
#define SCATTER_WAY 70.0 /* and how far from home it is by then */
#define TRAIL 2.5        /* in ticks, how far they may lag behind it */
#define LONGEST_TRAIL 28.0
#define GLOW 0.7F /* of its colour, that a cell of dots gives to the bloom */

/* In samples. Bent neighbours overlap by this much, so that no crack shows between them. */
#define SEAM 0.3F
#define LEAST_AREA 0.1 /* of its own, that a squashed cell must keep to be drawn */

/* Where a cell is, and what has become of its two sides. */
struct pose {
	struct vec at;
	struct vec across, down;
	double strain; /* how much further than at home its furthest neighbour is */
	double broken; /* the part of it that is dots, 0 to 1 */
};

struct piece {
	rgba samples[SAMPLES];
	uint32_t mask;
};

static struct vec place_of(const struct letter *body, double homeward)
{
	return vec_between(body->at, body->home, homeward);
}

/*
 * Looks at the neighbours before and after a cell, `stride` cells away and `side` from it at home.
 * Returns the side as it now lies.
 */
static struct vec measure_side(const struct letters *letters, const struct letter *body,
                               double homeward, size_t stride, struct vec side, struct pose *pose)
{
	struct vec sum = {0, 0};
	int joined = 0;

	for (int way = -1; way <= 1; way += 2) {
		struct vec home = vec_add(body->home, vec_scale(side, way));
		size_t cell = way < 0 ? body->cell - stride : body->cell + stride;

		if (home.x < 0 || home.x > letters->page->grid.cols * CELL_WIDTH ||
		    cell >= letters->area || !page_is_matter(letters->page, cell))
			continue;
		if (bits_has(letters->absent, cell))
			continue;
		struct vec at = bits_has(letters->awake, cell)
		                        ? place_of(&letters->bodies[cell], homeward)
		                        : home;
		struct vec span = vec_scale(vec_sub(at, pose->at), way);
		double strain = vec_length(span) - (side.x + side.y);

		pose->strain = greater(pose->strain, greater(strain, 0));
		if (strain < FIRST_CRACK && vec_dot(span, side) > 0) {
			sum = vec_add(sum, span);
			joined++;
		}
	}
	return joined > 0 ? vec_scale(sum, 1.0 / joined) : side;
}

static struct pose pose_of(const struct letters *letters, const struct letter *body,
                           double homeward)
{
	struct pose pose = {.at = place_of(body, homeward), .strain = -1};
	double away = vec_length(vec_sub(pose.at, body->home));

	pose.across = measure_side(letters, body, homeward, 1, (struct vec){CELL_WIDTH, 0}, &pose);
	pose.down = measure_side(letters, body, homeward, (size_t)letters->page->grid.cols,
	                         (struct vec){0, CELL_HEIGHT}, &pose);
	/* What stays at home does not break, and a lone speck breaks as soon as it leaves. */
	pose.strain = pose.strain < 0 ? away : lesser(pose.strain, away);
	pose.broken = clamp((pose.strain - FIRST_CRACK) / (LAST_CRACK - FIRST_CRACK),
	                    body->crumbled * (1 - homeward), 1);
	return pose;
}

static void colour_piece(struct piece *piece, const struct letter *body,
                         const struct canvas *canvas, double homeward)
{
	float opacity = 1 - (float)(lesser(body->fade, 1) * (1 - homeward));
	rgba tint = rgba_of_paint(paint_make(canvas_role(canvas, body->role), body->tint));

	piece->mask = tile_samples(canvas->page, &canvas->colours, body->cell, piece->samples);
	if (opacity == 0)
		piece->mask = 0;
	for (int i = 0; body->tint + body->fade > 0 && i < SAMPLES; i++) {
		rgba colour = piece->samples[i];

		piece->samples[i] =
			(colour * (1 - tint[ALPHA]) + tint * colour[ALPHA]) * (opacity * opacity);
	}
}

/* A number from 0 up to 1, from one byte of a dot's hash. */
static double trait(uint64_t hash, int which)
{
	return (double)(hash >> 8 * which & 0xff) / 256;
}

/* Draws the dots that have broken off, and takes them out of the piece. */
static void shed_dots(struct piece *piece, const struct letter *body, const struct pose *pose,
                      struct canvas *canvas)
{
	enum { STRENGTH, STRAY_X, STRAY_Y, LAG };
	bool is_braille = page_tile_kind(canvas->page, body->cell) == TILE_BRAILLE;
	double broken = pose->broken;
	double scatter = 2 * SCATTER * broken *
	                 lesser(vec_length(vec_sub(pose->at, body->home)) / SCATTER_WAY, 1);
	struct vec trail = vec_limit(vec_scale(body->velocity, -TRAIL * broken), LONGEST_TRAIL);
	bool is_fast =
		!is_braille && vec_length(trail) > DOT_SIZE; /* each dot then has one in its wake */
	rgba glow = RGBA_NONE;

	for (int dot = 0; dot < DOT_SAMPLES && (broken > 0 || is_braille); dot++) {
		uint64_t hash = hash_number((uint64_t)body->cell * DOT_SAMPLES + (uint64_t)dot);
		uint32_t own = piece->mask & mask_of_dot(dot);
		struct vec in_cell = {((dot & 1) - 0.5) * DOT_SIZE, ((dot >> 1) - 1.5) * DOT_SIZE};
		struct vec stray = {trait(hash, STRAY_X) - 0.5, trait(hash, STRAY_Y) - 0.5};

		if (!is_braille && trait(hash, STRENGTH) >= broken)
			continue;
		piece->mask &= ~own;
		if (bits_count(own) < 2)
			continue;
		rgba colour = piece->samples[__builtin_ctz(own)];
		struct vec at = vec_add(
			vec_add(pose->at, in_cell),
			vec_add(vec_scale(stray, scatter), vec_scale(trail, trait(hash, LAG))));
		paint ink = paint_of_rgba(colour);

		shape_dot(canvas, at, ink);
		if (is_fast)
			shape_dot(canvas,
			          vec_add(at, vec_add(trail, vec_scale(stray, -scatter / 2))), ink);
		glow += colour;
	}
	if (!rgba_is_none(glow) && broken > 0)
		bloom_add(&canvas->bloom, pose->at, glow * (GLOW * (float)broken / DOT_SAMPLES));
}

/* From a place on the canvas, relative to a piece's centre, to its own samples. */
struct mapping {
	struct vec per_x, per_y;
	float seam;
};

static void draw_in_cell(const struct piece *piece, const struct mapping *mapping,
                         struct vec offset, size_t cell, struct canvas *canvas)
{
	const floats steps = (floats){0.5F, 1.5F, 2.5F, 3.5F} * SAMPLE_SIZE;
	floats x = steps + (float)offset.x;
	rgba samples[SAMPLES];
	uint32_t mask = 0;

	for (int line = 0; line < SAMPLES_DOWN; line++) {
		float y = (float)(offset.y + (line + 0.5) * SAMPLE_SIZE);
		floats across = x * (float)mapping->per_x.x + y * (float)mapping->per_y.x +
		                SAMPLES_ACROSS / 2.0F;
		floats down = x * (float)mapping->per_x.y + y * (float)mapping->per_y.y +
		              SAMPLES_DOWN / 2.0F;
		ints is_inside = (across >= -mapping->seam) &
		                 (across < SAMPLES_ACROSS + mapping->seam) &
		                 (down >= -mapping->seam) & (down < SAMPLES_DOWN + mapping->seam);
		ints sources =
			floats_whole(floats_clamp(down, 0, SAMPLES_DOWN - 1)) * SAMPLES_ACROSS +
			floats_whole(floats_clamp(across, 0, SAMPLES_ACROSS - 1));

		for (int lane = 0; lane < LANES; lane++) {
			int index = line * SAMPLES_ACROSS + lane;

			samples[index] = piece->samples[sources[lane]];
			mask |= (piece->mask >> sources[lane] & (uint32_t)is_inside[lane] & 1)
			        << index;
		}
	}
	if (mask != 0)
		canvas_matter(canvas, cell, samples, mask);
}

static void draw_solid(const struct piece *piece, const struct pose *pose, struct canvas *canvas)
{
	struct vec across = pose->across;
	struct vec down = pose->down;
	double area = across.x * down.y - across.y * down.x;
	double bend = fabs(across.x - CELL_WIDTH) + fabs(across.y) + fabs(down.x) +
	              fabs(down.y - CELL_HEIGHT);

	if (area < LEAST_AREA * CELL_WIDTH * CELL_HEIGHT)
		return;
	struct mapping mapping = {{down.y * SAMPLES_ACROSS / area, -across.y * SAMPLES_DOWN / area},
	                          {-down.x * SAMPLES_ACROSS / area, across.x * SAMPLES_DOWN / area},
	                          (float)lesser(bend, SEAM)};
	struct vec corner = {(fabs(across.x) + fabs(down.x)) / 2,
	                     (fabs(across.y) + fabs(down.y)) / 2};
	struct cell_box box =
		cells_near(canvas->page, vec_sub(pose->at, corner), vec_add(pose->at, corner), 0);

	for (int row = box.first_row; row <= box.last_row; row++)
		for (int col = box.first_col; col <= box.last_col; col++)
			draw_in_cell(piece, &mapping,
			             vec_sub((struct vec){col * CELL_WIDTH, row * CELL_HEIGHT},
			                     pose->at),
			             canvas_index(canvas, col, row), canvas);
}

void matter_draw(const struct letters *letters, const struct letter *body, struct canvas *canvas,
                 double homeward)
{
	struct piece piece;

	if (matter_is_settled(body) || (body->fade >= 1 && homeward == 0))
		return;
	struct pose pose = pose_of(letters, body, homeward);

	colour_piece(&piece, body, canvas, homeward);
	shed_dots(&piece, body, &pose, canvas);
	if (piece.mask != 0)
		draw_solid(&piece, &pose, canvas);
}
