#include "gfx/raster.h"

#include "gfx/strip.h"

#define EYE_DISTANCE 400.0

/* Amounts of light. The last two are not tinted by the surface. */
#define AMBIENT 0.36
#define BOUNCE 0.45 /* from below */
#define SHEEN 0.3F
#define GLOSS 0.07F

struct point {
	double x, y;     /* in samples; whole numbers are their centres */
	double nearness; /* the reciprocal of distance, which is linear on the screen */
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

static inline struct vec place_of(const struct camera *camera, struct vertex seen)
{
	return (struct vec){camera->centre.x + seen.x * camera->scale,
	                    camera->centre.y + seen.y * -camera->scale};
}

struct vec raster_place(const struct camera *camera, struct vertex vertex)
{
	return place_of(camera, raster_project(camera, vertex));
}

static void project_all(const struct mesh *mesh, const struct camera *camera, struct point *points)
{
	for (size_t i = 0; i < mesh->vertex_count; i++) {
		struct vertex seen = raster_project(camera, mesh->vertices[i]);
		struct vec at = place_of(camera, seen);

		points[i] = (struct point){at.x / SAMPLE_SIZE - 0.5, at.y / SAMPLE_SIZE - 0.5,
		                           nearness_at(seen.z)};
	}
}

/*
 * A warm lamp at the upper left, and a golden light from behind at the right. They fall on
 * whichever side faces us, as models do not agree on winding.
 */
static rgb shade(const struct mesh *mesh, const struct camera *camera, const struct face *face)
{
	const floats lamp = {1.2F, 1.18F, 1.12F, 0};
	const floats backlight = {0.75F, 0.62F, 0.42F, 0};
	struct vertex a = mesh->vertices[face->corners[0]];
	struct vertex b = mesh->vertices[face->corners[1]];
	struct vertex c = mesh->vertices[face->corners[2]];
	struct vertex u = {b.x - a.x, b.y - a.y, b.z - a.z};
	struct vertex v = {c.x - a.x, c.y - a.y, c.z - a.z};
	struct vertex normal =
		turn(camera, (struct vertex){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z,
	                                     u.x * v.y - u.y * v.x});
	double length = sqrt(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
	double toward_us = (normal.z > 0 ? -1 : 1) / greater(length, 1e-12);
	float key = (float)greater(
		(-0.48 * normal.x + 0.56 * normal.y - 0.675 * normal.z) * toward_us, 0);
	float back =
		(float)greater((0.92 * normal.x + 0.2 * normal.y + 0.34 * normal.z) * toward_us, 0);
	float gloss = key * key * key * key;
	rgba own = rgba_of_light(face->colour, 1);
	/* Light that has bounced about in the shade has the surface's colour twice over. */
	rgba shadow =
		rgba_of_light(rgb_blend(face->colour, rgb_deepen(face->colour, 1), 120),
	                      (AMBIENT + BOUNCE * greater(-normal.y * toward_us, 0)) * (1 - key));

	return rgb_of_channels(
		255 * floats_root(shadow + own * (lamp * key * sqrtf(key) + backlight * back) +
	                          backlight * (back * back * SHEEN * floats_greatest(own)) +
	                          COLOUR_LANES * (gloss * gloss * GLOSS)));
}

static void order_by_y(const struct point **upper, const struct point **lower)
{
	if ((*upper)->y > (*lower)->y) {
		const struct point *swap = *upper;

		*upper = *lower;
		*lower = swap;
	}
}

/*
 * Where an edge crosses each line of samples, in fixed point. Two faces that share it agree
 * exactly.
 */
struct edge {
	int64_t x, step;
};

enum {
	FRACTION_BITS = 24,
	FAR_LEFT = 1 << 20
}; /* which keeps x positive, so that shifts round down */

static struct edge edge_between(const struct point *from, const struct point *to)
{
	const double one = 1 << FRACTION_BITS;
	double slope = to->y > from->y ? (to->x - from->x) / (to->y - from->y) : 0;
	double x = from->x + (max_int(ceil_int(from->y), 0) - from->y) * slope;

	return (struct edge){(int64_t)((clamp(x, -FAR_LEFT, FAR_LEFT) + FAR_LEFT + 1) * one) - 1,
	                     (int64_t)(clamp(slope, -FAR_LEFT, FAR_LEFT) * one)};
}

/* The first sample at or right of it; and moves on a line. */
static inline int edge_next(struct edge *edge)
{
	int sample = (int)(edge->x >> FRACTION_BITS) - FAR_LEFT;

	edge->x += edge->step;
	return sample;
}

/* Twice the triangle's area; positive if it runs clockwise on the screen. */
static double signed_area(const struct point *a, const struct point *b, const struct point *c)
{
	return (b->x - a->x) * (c->y - a->y) - (c->x - a->x) * (b->y - a->y);
}

static struct plane plane_through(const struct point *a, const struct point *b,
                                  const struct point *c)
{
	double area = signed_area(a, b, c);
	double to_b = b->nearness - a->nearness;
	double to_c = c->nearness - a->nearness;
	double per_x = (to_b * (c->y - a->y) - to_c * (b->y - a->y)) / area;
	double per_y = (to_c * (b->x - a->x) - to_b * (c->x - a->x)) / area;

	return (struct plane){a->nearness - a->x * per_x - a->y * per_y, per_x, per_y};
}

/* The corners come top first. */
static void fill_triangle(struct depth_buffer *depth, const struct canvas *canvas,
                          const struct point *a, const struct point *b, const struct point *c,
                          struct fragment fragment)
{
	struct edge whole = edge_between(a, c);
	struct edge part = edge_between(a, b);
	int turn_y = max_int(ceil_int(b->y), 0);
	int end_y = min_int(ceil_int(c->y), canvas->rows * SAMPLES_DOWN);

	fragment.plane = plane_through(a, b, c);
	for (int y = max_int(ceil_int(a->y), 0); y < end_y;) {
		struct strip strip = strip_open(canvas);
		int row = y / SAMPLES_DOWN;

		for (int end = min_int(end_y, (row + 1) * SAMPLES_DOWN); y < end; y++) {
			if (y == turn_y)
				part = edge_between(b, c);
			int one = edge_next(&whole);
			int other = edge_next(&part);

			strip_add(&strip, y - row * SAMPLES_DOWN, min_int(one, other),
			          max_int(one, other));
		}
		while (strip_next(&strip)) {
			fragment.mask = strip.mask;
			depth_add(depth, canvas_index(canvas, strip.col, row), strip.col, row,
			          &fragment);
		}
	}
}

/* Most faces of a large model do. */
static bool falls_between_samples(const struct point *a, const struct point *b,
                                  const struct point *c)
{
	return ceil_int(a->y) == ceil_int(c->y) ||
	       ceil_int(lesser(a->x, lesser(b->x, c->x))) ==
	               ceil_int(greater(a->x, greater(b->x, c->x)));
}

void raster_draw(struct raster *raster, struct canvas *canvas, const struct mesh *mesh,
                 const struct camera *camera, enum mesh_style style)
{
	struct point *points =
		(void *)buffer_reserve(&raster->points, mesh->vertex_count * sizeof *points);

	project_all(mesh, camera, points);
	depth_clear(&raster->depth, grid_area(&canvas->page->grid));
	for (uint32_t i = 0; i < mesh->face_count; i++) {
		const struct face *face = &mesh->faces[i];
		const struct point *a = &points[face->corners[0]];
		const struct point *b = &points[face->corners[1]];
		const struct point *c = &points[face->corners[2]];
		double area = signed_area(a, b, c);

		if ((mesh->closed ? area : fabs(area)) < 1e-9)
			continue;
		order_by_y(&a, &b);
		order_by_y(&b, &c);
		order_by_y(&a, &b);
		if (!falls_between_samples(a, b, c))
			fill_triangle(
				&raster->depth, canvas, a, b, c,
				(struct fragment){.face = i,
			                          .colour = style == MESH_SHADED
			                                            ? shade(mesh, camera, face)
			                                            : face->colour});
	}
	if (style == MESH_WIRE)
		depth_draw_edges(&raster->depth, canvas);
	else
		depth_draw_faces(&raster->depth, canvas);
}

void raster_free(struct raster *raster)
{
	depth_free(&raster->depth);
	buffer_free(&raster->points);
}
