#include "compare/compare.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "compare/golden.h"

enum { NO_TICK = -1 };

/* Blank ones too. A file that never ends must not hang a test. */
enum { MAX_LINES_A_FRAME = 20 * MAX_ROWS };

static void advance(struct comparison *comparison, struct error *error)
{
	if (comparison->line != NULL)
		comparison->line = lines_next(&comparison->golden, error);
	if (comparison->line != NULL &&
	    comparison->golden.number - comparison->frame_line > MAX_LINES_A_FRAME) {
		error_set(error, "a frame is over the limit of %d lines; is this a snapshot?",
		          MAX_LINES_A_FRAME);
		comparison->golden.failed = !lines_blame(&comparison->golden, error);
		comparison->line = NULL;
	}
}

static void skip_blank_lines(struct comparison *comparison, struct error *error)
{
	while (comparison->line != NULL && comparison->line[0] == '\0')
		advance(comparison, error);
}

bool compare_open(struct comparison *comparison, const char *path, enum snapshot_format format,
                  bool headings, struct error *error)
{
	*comparison = (struct comparison){.format = format, .headings = headings, .line = ""};
	if (!lines_open(&comparison->golden, path, 0, error))
		return false;
	make_printable(comparison->name, path);
	advance(comparison, error);
	return true;
}

void compare_close(struct comparison *comparison)
{
	lines_close(&comparison->golden);
	difference_free(&comparison->difference);
	buffer_free(&comparison->actual);
	buffer_free(&comparison->report);
}

static int64_t heading_tick(const char *line)
{
	char *end;

	if (line == NULL ||
	    strncmp(line, SNAPSHOT_HEADING_START, strlen(SNAPSHOT_HEADING_START)) != 0)
		return NO_TICK;
	int64_t tick = strtoll(line + strlen(SNAPSHOT_HEADING_START), &end, 10);

	return tick >= 0 && strcmp(end, SNAPSHOT_HEADING_END) == 0 ? tick : NO_TICK;
}

/* Takes the next tick of the golden file and of the run. Either may be NO_TICK. */
static enum status report_wrong_frame(struct comparison *comparison, int64_t expected,
                                      int64_t actual)
{
	bool extra = actual == NO_TICK || (expected != NO_TICK && expected < actual);

	buffer_printf(&comparison->report, "%s:%zu: tick %" PRId64 ": %s\n", comparison->name,
	              comparison->golden.number, extra ? expected : actual,
	              extra ? "the file has an extra frame, which --snapshot does not list"
	                    : "this frame is missing from the file");
	return STATUS_DIFFERENT;
}

static void compare_line(struct comparison *comparison, const char *expected, const char *actual,
                         size_t row)
{
	struct difference *difference = &comparison->difference;
	struct row rows[2];

	if (strcmp(expected, actual) == 0)
		return;
	golden_row_from_text(&rows[0], expected, &difference->clusters);
	golden_row_from_text(&rows[1], actual, &difference->clusters);
	difference_add(difference, &rows[0], &rows[1], row, comparison->golden.number);
}

/* Blank rows at the end of a frame may be missing or extra: editors trim and add them. */
static void compare_lines(struct comparison *comparison, char *actual, struct error *error)
{
	for (size_t row = 0;; row++) {
		char *end = actual + strcspn(actual, "\n");
		bool has_actual = *end == '\n';

		*end = '\0';
		bool has_expected =
			comparison->line != NULL && (heading_tick(comparison->line) == NO_TICK ||
		                                     strcmp(comparison->line, actual) == 0);

		if (!has_expected && !has_actual)
			return;
		compare_line(comparison, has_expected ? comparison->line : "", actual, row);
		if (has_expected)
			advance(comparison, error);
		actual = end + has_actual;
	}
}

static bool is_json(const char *line)
{
	return line != NULL && strncmp(line, "{\"tick\":", 8) == 0;
}

static enum status compare_text(struct comparison *comparison, char *actual, int64_t tick,
                                struct error *error)
{
	int64_t expected = heading_tick(comparison->line);
	/* The user's text, and so the frame itself, may begin with what looks like a heading. */
	bool shows_heading = expected != NO_TICK &&
	                     strncmp(actual, comparison->line, strlen(comparison->line)) == 0;

