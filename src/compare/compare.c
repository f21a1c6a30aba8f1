#include "compare/compare.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/environment.h"
#include "base/maths.h"
#include "compare/golden.h"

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

static int64_t heading_tick(const char *line)
{
	char *end;

	if (line == NULL ||
	    strncmp(line, SNAPSHOT_HEADING_START, strlen(SNAPSHOT_HEADING_START)) != 0)
		return NO_TICK;
	int64_t tick = strtoll(line + strlen(SNAPSHOT_HEADING_START), &end, 10);

	return tick >= 0 && strcmp(end, SNAPSHOT_HEADING_END) == 0 ? tick : NO_TICK;
}

/* Quickly, for one as we write it. */
static int64_t json_tick(const char *line)
{
	static const char start[] = "{\"tick\":";
	struct golden_frame frame = {.tick = NO_TICK};
	struct error ignored;

	if (line == NULL || line[0] != '{')
		return NO_TICK;
	if (starts_with(line, start) && isdigit((unsigned char)line[strlen(start)]) &&
	    strcmp(line + strlen(line) - 2, "]}") == 0)
		return strtoll(line + strlen(start), NULL, 10);
	bool is_frame = golden_frame_parse(&frame, line, &ignored);

	golden_frame_free(&frame);
	return is_frame ? frame.tick : NO_TICK;
}

/* Only the whole file can show that it has no colours. A pipe is copied, to be read again. */
static bool find_format(struct comparison *comparison, struct error *error)
{
	struct lines *golden = &comparison->golden;
	FILE *copy = fseek(golden->file, 0, SEEK_CUR) != 0 ? tmpfile() : NULL;
	bool has_begun = false;

	for (advance(comparison, error); comparison->line != NULL; advance(comparison, error)) {
		const char *line = comparison->line;

		if (copy != NULL)
			fprintf(copy, "%s\n", line);
		if (!has_begun && json_tick(line) != NO_TICK)
			comparison->format = SNAPSHOT_JSON;
		else if (comparison->format == SNAPSHOT_TEXT && strchr(line, '\033') != NULL)
			comparison->format = SNAPSHOT_ANSI;
		if (copy == NULL && comparison->format != SNAPSHOT_TEXT)
			break;
		if (comparison->format == SNAPSHOT_JSON ? line[0] == '{'
		                                        : heading_tick(line) != NO_TICK)
			comparison->frame_line = golden->number;
		has_begun = has_begun || line[0] != '\0';
	}
	return lines_restart(golden, copy, error);
}

/* In full, as other programs' logs may have a tick too. */
static bool is_json_frame(struct comparison *comparison, struct error *error)
{
	struct golden_frame frame = {0};
	struct error ignored;

	skip_blank_lines(comparison, error);
	bool is_frame =
		comparison->line != NULL && golden_frame_parse(&frame, comparison->line, &ignored);

	golden_frame_free(&frame);
	return is_frame;
}

bool compare_open(struct comparison *comparison, const char *path, struct clusters *clusters,
                  struct error *error)
{
	*comparison = (struct comparison){.line = "", .difference.clusters = clusters};
	if (!lines_open(&comparison->golden, path, 0, error))
		return false;
	if (!find_format(comparison, error)) {
		lines_close(&comparison->golden);
		return false;
	}
	make_printable(comparison->name, path);
	comparison->line = "";
	comparison->frame_line = 0;
	advance(comparison, error);
	comparison->names_ticks = comparison->format == SNAPSHOT_JSON
	                                  ? is_json_frame(comparison, error)
	                                  : heading_tick(comparison->line) != NO_TICK;
	return true;
}

int64_t compare_next_tick(struct comparison *comparison, struct error *error)
{
	skip_blank_lines(comparison, error);
	return (comparison->format == SNAPSHOT_JSON ? json_tick : heading_tick)(comparison->line);
}

