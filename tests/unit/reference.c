/* What the original browser effects compute, from the tables in tests/data. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "effects/balls/arena.h"
#include "effects/blackhole/hole.h"
#include "effects/fox/fox.h"
#include "groups.h"

#define ASSERT_NEAR(actual, expected) ck_assert_double_eq_tol(actual, expected, 1e-4)

struct table {
	FILE *file;
	char line[256];
	double numbers[16]; /* of the row, after its label if it has one */
	int rows;
};

static struct table table_open(const char *name)
{
	struct table table = {.file = fopen(data_path(name), "r")};

	ck_assert_ptr_nonnull(table.file);
	return table;
}

static bool table_next(struct table *table)
{
	while (fgets(table->line, sizeof table->line, table->file) != NULL) {
		char *at = isdigit((unsigned char)table->line[0]) ? table->line
		                                                  : strchr(table->line, '\t');

		if (table->line[0] == '#' || at == NULL || isalpha((unsigned char)at[1]))
			continue;
		for (size_t i = 0; i < COUNT_OF(table->numbers); i++)
			table->numbers[i] = strtod(at, &at);
		table->rows++;
		return true;
	}
	fclose(table->file);
	return false;
}

START_TEST(a_character_moves_as_in_the_original)
{
	struct table table = table_open("blackhole-glyph.tsv");
	const struct hole hole = {{320, 192}, 60, 1.5};
	const double *row = table.numbers;
	struct letter letter = {0};

	while (table_next(&table)) {
		bool is_open = strncmp(table.line, "homing", 6) != 0;

		if (row[0] == 0) {
			letter = (struct letter){.home = {100, 40},
			                         .at = {row[1], row[2]},
			                         .velocity = {row[3], row[4]},
			                         .springy = true};
			*orbit_of(&letter) = (struct orbit){.angle = vec_from_angle(1),
			                                    .turn = vec_from_angle(0.04)};
			continue;
		}
		enum hole_zone zone = is_open ? hole_pull(&hole, &letter) : ZONE_BEYOND;

		if (zone != ZONE_PULLED)
			letter.grip = zone == ZONE_INSIDE ? GRIP_TOTAL : GRIP_NONE;
		if (zone == ZONE_INSIDE)
			hole_orbit(&hole, &letter);
		letter_move(&letter, is_open);
		ASSERT_NEAR(letter.at.x, row[1]);
		ASSERT_NEAR(letter.at.y, row[2]);
		ASSERT_NEAR(letter.velocity.x, row[3]);
		ASSERT_NEAR(letter.velocity.y, row[4]);
		ck_assert_int_eq(letter.grip == GRIP_TOTAL, row[5] == 1);
	}
	ck_assert_int_eq(table.rows, 357);
}
END_TEST

START_TEST(the_hole_grows_as_in_the_original)
{
	struct table table = table_open("blackhole-radius.tsv");
	double radius = 0;

	while (table_next(&table)) {
		radius = table.numbers[1] == 0
		                 ? 60
		                 : hole_next_radius(radius, 60, (size_t)table.numbers[0]);
		ASSERT_NEAR(radius, table.numbers[2]);
	}
	ck_assert_int_eq(table.rows, 93);
}
END_TEST

START_TEST(a_ball_turns_at_walls_as_in_the_original)
{
	struct table table = table_open("balls-wall.tsv");
	struct ball ball = {.at = {540, 77}, .velocity = {5, -5}, .radius = 40};
	struct arena arena = {.size = {640, 384}, .balls = &ball, .count = 1};

	arena_arrange(&arena);
	for (; table_next(&table); arena_step_classic(&arena)) {
		ASSERT_NEAR(ball.at.x, table.numbers[1]);
		ASSERT_NEAR(ball.at.y, table.numbers[2]);
		ASSERT_NEAR(ball.velocity.x, 5 * table.numbers[3]);
		ASSERT_NEAR(ball.velocity.y, 5 * table.numbers[4]);
	}
	ck_assert_int_eq(table.rows, 151);
	buckets_free(&arena.buckets);
}
END_TEST

static bool face_matches(const struct face *face, const struct camera *camera, const double *row)
{
	for (size_t i = 0; i < 3; i++) {
		struct vertex seen = raster_project(camera, fox_mesh.vertices[face->corners[i]]);

		if (fabs(seen.x - row[5 + 2 * i]) > 2e-3 || fabs(seen.y - row[6 + 2 * i]) > 2e-3)
			return false;
	}
	return face->colour == rgb_make((int)row[2], (int)row[3], (int)row[4]);
}

START_TEST(the_fox_is_projected_as_in_the_original)
{
	struct table table = table_open("fox-faces.tsv");

	while (table_next(&table)) {
		struct vec gaze = {(table.numbers[0] + 0.5) / 80, (table.numbers[1] + 0.5) / 24};
		struct camera camera = fox_camera(TURN_FULL, gaze, (struct vec){640, 384});
		size_t matches = 0;

		for (size_t i = 0; i < fox_mesh.face_count; i++)
			matches += face_matches(&fox_mesh.faces[i], &camera, table.numbers);
		ck_assert_msg(matches == 1, "%zu faces match %s", matches, table.line);
	}
	ck_assert_int_eq(table.rows, 3 * (int)fox_mesh.face_count);
}
END_TEST

void add_reference_tests(TCase *group)
{
	tcase_add_test(group, a_character_moves_as_in_the_original);
	tcase_add_test(group, the_hole_grows_as_in_the_original);
	tcase_add_test(group, a_ball_turns_at_walls_as_in_the_original);
	tcase_add_test(group, the_fox_is_projected_as_in_the_original);
}
