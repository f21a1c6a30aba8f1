#include "gfx/raster.h"

#include <string.h>

#include "gfx/shapes.h"

#define EYE_DISTANCE 400.0

/*
 * A sample packs nearness, then a tag that tells neighbouring faces apart, then the colour. The
 * depth test is thus one comparison, and its ties do not depend on the order of the faces.
 */
typedef uint64_t sample;

#define SAMPLE_NEARNESS (~(sample)0 << 36)
#define NEARNESS_UNIT 0x1p60 /* nearness stays between 0 and 16 */

enum { DARK_LUMA = 60, BRIGHT_LUMA = 100 };

struct point {
	double x, y;     /* in dots; whole numbers are the dots' centres */
	double nearness; /* the reciprocal of distance, which is linear on the screen */
};

struct target {
	int left, top, width, height; /* in dots */
	sample *samples;
};

static struct vertex turn(const struct camera *camera, struct vertex vertex)
{
	if (camera->z_up)
		vertex = (struct vertex){vertex.x, vertex.z, -vertex.y};
	struct vec level = vec_rotate((struct vec){vertex.x, vertex.z}, camera->yaw);
	struct vec side = vec_rotate((struct vec){vertex.y, level.y}, camera->pitch);

	return (struct vertex){level.x, side.x, side.y};
}

static double nearness_at(double z)
{
	return 1 / (z / EYE_DISTANCE + 1);
}

struct vertex raster_project(const struct camera *camera, struct vertex vertex)
{
	struct vertex turned = turn(camera, vertex);
	double nearness = nearness_at(turned.z);

	return (struct vertex){turned.x * nearness, turned.y * nearness, turned.z};
}

/* Projects every vertex, and returns the cells that they span. */
static struct cell_box project_all(const struct page *page, const struct mesh *mesh,
                                   const struct camera *camera, struct point *points)
{
	struct vec low = camera->centre;
	struct vec high = camera->centre;

	for (size_t i = 0; i < mesh->vertex_count; i++) {
		struct vertex seen = raster_project(camera, mesh->vertices[i]);
		struct vec at = {camera->centre.x + seen.x * camera->scale,
		                 camera->centre.y + seen.y * -camera->scale};

		low = (struct vec){lesser(low.x, at.x), lesser(low.y, at.y)};
		high = (struct vec){greater(high.x, at.x), greater(high.y, at.y)};
		points[i] = (struct point){at.x / DOT_SIZE - 0.5, at.y / DOT_SIZE - 0.5,
		                           nearness_at(seen.z)};
	}
	return cells_near(page, low, high, 0);
}

/* Lit from the upper left, on whichever side faces us: models do not agree on winding. */
static rgb shade(const struct mesh *mesh, const struct camera *camera, const struct face *face)
{
	enum { LEVELS = 12 };
	struct vertex a = mesh->vertices[face->corners[0]];
	struct vertex b = mesh->vertices[face->corners[1]];
	struct vertex c = mesh->vertices[face->corners[2]];
	struct vertex u = {b.x - a.x, b.y - a.y, b.z - a.z};
	struct vertex v = {c.x - a.x, c.y - a.y, c.z - a.z};
	struct vertex normal =
		turn(camera, (struct vertex){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z,
	                                     u.x * v.y - u.y * v.x});
	double length = sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
	double facing = -0.40 * normal.x + 0.50 * normal.y - 0.77 * normal.z;
	double light = length > 0 ? greater((normal.z > 0 ? -facing : facing) / length, 0) : 1;

	/* Grey can take any shade. The palette has few of a colour that are not muddy. */
	bool is_grey = face->colour == (face->colour & 0xff) * 0x010101;
	int darkest = is_grey ? 100 : 256 - clamp_int(rgb_luma(face->colour) - 75, 0, 70) * 2 / 3;
	int brightest = is_grey ? 270 : 300;
	/* Few levels mean few pens, and so few bytes. */
	int gain = darkest + round_int(light * LEVELS) * (brightest - darkest) / LEVELS;

	return rgb_make(min_int(rgb_red(face->colour) * gain / 256, 255),
	                min_int(rgb_green(face->colour) * gain / 256, 255),
	                min_int(rgb_blue(face->colour) * gain / 256, 255));
}

static void order_by_y(const struct point **upper, const struct point **lower)
{
	if ((*upper)->y > (*lower)->y) {
		const struct point *swap = *upper;

		*upper = *lower;
		*lower = swap;
	}
}

