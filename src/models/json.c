#include "models/import.h"

#include <errno.h>
#include <jansson.h>
#include <string.h>

#include "base/lines.h"
#include "base/maths.h"

static bool read_colour(json_t *chunk, rgb *colour, struct error *error)
{
	json_t *given = json_object_get(chunk, "color");
	double red;
	double green;
	double blue;

	*colour = COLOUR_OF_CLAY;
	if (given == NULL)
		return true;
	if (json_is_string(given)) {
		bool ok = colour_parse(json_string_value(given), colour, error);

		if (*colour & RGB_BASIC)
			*colour = colour_of_palette((int)(*colour % BASIC_COLOURS));
		return ok;
	}
	if (json_unpack(given, "[FFF]", &red, &green, &blue) != 0 ||
	    lesser(red, lesser(green, blue)) < 0 || greater(red, greater(green, blue)) > 255)
		return error_set(error, "a chunk's color is not [red, green, blue] from 0 to 255");
	*colour = rgb_make((int)red, (int)green, (int)blue);
	return true;
}

static bool read_chunk(struct draft *draft, json_t *chunk, struct error *error)
{
	json_t *faces = json_object_get(chunk, "faces");
	struct face face;

	if (!json_is_array(faces))
		return error_set(error, "a chunk has no list of faces");
	if (!read_colour(chunk, &face.colour, error))
		return false;
	for (size_t i = 0; i < json_array_size(faces); i++) {
		json_int_t corners[3];

		if (json_unpack(json_array_get(faces, i), "[III!]", &corners[0], &corners[1],
		                &corners[2]) != 0)
			return error_set(error, "face %zu is not three whole numbers",
			                 draft->face_count + 1);
		for (size_t n = 0; n < COUNT_OF(corners); n++)
			face.corners[n] = corners[n] < 0 || corners[n] > UINT32_MAX
			                          ? UINT32_MAX
			                          : (uint32_t)corners[n];
		if (!draft_add_face(draft, face, error))
			return false;
	}
	return true;
}

static bool read_mesh(struct draft *draft, json_t *root, struct error *error)
{
	json_t *positions = json_object_get(root, "positions");
	json_t *chunks = json_object_get(root, "chunks");

	if (!json_is_array(positions) || !json_is_array(chunks))
		return error_set(error, "a JSON mesh needs the lists 'positions' and 'chunks'");
	for (size_t i = 0; i < json_array_size(positions); i++) {
		struct vertex at;

		if (json_unpack(json_array_get(positions, i), "[FFF!]", &at.x, &at.y, &at.z) != 0)
			return error_set(error, "position %zu is not three numbers", i + 1);
		draft_add_vertex(draft, at);
	}
	for (size_t i = 0; i < json_array_size(chunks); i++)
		if (!read_chunk(draft, json_array_get(chunks, i), error))
			return false;
	return true;
}

bool import_json(struct draft *draft, const char *path, struct error *error)
{
	FILE *file = fopen(path, "rb");
	char start[sizeof UTF8_MARK] = "";
	json_error_t problem;

	if (file == NULL)
		return error_set(error, "%s", strerror(errno));
	if (fgets(start, sizeof start, file) == NULL || strcmp(start, UTF8_MARK) != 0)
		rewind(file);
	json_t *root = json_loadf(file, 0, &problem);

	fclose(file);
	if (root == NULL && file_is_utf16(start, strlen(start)))
		return error_set(error, "the file is UTF-16; save it as UTF-8");
	if (root == NULL)
		return error_set(error, "line %d: %s", problem.line, problem.text);
	bool ok = read_mesh(draft, root, error);
	json_decref(root);
	return ok;
}
