#include "effects/fox/fox.h"

#include "groups.h"

static const struct vec screens[] = {{8, 16},    {640, 16},   {8, 384},
                                     {640, 384}, {1600, 800}, {8000, 8000}};

START_TEST(no_pose_is_clipped_and_one_nearly_is)
{
	struct vec half = vec_scale(screens[_i / 2], 0.5);
	double fullest = 0;

	for (int pose = 0; pose < 81 * 81; pose++) {
		div_t step = div(pose, 81);
		struct camera camera = fox_camera((enum fox_turn)(_i % 2),
		                                  (struct vec){step.rem / 80.0, step.quot / 80.0},
		                                  screens[_i / 2]);

		for (size_t i = 0; i < fox_mesh.vertex_count; i++) {
			struct vertex seen = raster_project(&camera, fox_mesh.vertices[i]);

			fullest = greater(fullest, greater(fabs(camera.scale * seen.x) / half.x,
			                                   fabs(camera.centre.y -
			                                        camera.scale * seen.y - half.y) /
			                                           half.y));
		}
	}
	ck_assert_double_le(fullest, 1);
	ck_assert_double_gt(fullest, 0.99);
}
END_TEST

START_TEST(it_is_exactly_posed_within_60_ticks_and_drifts_after_5_seconds)
{
	struct fixture *fixture = fixture_open(NULL, "fox --fox-style solid");

	fixture_send(fixture, EVENT_MOVE, 0, 0);
	fixture_run(fixture, 100);
	fixture_send(fixture, EVENT_MOVE, 79, 23);
	fixture_run(fixture, 10);
	ck_assert_int_eq(engine_rest(&fixture->engine), 0);
	fixture_run(fixture, 50);
	ck_assert_int_eq(engine_rest(&fixture->engine), 240);
	fixture_run(fixture, 241);
	ck_assert_int_eq(engine_rest(&fixture->engine), 0);
	fixture_close(fixture);
}
END_TEST

static double nose_column(struct fixture *fixture)
{
	double sum = 0;
	int count = 0;

	fixture_run(fixture, 60);
	fixture_frame(fixture);
	for (int cell = 0; cell < 200 * 50; cell++) {
		if (fixture_paint(fixture, cell % 200, cell / 200) == 0xff161616) {
			sum += cell % 200;
			count++;
		}
	}
	return sum / count;
}

START_TEST(its_nose_follows_the_pointer_unless_told_not_to)
{
	struct fixture *fixture = fixture_open(
		NULL,
		"fox --fox-style solid --fox-turn full --size 200x50 --fox-drift off --fox-follow %s",
		_i ? "on" : "off");

	fixture_send(fixture, EVENT_MOVE, 150, 17);
	ck_assert_double_eq_tol(nose_column(fixture), _i ? 137 : 99.5, 3);
	fixture_close(fixture);
}
END_TEST

START_TEST(the_gentle_fox_shows_both_eyes_from_everywhere)
{
	const paint eye = 0xff233447;
	struct fixture *fixture =
		fixture_open(NULL, "fox --fox-style solid --size 200x50 --fox-drift off");

	for (int place = 0; place < 9; place++) {
		div_t at = div(place, 3);
		int eyes = 0;
		bool was_eye = false;

		fixture_send(fixture, EVENT_MOVE, at.rem * 99.5, at.quot * 24.5);
		double nose = nose_column(fixture);

		for (int col = 0; col < 200; col++) {
			bool is_eye = false;

			for (int row = 0; row < 50; row++) {
				struct patch patch = fixture_patch(fixture, col, row);
				const rgba *samples =
					patch_samples(&patch, &fixture->engine.scene->canvas.pool);

				for (int i = 0; i < patch.count; i++)
					is_eye = is_eye || paint_of_rgba(samples[i]) == eye;
			}
			eyes += is_eye && !was_eye;
			was_eye = is_eye;
		}
		ck_assert_int_eq(eyes, 2);
		ck_assert(at.rem != 1 || fabs(nose - 99.5) < 1);
	}
	fixture_close(fixture);
}
END_TEST