static double edge_slope(const struct point *from, const struct point *to)
{
	return to->y > from->y ? (to->x - from->x) / (to->y - from->y) : 0;
}

/* Twice the triangle's area; positive if it runs clockwise on the screen. */
static double signed_area(const struct point *a, const struct point *b, const struct point *c)
{
	return (b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y);
}

/* The corners come top first. */
static void fill_triangle(const struct target *target, const struct point *a, const struct point *b,
                          const struct point *c, sample tag)
{
	double area = signed_area(a, b, c);

	if (fabs(area) < 1e-9)
		return;
	double to_b = b->nearness - a->nearness;
	double to_c = c->nearness - a->nearness;
	double per_x = (to_b * (c->y - a->y) - to_c * (b->y - a->y)) / area;
	double per_y = (to_c * (b->x - a->x) - to_b * (c->x - a->x)) / area;
	sample step = (sample)(int64_t)(clamp(per_x, -2, 2) * NEARNESS_UNIT);
	double slopes[] = {edge_slope(a, c), edge_slope(a, b), edge_slope(b, c)};
	int end_y = min_int(ceil_int(c->y), target->top + target->height);

	for (int y = max_int(ceil_int(a->y), target->top); y < end_y; y++) {
		double one = a->x + (y - a->y) * slopes[0];
		double other =
			y < b->y ? a->x + (y - a->y) * slopes[1] : b->x + (y - b->y) * slopes[2];
		int x = max_int(ceil_int(lesser(one, other)), target->left);
		int end_x = min_int(ceil_int(greater(one, other)), target->left + target->width);
		double start = a->nearness + (x - a->x) * per_x + (y - a->y) * per_y;
		sample nearness = (sample)(int64_t)(clamp(start, 0.25, 4) * NEARNESS_UNIT);
		sample *row = target->samples + (ptrdiff_t)(y - target->top) * target->width;

		for (x -= target->left, end_x -= target->left; x < end_x; x++, nearness += step) {
			sample fresh = (nearness & SAMPLE_NEARNESS) | tag;

			row[x] = fresh > row[x] ? fresh : row[x];
		}
	}
}

static void fill_faces(const struct target *target, const struct mesh *mesh,
                       const struct camera *camera, const struct point *points, bool shaded)
{
	for (size_t i = 0; i < mesh->face_count; i++) {
		const struct face *face = &mesh->faces[i];
		const struct point *a = &points[face->corners[0]];
		const struct point *b = &points[face->corners[1]];
		const struct point *c = &points[face->corners[2]];

		if (mesh->closed && signed_area(a, b, c) <= 0)
			continue;
		order_by_y(&a, &b);
		order_by_y(&b, &c);
		order_by_y(&a, &b);
		/* Most faces of a large model fall between the dots. */
		if (ceil_int(a->y) == ceil_int(c->y) ||
		    ceil_int(lesser(a->x, lesser(b->x, c->x))) ==
		            ceil_int(greater(a->x, greater(b->x, c->x))))
			continue;
		rgb colour = shaded ? shade(mesh, camera, face) : face->colour;

		fill_triangle(target, a, b, c, (sample)(i % 0xfff + 1) << 24 | colour);
	}
}

/* Keeps only the dots where the visible face changes: a wire frame with hidden lines removed. */
static void keep_edges(const struct target *target)
{
	for (int y = 0; y < target->height; y++) {
		sample *row = target->samples + (ptrdiff_t)y * target->width;

		for (int x = 0; x < target->width; x++) {
			sample right = x + 1 < target->width ? row[x + 1] : 0;
			sample below = y + 1 < target->height ? row[x + target->width] : 0;
			sample other = (row[x] ^ right) & ~SAMPLE_NEARNESS ? right : below;

			if (((row[x] ^ other) & ~SAMPLE_NEARNESS) == 0)
				row[x] = 0;
			else if (row[x] == 0)
				row[x] = other;
		}
	}
}

/* Of the dots in `among`, those of the commonest colour. */
static unsigned commonest(const rgb *colours, unsigned among)
{
	unsigned best = 0;

	while (bits_in_byte(among) > bits_in_byte(best)) {
		rgb colour = colours[__builtin_ctz(among)];
		unsigned same = 0;

		for (int dot = 0; dot < 8; dot++)
			same |= (unsigned)(colours[dot] == colour) << dot;
		same &= among;
		among &= ~same;
		if (bits_in_byte(same) > bits_in_byte(best))
			best = same;
	}
	return best;
}

