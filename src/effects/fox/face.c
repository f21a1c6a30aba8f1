#include "effects/fox/face.h"

#include "gfx/shapes.h"

/* In model units. */
#define EAR_ROOT 30.0 /* the height above which the head is ear */
#define EAR_FOLD 0.26 /* how far a point of it drops, for each unit above that */
#define GLINT_RADIUS 2.7

/* The vertices of each eye. */
static const struct eye {
	int inner, outer, top;
} eyes[] = {{11, 12, 13}, {64, 66, 65}};

/* Its fur and its muzzle take the theme's colours, and keep their light and shade. */
static rgb themed(const struct canvas *canvas, rgb colour)
{
	enum { DARK = 60, MUZZLE_LUMA = 235 };

	if (canvas->colours.natural || rgb_luma(colour) < DARK)
		return colour;
	if (2 * rgb_blue(colour) > rgb_red(colour))
		return rgb_scale(canvas_role(canvas, ROLE_LIGHT),
		                 256 * rgb_luma(colour) / MUZZLE_LUMA);
	return rgb_scale(canvas_role(canvas, ROLE_FUR), 256 * rgb_luma(colour) / rgb_luma(FOX_FUR));
}

static struct vertex vertex_between(struct vertex from, struct vertex to, double part)
{
	return (struct vertex){between(from.x, to.x, part), between(from.y, to.y, part),
	                       between(from.z, to.z, part)};
}

static struct vertex folded(struct vertex vertex, double ears_back)
{
	double drop = ears_back * EAR_FOLD * greater(vertex.y - EAR_ROOT, 0) *
	              smoothstep(fabs(vertex.x) / 50 - 0.6);

	return (struct vertex){vertex.x + copysign(0.4 * drop, vertex.x), vertex.y - drop,
	                       vertex.z - drop};
}

void face_pose(struct posed_fox *fox, const struct canvas *canvas, struct expression expression)
{
	for (size_t i = 0; i < FOX_FACES; i++) {
		fox->faces[i] = fox_mesh.faces[i];
		fox->faces[i].colour = themed(canvas, fox->faces[i].colour);
	}
	for (size_t i = 0; i < FOX_VERTICES; i++)
		fox->vertices[i] = folded(fox_mesh.vertices[i], expression.ears_back);
	/* The top of an eye comes down nearly to the line between its corners. */
	for (const struct eye *eye = eyes; eye < eyes + COUNT_OF(eyes); eye++)
		fox->vertices[eye->top] = vertex_between(
			fox->vertices[eye->top],
			vertex_between(fox->vertices[eye->inner], fox->vertices[eye->outer], 0.45),
			0.86 * expression.eyes_shut);
	fox->mesh = fox_mesh;
	fox->mesh.vertices = fox->vertices;
	fox->mesh.faces = fox->faces;
}

void face_draw_glints(const struct posed_fox *fox, const struct camera *camera,
                      struct canvas *canvas)
{
	enum { DARKEST_FUR = 60 };

	for (const struct eye *eye = eyes; eye < eyes + COUNT_OF(eyes); eye++) {
		struct vertex middle = vertex_between(
			vertex_between(fox->vertices[eye->inner], fox->vertices[eye->outer], 0.45),
			fox->vertices[eye->top], 0.42);
		struct vec at = raster_place(camera, middle);
		paint seen = paint_of_rgba(canvas_read(canvas, at).colour);

		/* A cell has two colours, so only a large eye has room for it. */
		if (GLINT_RADIUS * camera->scale >= 1.5 * DOT_SIZE &&
		    rgb_luma(seen) < DARKEST_FUR && rgb_blue(seen) > rgb_red(seen))
			shape_disc(canvas, at, GLINT_RADIUS * camera->scale,
			           paint_with(canvas_role(canvas, ROLE_LIGHT), OPAQUE));
	}
}