START_TEST(the_depth_buffer_sorts_faces_that_cross)
{
	static const struct vertex corners[] = {
		{-99, -99, -50}, {99, -99, 50}, {0, 99, 0}, {-99, -99, 50}, {99, -99, -50}};
	static const struct face faces[] = {{{0, 1, 2}, 0xff0000}, {{3, 4, 2}, 0x0000ff}};
	const struct mesh mesh = {
		.vertices = corners, .vertex_count = 5, .faces = faces, .face_count = 2};
	const struct camera camera = {
		.yaw = {1, 0}, .pitch = {1, 0}, .centre = {320, 192}, .scale = 1.5};
	struct fixture *fixture = fixture_open(NULL, "fox");
	struct raster raster = {0};

	raster_draw(&raster, &fixture->engine.scene->canvas, &mesh, &camera, MESH_SOLID);
	raster_free(&raster);
	ck_assert_uint_eq(fixture_paint(fixture, 36, 15), 0xffff0000);
	ck_assert_uint_eq(fixture_paint(fixture, 44, 15), 0xff0000ff);
	fixture_close(fixture);
}
END_TEST

START_TEST(leaving_out_faces_that_are_turned_away_changes_nothing)
{
	struct fixture *fixture = fixture_open(NULL, "fox");
	struct canvas *canvas = &fixture->engine.scene->canvas;
	struct raster raster = {0};
	struct mesh mesh = fox_mesh;
	struct grid culled = {0};

	for (int i = 0; i < 80; i++) {
		div_t pose = div(i / 2, 8);
		struct camera camera =
			fox_camera(TURN_FULL, (struct vec){pose.rem / 7.0, pose.quot / 4.0},
		                   (struct vec){640, 384});

		mesh.closed = i % 2 == 0;
		engine_draw(&fixture->engine, &(struct style){0});
		canvas_clear(canvas);
		raster_draw(&raster, canvas, &mesh, &camera, MESH_WIRE);
		if (mesh.closed)
			grid_copy(&culled, engine_fit(&fixture->engine).exact);
		else
			assert_same_grid(engine_fit(&fixture->engine).exact, &culled);
	}
	raster_free(&raster);
	grid_free(&culled);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_model_is_centred_and_fitted)
{
	struct model model = {0};
	struct error error;
	const char *path = scratch_file(
		"far.json", "{\"positions\": [[1000,5,5], [1002,5,5], [1001,6,5], [9e9,0,0]],"
			    "\"chunks\": [{\"color\": [1,2,3], \"faces\": [[0,1,2]]}]}");

	ck_assert_msg(model_load(&model, path, &error), "%s", error.text);
	ck_assert_uint_eq(model.mesh.vertex_count, 3);
	ck_assert_double_eq_tol(model.mesh.vertices[0].x, -model.mesh.vertices[1].x, 1e-9);
	ck_assert_double_eq_tol(hypot(model.mesh.vertices[0].x, model.mesh.vertices[0].y),
	                        MESH_RADIUS, 1e-9);
	ck_assert_uint_eq(model.mesh.faces[0].colour, 0x010203);
	ck_assert(model.mesh.needs_shading);
	model_free(&model);
}
END_TEST

void add_fox_tests(TCase *group)
{
	tcase_add_loop_test(group, no_pose_is_clipped_and_one_nearly_is, 0,
	                    2 * (int)COUNT_OF(screens));
	tcase_add_test(group, the_gentle_fox_shows_both_eyes_from_everywhere);
	tcase_add_test(group, it_is_exactly_posed_within_60_ticks_and_drifts_after_5_seconds);
	tcase_add_loop_test(group, its_nose_follows_the_pointer_unless_told_not_to, 0, 2);
	tcase_add_test(group, the_depth_buffer_sorts_faces_that_cross);
	tcase_add_test(group, leaving_out_faces_that_are_turned_away_changes_nothing);
	tcase_add_test(group, a_model_is_centred_and_fitted);
}
