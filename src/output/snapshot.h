/* Frames as text, as text with colours, or as JSON. */
#ifndef MOTES_OUTPUT_SNAPSHOT_H
#define MOTES_OUTPUT_SNAPSHOT_H

#include "gfx/grid.h"

enum snapshot_format { SNAPSHOT_TEXT, SNAPSHOT_ANSI, SNAPSHOT_JSON };

#define SNAPSHOT_HEADING_START "--- tick "
#define SNAPSHOT_HEADING_END " ---"

/* With `heading`, a text or ansi frame follows a line that names its tick. */
void snapshot_add(struct buffer *out, const struct grid *frame, enum snapshot_format format,
                  int64_t tick, bool heading);

/* One line of the text or the ansi format, without its end. */
void snapshot_add_row(struct buffer *out, const struct grid *frame, int row,
                      enum snapshot_format format);

/* The first `count` cells of a row, as they stand in a frame of this format. */
void snapshot_add_cells(struct buffer *out, const struct cell *cells, int count,
                        const struct clusters *clusters, enum snapshot_format format);

#endif
