/* Compares frames with a golden file, forgiving what git and editors do to files. */
#ifndef MOTES_COMPARE_COMPARE_H
#define MOTES_COMPARE_COMPARE_H

#include "base/lines.h"
#include "compare/difference.h"
#include "output/snapshot.h"

struct comparison {
	struct lines golden;
	const char *line;  /* the next of the golden file; NULL at its end */
	size_t frame_line; /* where this frame began */
	char name[PRINTABLE_SIZE];
	enum snapshot_format format;
	bool names_ticks;
	bool headings; /* each frame must have one */
	struct buffer actual;
	struct frame_size {
		int cols, rows;
	} in_file, in_run;  /* of the last frame of text: as far as its lines reach, and its true
	                       size */
	size_t shown_cells; /* of the last frame that differed: those that are not empty */
	struct difference difference;
	struct buffer report; /* after STATUS_DIFFERENT */
};

enum { NO_TICK = -1 };

/* Sets the format to the file's own. `clusters` are those of the frames. */
bool compare_open(struct comparison *comparison, const char *path, struct clusters *clusters,
                  struct error *error);

/* That of the file's next frame, if it names one. */
int64_t compare_next_tick(struct comparison *comparison, struct error *error);
enum status compare_frame(struct comparison *comparison, const struct grid *frame, int64_t tick,
                          struct error *error);

/*
 * After a frame of text has differed: whether the file's had just as many rows, fitted its width,
 * and was the same in most of what the two show.
 */
bool compare_is_like_frame(const struct comparison *comparison);

/* Checks that the golden file has no more frames. */
enum status compare_end(struct comparison *comparison, struct error *error);
void compare_close(struct comparison *comparison);

#endif
