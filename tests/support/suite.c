#include "support/suite.h"

#include <inttypes.h>
#include <stdlib.h>

#include "output/snapshot.h"

int suite_run(const struct test_group *groups, size_t count)
{
	Suite *suite = suite_create("motes");

	for (size_t i = 0; i < count; i++) {
		TCase *group = tcase_create(groups[i].name);

		tcase_set_timeout(group, 300); /* only to end a hang */
		groups[i].add(group);
		suite_add_tcase(suite, group);
	}
	SRunner *runner = srunner_create(suite);

	srunner_set_tap(runner, "-");
	srunner_run_all(runner, CK_SILENT);
	int failed = srunner_ntests_failed(runner);

	srunner_free(runner);
	return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

const char *data_path(const char *name)
{
	static char path[4096];
	const char *top = getenv("top_srcdir");

	snprintf(path, sizeof path, "%s/tests/data/%s", top != NULL ? top : ".", name);
	return path;
}

void assert_same_grid(const struct grid *actual, const struct grid *expected)
{
	REQUIRE(actual->cols == expected->cols && actual->rows == expected->rows,
	        "the sizes differ");
	for (int i = 0; i < actual->cols * actual->rows; i++)
		REQUIRE(cell_equal(actual->cells[i], expected->cells[i]),
		        "column %d, row %d: glyph %x, pen %" PRIx64
		        "; expected glyph %x, pen %" PRIx64,
		        i % actual->cols, i / actual->cols, actual->cells[i].glyph,
		        actual->cells[i].pen, expected->cells[i].glyph, expected->cells[i].pen);
}

void assert_same_text(struct fixture *fixture)
{
	const struct grid *page = &fixture->engine.scene->world.page.grid;
	const struct grid *frame = fixture_frame(fixture);

	for (size_t cell = 0; cell < grid_area(page); cell++)
		REQUIRE(page->cells[cell].glyph == ' ' ||
		                frame->cells[cell].glyph == page->cells[cell].glyph,
		        "the letter of cell %zu is not there", cell);
}

const char *frame_text(const struct grid *frame)
{
	static struct buffer text;

	text.length = 0;
	snapshot_add(&text, frame, SNAPSHOT_TEXT, 0, false);
	return buffer_text(&text);
}
