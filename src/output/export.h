/* The kinds of file that a run of frames can be exported as. */
#ifndef MOTES_OUTPUT_EXPORT_H
#define MOTES_OUTPUT_EXPORT_H

#include "base/colour.h"
#include "base/outfile.h"
#include "fit/picture.h"

struct export_setup {
	int cols, rows; /* the largest of any frame that it is given */
	int64_t frames, last_tick;
	double fps;
	const char *font;
	rgb backdrop, foreground;
	double rate;   /* for a cast: the most bytes a second, or INFINITY */
	bool is_exact; /* and whether it may leave nothing out */
};

struct exporter {
	struct file_kind kind;
	double usual_fps, most_fps; /* both 0 if it takes only the last frame */
	bool loops;
	bool is_picture;

	/* NULL on failure. */
	void *(*open)(const struct export_setup *setup, struct error *error);
	void (*add_frame)(void *state, const struct frame *frame, int64_t tick, struct buffer *out);
	/* Adds the end, which makes it last until `tick`, and frees it. */
	void (*finish)(void *state, int64_t tick, struct buffer *out);
};

extern const struct exporter cast_exporter, gif_exporter, png_exporter;

/* By the file's name. NULL, with an error, if that promises something else. */
const struct exporter *exporter_for(const char *path, struct error *error);

#endif
