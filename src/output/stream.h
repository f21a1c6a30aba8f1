/*
 * A run of pictures for a link of limited rate. It sets the chooser's lambda so that enough whole
 * pictures get through. With room to spare, lambda rests where the eye misses nothing.
 */
#ifndef MOTES_OUTPUT_STREAM_H
#define MOTES_OUTPUT_STREAM_H

#include "output/chooser.h"
#include "output/encoder.h"

/* In squared steps of grey, averaged over a cell, for a byte. */
#define UNSEEN_LAMBDA 0.7

struct stream {
	struct encoder encoder;
	struct chooser chooser;
	double fps;    /* the most that are wanted */
	double lambda; /* 0 sends exact frames, and stays so */
	bool is_torn;  /* the last picture was too large for the link, and goes out in bands */
	bool is_exact; /* the screen shows the last frame exactly */
};

void stream_init(struct stream *stream, struct screen_caps caps, double fps, bool exact);
void stream_free(struct stream *stream);

/* Adds the bytes of a picture. The rate is in bytes a second, and may be INFINITY. */
void stream_add(struct stream *stream, const struct frame *frame, double rate, double now,
                struct buffer *out);

/* How many more bytes than ours the last picture will take on the link. */
static inline size_t stream_surcharge(const struct stream *stream)
{
	return stream->encoder.link_bytes - stream->encoder.bytes;
}

#endif
