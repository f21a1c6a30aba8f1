#include "models/import.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "base/limits.h"
#include "base/maths.h"

void draft_add_vertex(struct draft *draft, struct vertex vertex)
{
	draft->vertices = xgrow(draft->vertices, &draft->vertex_capacity, draft->vertex_count + 1,
	                        sizeof vertex);
	draft->vertices[draft->vertex_count++] = vertex;
}

bool draft_add_face(struct draft *draft, struct face face, struct error *error)
{
	if (draft->face_count == MAX_MODEL_TRIANGLES)
		return error_set(error, "it is over the limit of %d triangles",
		                 MAX_MODEL_TRIANGLES);
	for (size_t i = 0; i < COUNT_OF(face.corners); i++)
		if (face.corners[i] >= draft->vertex_count)
			return error_set(error, "face %zu names a vertex that does not exist",
			                 draft->face_count + 1);
	draft->faces =
		xgrow(draft->faces, &draft->face_capacity, draft->face_count + 1, sizeof face);
	draft->faces[draft->face_count++] = face;
	draft->coloured = draft->coloured || face.colour != draft->faces[0].colour;
	return true;
}

/* In order of first use, which also keeps each face's corners near each other in memory. */
static void keep_used_vertices(struct draft *draft)
{
	struct vertex *all = draft->vertices;
	uint32_t *places = xcalloc(draft->vertex_count, sizeof *places); /* new index + 1 */

	draft->vertices = NULL;
	draft->vertex_count = draft->vertex_capacity = 0;
	for (size_t i = 0; i < 3 * draft->face_count; i++) {
		uint32_t *corner = &draft->faces[i / 3].corners[i % 3];

		if (places[*corner] == 0) {
			draft_add_vertex(draft, all[*corner]);
			places[*corner] = (uint32_t)draft->vertex_count;
		}
		*corner = places[*corner] - 1;
	}
	free(places);
	free(all);
}

/* Moves the middle of its bounding box to the origin, and returns its radius. */
static double centre(struct draft *draft)
{
	struct vertex low = {INFINITY, INFINITY, INFINITY};
	struct vertex high = {-INFINITY, -INFINITY, -INFINITY};
	double square = 0;

	for (size_t i = 0; i < draft->vertex_count; i++) {
		struct vertex at = draft->vertices[i];

		low = (struct vertex){lesser(low.x, at.x), lesser(low.y, at.y),
		                      lesser(low.z, at.z)};
		high = (struct vertex){greater(high.x, at.x), greater(high.y, at.y),
		                       greater(high.z, at.z)};
	}
	for (size_t i = 0; i < draft->vertex_count; i++) {
		struct vertex *at = &draft->vertices[i];

		*at = (struct vertex){at->x - (low.x + high.x) / 2, at->y - (low.y + high.y) / 2,
		                      at->z - (low.z + high.z) / 2};
		square = greater(square, at->x * at->x + at->y * at->y + at->z * at->z);
	}
	return sqrt(square);
}

bool draft_finish(struct draft *draft, struct error *error)
{
	if (draft->face_count == 0)
		return error_set(error, "it has no faces; points and lines cannot be shown");
	keep_used_vertices(draft);
	for (size_t i = 0; i < draft->vertex_count; i++)
		if (!isfinite(draft->vertices[i].x + draft->vertices[i].y + draft->vertices[i].z))
			return error_set(error, "a coordinate is NaN or infinite");
	double scale = MESH_RADIUS / centre(draft);

	if (!isfinite(scale) || scale == 0)
		return error_set(error, "its size is zero or too large to measure");
	for (size_t i = 0; i < draft->vertex_count; i++) {
		struct vertex *at = &draft->vertices[i];

		*at = (struct vertex){at->x * scale, at->y * scale, at->z * scale};
	}
	return true;
}