void compare_close(struct comparison *comparison)
{
	lines_close(&comparison->golden);
	difference_free(&comparison->difference);
	buffer_free(&comparison->actual);
	buffer_free(&comparison->report);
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

/* A text snapshot has no pens. */
static void compare_row(struct comparison *comparison, const struct row *expected,
                        const struct grid *frame, int row)
{
	struct row actual = {row < frame->rows ? frame->cols : 0, {{0}}};

	for (int col = 0; col < actual.count; col++) {
		actual.cells[col] = grid_row(frame, row)[col];
		if (comparison->format == SNAPSHOT_TEXT)
			actual.cells[col].pen = 0;
	}
	difference_add(&comparison->difference, expected, &actual, (size_t)row,
	               comparison->golden.number);
}

/* Whether the file's line is just what we would write. Cells side by side may read back as one. */
static bool is_as_written(struct comparison *comparison, const struct grid *frame, int row)
{
	comparison->actual.length = 0;
	if (row < frame->rows)
		snapshot_add_row(&comparison->actual, frame, row, comparison->format);
	return comparison->line != NULL &&
	       strcmp(comparison->line, buffer_text(&comparison->actual)) == 0;
}

/* Blank rows at the end of a frame may be missing or extra: editors trim and add them. */
static void compare_lines(struct comparison *comparison, const struct grid *frame,
                          struct error *error)
{
	comparison->in_file = (struct frame_size){0, 0};
	comparison->in_run = (struct frame_size){frame->cols, frame->rows};
	for (int row = 0;; row++) {
		bool is_same = is_as_written(comparison, frame, row);
		bool has_line = is_same || (comparison->line != NULL &&
		                            heading_tick(comparison->line) == NO_TICK);
		struct row expected;

		if (!has_line && row >= frame->rows)
			return;
		if (!is_same) {
			golden_row_from_text(&expected, has_line ? comparison->line : "",
			                     comparison->difference.clusters);
			compare_row(comparison, &expected, frame, row);
			comparison->in_file.cols =
				max_int(comparison->in_file.cols, expected.count);
		}
		comparison->in_file.rows += has_line;
		if (has_line)
			advance(comparison, error);
	}
}

static enum status compare_text(struct comparison *comparison, const struct grid *frame,
                                int64_t tick, struct error *error)
{
	/* The user's text, and so the frame itself, may begin with what looks like a heading. */
	bool is_frame = is_as_written(comparison, frame, 0);

	if (comparison->golden.number == 1 && !is_frame && json_tick(comparison->line) != NO_TICK) {
		error_set(error, "the file holds JSON frames; leave out --format");
		lines_blame(&comparison->golden, error);
		return STATUS_ERROR;
	}
	if (comparison->headings || comparison->line == NULL ||
	    (heading_tick(comparison->line) != NO_TICK && !is_frame)) {
		int64_t expected = compare_next_tick(comparison, error);

		if (expected != tick)
			return report_wrong_frame(comparison, expected, tick);
		advance(comparison, error);
	}
	compare_lines(comparison, frame, error);
	return STATUS_DONE;
}

static enum status compare_parsed(struct comparison *comparison,
                                  const struct golden_frame *expected, const struct grid *frame,
                                  int64_t tick, struct error *error)
{
	if (frame == NULL || expected->tick != tick)
		return report_wrong_frame(comparison, expected->tick, tick);
	if (expected->cols != frame->cols || expected->rows != frame->rows) {
		buffer_printf(&comparison->report,
		              "%s:%zu: tick %" PRId64
		              ": expected size %dx%d, actual %dx%d; check --size\n",
		              comparison->name, comparison->golden.number, tick, expected->cols,
		              expected->rows, frame->cols, frame->rows);
		return STATUS_DIFFERENT;
	}
	for (int row = 0; row < frame->rows; row++) {
		struct row cells;

		if (!golden_row_from_json(&cells, expected, (size_t)row,
		                          comparison->difference.clusters, error))
			return STATUS_ERROR;
		compare_row(comparison, &cells, frame, row);
	}
	return STATUS_DONE;
}

/* With no frame, the run has no more. */
static enum status compare_json_line(struct comparison *comparison, const struct grid *frame,
                                     int64_t tick, struct error *error)
{
	struct golden_frame expected = {0};
	enum status status = golden_frame_parse(&expected, comparison->line, error)
	                             ? compare_parsed(comparison, &expected, frame, tick, error)
	                             : STATUS_ERROR;

	if (status == STATUS_ERROR)
		lines_blame(&comparison->golden, error);
	golden_frame_free(&expected);
	return status;
}

/*
 * Parsing takes twenty times as long as writing, so a line that is just as we write it is not
 * parsed.
 */
static enum status compare_json(struct comparison *comparison, const struct grid *frame,
                                int64_t tick, struct error *error)
{
	struct buffer *actual = &comparison->actual;
	enum status status = STATUS_DONE;

	skip_blank_lines(comparison, error);
	if (comparison->line == NULL)
		return report_wrong_frame(comparison, NO_TICK, tick);
	actual->length = 0;
	snapshot_add(actual, frame, SNAPSHOT_JSON, tick, false);
	actual->data[actual->length - 1] = '\0';
	if (strcmp(comparison->line, actual->data) != 0)
		status = compare_json_line(comparison, frame, tick, error);
	if (status != STATUS_ERROR)
		advance(comparison, error);
	return status;
}

static size_t count_shown(const struct grid *frame)
{
	size_t count = 0;

	for (size_t i = 0; i < grid_area(frame); i++)
		count += !cell_equal(frame->cells[i], CELL_EMPTY);
	return count;
}

/* Whether most of what the frame shows is different in the file. */
static bool differs_widely(const struct comparison *comparison)
{
	return 2 * comparison->difference.cells > comparison->shown_cells;
}

bool compare_is_like_frame(const struct comparison *comparison)
{
	return comparison->format != SNAPSHOT_JSON && comparison->difference.cells > 0 &&
	       comparison->in_file.rows == comparison->in_run.rows &&
	       comparison->in_file.cols <= comparison->in_run.cols && !differs_widely(comparison);
}

/* A frame of text does not state its size, so a forgotten --size shows only as many differences. */
static void suggest_cause(struct comparison *comparison)
{
	struct frame_size file = comparison->in_file;
	struct frame_size run = comparison->in_run;

	if (comparison->format != SNAPSHOT_JSON &&
	    (file.cols > run.cols || (file.rows != run.rows && differs_widely(comparison))))
		buffer_printf(
			&comparison->report,
			"The file has %d rows of up to %d columns, and this run is %dx%d; check --size.\n",
			file.rows, file.cols, run.cols, run.rows);
	else if (differs_widely(comparison))
		buffer_add_text(
			&comparison->report,
			"Most of the frame differs; check --size, --seed, the scenes and the text.\n");
}

enum status compare_frame(struct comparison *comparison, const struct grid *frame, int64_t tick,
                          struct error *error)
{
	comparison->frame_line = comparison->golden.number;
	comparison->report.length = 0;
	enum status status = (comparison->format == SNAPSHOT_JSON ? compare_json : compare_text)(
		comparison, frame, tick, error);

	if (comparison->golden.failed)
		return STATUS_ERROR;
	if (status != STATUS_DONE || comparison->difference.cells == 0)
		return status;
	difference_report(&comparison->difference, comparison->name, tick, &comparison->report);
	comparison->shown_cells = count_shown(frame);
	suggest_cause(comparison);
	return STATUS_DIFFERENT;
}

enum status compare_end(struct comparison *comparison, struct error *error)
{
	skip_blank_lines(comparison, error);
	if (comparison->line == NULL)
		return comparison->golden.failed ? STATUS_ERROR : STATUS_DONE;
	if (comparison->format == SNAPSHOT_JSON)
		return compare_json_line(comparison, NULL, NO_TICK, error);
	return report_wrong_frame(comparison, heading_tick(comparison->line), NO_TICK);
}