	if (comparison->golden.number == 1 && is_json(comparison->line) && !is_json(actual)) {
		error_set(error, "the file holds JSON frames; add --format json");
		lines_blame(&comparison->golden, error);
		return STATUS_ERROR;
	}
	if (comparison->headings || comparison->line == NULL ||
	    (expected != NO_TICK && !shows_heading)) {
		skip_blank_lines(comparison, error);
		expected = heading_tick(comparison->line);
		if (expected != tick)
			return report_wrong_frame(comparison, expected, tick);
		advance(comparison, error);
	}
	compare_lines(comparison, actual, error);
	return STATUS_DONE;
}

static enum status compare_json_frames(struct comparison *comparison,
                                       const struct golden_frame *expected,
                                       const struct golden_frame *actual, struct error *error)
{
	struct difference *difference = &comparison->difference;

	if (expected->tick != actual->tick)
		return report_wrong_frame(comparison, expected->tick, actual->tick);
	if (expected->cols != actual->cols || expected->rows != actual->rows) {
		buffer_printf(&comparison->report,
		              "%s:%zu: tick %" PRId64 ": expected size %dx%d, actual %dx%d\n",
		              comparison->name, comparison->golden.number, actual->tick,
		              expected->cols, expected->rows, actual->cols, actual->rows);
		return STATUS_DIFFERENT;
	}
	for (size_t row = 0; row < (size_t)actual->rows; row++) {
		struct row rows[2];

		if (!golden_row_from_json(&rows[0], expected, row, &difference->clusters, error) ||
		    !golden_row_from_json(&rows[1], actual, row, &difference->clusters, error))
			return STATUS_ERROR;
		difference_add(difference, &rows[0], &rows[1], row, comparison->golden.number);
	}
	return STATUS_DONE;
}

/* With no `actual`, the run has no more frames. */
static enum status compare_json_line(struct comparison *comparison, const char *actual,
                                     struct error *error)
{
	struct golden_frame frames[2] = {{0}, {.tick = NO_TICK}};
	enum status status = STATUS_ERROR;

	if (golden_frame_parse(&frames[0], comparison->line, error) &&
	    (actual == NULL || golden_frame_parse(&frames[1], actual, error)))
		status = compare_json_frames(comparison, &frames[0], &frames[1], error);
	if (status == STATUS_ERROR)
		lines_blame(&comparison->golden, error);
	golden_frame_free(&frames[0]);
	golden_frame_free(&frames[1]);
	return status;
}

static enum status compare_json(struct comparison *comparison, char *actual, int64_t tick,
                                struct error *error)
{
	enum status status = STATUS_DONE;

	skip_blank_lines(comparison, error);
	if (comparison->line == NULL)
		return report_wrong_frame(comparison, NO_TICK, tick);
	actual[strcspn(actual, "\n")] = '\0';
	if (strcmp(comparison->line, actual) != 0)
		status = compare_json_line(comparison, actual, error);
	if (status == STATUS_DONE)
		advance(comparison, error);
	return status;
}

enum status compare_frame(struct comparison *comparison, const struct grid *frame, int64_t tick,
                          struct error *error)
{
	comparison->frame_line = comparison->golden.number;
	comparison->actual.length = 0;
	snapshot_add(&comparison->actual, frame, comparison->format, tick, false);
	enum status status = (comparison->format == SNAPSHOT_JSON ? compare_json : compare_text)(
		comparison, buffer_text(&comparison->actual), tick, error);

	if (comparison->golden.failed)
		return STATUS_ERROR;
	if (status != STATUS_DONE || comparison->difference.cells == 0)
		return status;
	difference_report(&comparison->difference, comparison->name, tick, &comparison->report);
	return STATUS_DIFFERENT;
}

enum status compare_end(struct comparison *comparison, struct error *error)
{
	skip_blank_lines(comparison, error);
	if (comparison->line == NULL)
		return comparison->golden.failed ? STATUS_ERROR : STATUS_DONE;
	if (comparison->format == SNAPSHOT_JSON)
		return compare_json_line(comparison, NULL, error);
	return report_wrong_frame(comparison, heading_tick(comparison->line), NO_TICK);
}
