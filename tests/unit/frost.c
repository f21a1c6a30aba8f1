#include "effects/frost/pane.h"
#include "groups.h"

enum { EVEN = 204 };

/* The effect's state begins with its pane. */
static int opacity_at(const struct fixture *fixture, int col, int row)
{
	const struct pane *pane = *(struct pane **)fixture->engine.scene->states[0];
	size_t cell = grid_index(&fixture_world(fixture)->page.grid, col, row);

	return (pane_opacity(pane, cell, 0) + pane_opacity(pane, cell, 1)) / 2;
}

static int frosted_cells(struct fixture *fixture, int row)
{
	int count = 0;

	fixture_frame(fixture);
	for (int col = 0; col < fixture->engine.scene->canvas.cols; col++)
		count += opacity_at(fixture, col, row) > 0;
	return count;
}

START_TEST(it_covers_band_by_band_then_evens_out)
{
	struct fixture *fixture = fixture_open(NULL, "frost --size 200x50");

	ck_assert_int_eq(frosted_cells(fixture, 0), 0);
	/* Half way, band 10 has ended at 320 of 650: row 24, and a disc's radius more. */
	fixture_run(fixture, 180);
	ck_assert_int_eq(frosted_cells(fixture, 0), 200);
	ck_assert_int_gt(frosted_cells(fixture, 23), 50);
	ck_assert_int_eq(frosted_cells(fixture, 26), 0);
	fixture_run(fixture, 180);
	ck_assert_int_gt(frosted_cells(fixture, 49), 50);
	fixture_run(fixture, 59);
	ck_assert_int_eq(engine_rest(&fixture->engine), 0);
	fixture_run(fixture, 1);
	fixture_frame(fixture);
	for (int cell = 0; cell < 200 * 50; cell++)
		REQUIRE(opacity_at(fixture, cell % 200, cell / 200) == EVEN, "cell %d is uneven",
		        cell);
	ck_assert_int_eq(engine_rest(&fixture->engine), TICK_NEVER);
	fixture_close(fixture);
}
END_TEST

START_TEST(the_first_disc_has_the_stated_size_and_opacity)
{
	struct fixture *fixture = fixture_open(NULL, "frost --frost-time 1h");
	int thickest = 0;

	/* 49 discs a band at this size, so one every 200.4 ticks. */
	fixture_run(fixture, 200);
	ck_assert_int_eq(frosted_cells(fixture, 0), 0);
	fixture_run(fixture, 1);
	ck_assert_int_ge(frosted_cells(fixture, 0), 4);
	ck_assert_int_le(frosted_cells(fixture, 0), 7);
	for (int col = 0; col < 80; col++)
		thickest = max_int(thickest, max_int(opacity_at(fixture, col, 0),
		                                     opacity_at(fixture, col, 1)));
	ck_assert_int_eq(thickest, round_int(0.35 * 255));
	fixture_close(fixture);
}
END_TEST

START_TEST(text_is_hidden_from_six_tenths)
{
	struct fixture *fixture = fixture_open(fixture_prose(), "frost");

	fixture_run(fixture, 240);
	const struct grid *frame = fixture_frame(fixture);

	for (int cell = 0; cell < 80 * 24; cell++) {
		uint32_t text = fixture->engine.scene->world.page.grid.cells[cell].glyph;

		REQUIRE(text == ' ' ||
		                (frame->cells[cell].glyph == text) ==
		                        (opacity_at(fixture, cell % 80, cell / 80) < 0.6 * 255),
		        "cell %d", cell);
	}
	fixture_close(fixture);
}
END_TEST

static const int wipe_ticks[] = {0, 100, 500};

START_TEST(two_points_wipe_an_unbroken_stripe_that_stays_clear)
{
	struct fixture *fixture = fixture_open(NULL, "frost --size 300x24");
	struct grid page = {0};

	grid_copy(&page, fixture_frame(fixture));
	fixture_run(fixture, wipe_ticks[_i]);
	fixture_send(fixture, EVENT_PRESS, 0, 10);
	fixture_send(fixture, EVENT_MOVE, 299, 10);
	fixture_send(fixture, EVENT_RELEASE, 0, 0);
	fixture_send(fixture, EVENT_MOVE, 0, 20);
	fixture_run(fixture, 5000);
	const struct grid *frame = fixture_frame(fixture);

	for (int cell = 9 * 300; cell < 12 * 300; cell++)
		REQUIRE(cell_equal(frame->cells[cell], page.cells[cell]),
		        "cell %d is not as it was", cell);
	for (int col = 0; col < 300; col++) {
		REQUIRE(opacity_at(fixture, col, 12) > 0 && opacity_at(fixture, col, 12) < EVEN,
		        "the edge is hard");
		REQUIRE(opacity_at(fixture, col, 13) == EVEN &&
		                opacity_at(fixture, col, 20) == EVEN,
		        "it wiped too far");
	}
	grid_free(&page);
	fixture_close(fixture);
}
END_TEST

START_TEST(holding_still_wipes_no_further)
{
	struct fixture *fixture = fixture_open(NULL, "frost");
	struct grid first = {0};

	fixture_run(fixture, 420);
	fixture_send(fixture, EVENT_PRESS, 40, 10);
	grid_copy(&first, fixture_frame(fixture));
	for (int tick = 0; tick < 100; tick++) {
		fixture_send(fixture, EVENT_MOVE, 40, 10);
		fixture_run(fixture, 1);
	}
	assert_same_grid(fixture_frame(fixture), &first);
	grid_free(&first);
	fixture_close(fixture);
}
END_TEST

START_TEST(a_wipe_survives_a_resize_and_refreezes_on_time)
{
	struct fixture *fixture = fixture_open(NULL, "frost --frost-refreeze 2s");

	fixture_run(fixture, 420);
	fixture_send(fixture, EVENT_PRESS, 40, 10);
	fixture_send(fixture, EVENT_RESIZE, 100, 30);
	ck_assert_int_eq(engine_rest(&fixture->engine), 120);
	fixture_run(fixture, 120);
	fixture_frame(fixture);
	ck_assert_int_eq(opacity_at(fixture, 40, 10), 0);
	ck_assert_int_eq(opacity_at(fixture, 99, 29), EVEN);
	fixture_run(fixture, 140);
	fixture_frame(fixture);
	ck_assert_int_eq(opacity_at(fixture, 40, 10), EVEN);
	ck_assert_int_eq(engine_rest(&fixture->engine), TICK_NEVER);
	fixture_close(fixture);
}
END_TEST

void add_frost_tests(TCase *group)
{
	tcase_add_test(group, it_covers_band_by_band_then_evens_out);
	tcase_add_test(group, the_first_disc_has_the_stated_size_and_opacity);
	tcase_add_test(group, text_is_hidden_from_six_tenths);
	ADD_FOR_EACH(group, two_points_wipe_an_unbroken_stripe_that_stays_clear, wipe_ticks);
	tcase_add_test(group, holding_still_wipes_no_further);
	tcase_add_test(group, a_wipe_survives_a_resize_and_refreezes_on_time);
}
