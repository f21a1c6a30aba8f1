/* Reads snapshots back into cells. What it gives is safe to print, whatever the file held. */
#ifndef MOTES_COMPARE_GOLDEN_H
#define MOTES_COMPARE_GOLDEN_H

#include "compare/difference.h"

struct golden_frame {
	struct json_t *root, *cells;
	int64_t tick;
	int cols, rows;
};

/* A line of the text or the ansi format. */
void golden_row_from_text(struct row *row, const char *line, struct clusters *clusters);

/* A line of the JSON format. Free the frame even if this fails. */
bool golden_frame_parse(struct golden_frame *frame, const char *line, struct error *error);
bool golden_row_from_json(struct row *row, const struct golden_frame *frame, size_t number,
                          struct clusters *clusters, struct error *error);
void golden_frame_free(struct golden_frame *frame);

#endif