/* Dots on a bright ground hardly show, and small dark features, such as eyes, matter. */
static void fill_two_colours(struct canvas *canvas, int col, int row, const rgb *colours,
                             unsigned most)
{
	unsigned next = commonest(colours, ALL_DOTS & ~most);
	rgb major = colours[__builtin_ctz(most)];
	rgb minor = colours[__builtin_ctz(next)];

	if (bits_in_byte(next) >= 2 && rgb_luma(minor) < DARK_LUMA && rgb_luma(major) > BRIGHT_LUMA)
		canvas_fill(canvas, col, row, minor, (uint8_t)~next, major);
	else
		canvas_fill(canvas, col, row, major, (uint8_t)next, minor);
}

/* A terminal cell has two colours, so each keeps its two commonest. */
static void resolve_mixed_cell(struct canvas *canvas, int col, int row, const sample *samples,
                               int stride, bool wire)
{
	rgb colours[8];
	unsigned covered = 0;

	for (int y = 0; y < DOTS_DOWN; y++, samples += stride) {
		colours[2 * y] = samples[0] & RGB_WHITE;
		colours[2 * y + 1] = samples[1] & RGB_WHITE;
		covered |= (unsigned)((samples[0] != 0) | (samples[1] != 0) << 1) << 2 * y;
	}
	unsigned most = commonest(colours, covered);
	rgb colour = colours[__builtin_ctz(most)];

	if (wire) {
		/* Lifted, or the darkest faces would have no visible edges. */
		colour = rgb_blend(colour, RGB_WHITE, max_int(BRIGHT_LUMA - rgb_luma(colour), 0));
		canvas_ink(canvas, col, row, (uint8_t)covered, paint_make(colour, 1), INK_LINE);
	} else if (covered != ALL_DOTS) {
		canvas_ink(canvas, col, row, (uint8_t)covered, paint_make(colour, 1), INK_SOLID);
	} else if (most == ALL_DOTS) {
		canvas_fill(canvas, col, row, colour, 0, colour);
	} else {
		fill_two_colours(canvas, col, row, colours, most);
	}
}

/* Most cells are empty, or lie within one face. */
static inline void resolve_cell(struct canvas *canvas, int col, int row, const sample *samples,
                                int stride, bool wire)
{
	sample differences = 0;

	for (ptrdiff_t y = 0; y < DOTS_DOWN; y++)
		differences |=
			(samples[y * stride] ^ samples[0]) | (samples[y * stride + 1] ^ samples[0]);
	if (samples[0] == 0 && differences == 0)
		return;
	if (wire || (differences & ~SAMPLE_NEARNESS) != 0)
		resolve_mixed_cell(canvas, col, row, samples, stride, wire);
	else
		canvas_fill(canvas, col, row, samples[0] & RGB_WHITE, 0, samples[0] & RGB_WHITE);
}

void raster_draw(struct canvas *canvas, const struct mesh *mesh, const struct camera *camera,
                 enum mesh_style style)
{
	size_t point_bytes = mesh->vertex_count * sizeof(struct point);
	size_t most_sample_bytes = grid_area(&canvas->page->grid) * 8 * sizeof(sample);
	struct point *points =
		(void *)buffer_reserve(&canvas->scratch, point_bytes + most_sample_bytes);
	struct cell_box box = project_all(canvas->page, mesh, camera, points);
	struct target target = {
		.left = box.first_col * DOTS_ACROSS,
		.top = box.first_row * DOTS_DOWN,
		.width = (box.last_col - box.first_col + 1) * DOTS_ACROSS,
		.height = (box.last_row - box.first_row + 1) * DOTS_DOWN,
		.samples = (void *)(points + mesh->vertex_count),
	};

	memset(target.samples, 0, (size_t)target.width * (size_t)target.height * sizeof(sample));
	fill_faces(&target, mesh, camera, points, style == MESH_SHADED);
	if (style == MESH_WIRE)
		keep_edges(&target);
	for (int row = box.first_row; row <= box.last_row; row++) {
		const sample *samples =
			target.samples + (ptrdiff_t)(row * DOTS_DOWN - target.top) * target.width;

		for (int col = box.first_col; col <= box.last_col; col++, samples += DOTS_ACROSS)
			resolve_cell(canvas, col, row, samples, target.width, style == MESH_WIRE);
	}
}
