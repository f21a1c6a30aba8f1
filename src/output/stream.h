/* A run of pictures for a link of limited rate: whole ones, in as much detail as it can carry. */
#ifndef MOTES_OUTPUT_STREAM_H
#define MOTES_OUTPUT_STREAM_H

#include "output/encoder.h"
#include "output/governor.h"
#include "output/thrift.h"

struct stream {
	struct encoder encoder;
	struct governor governor;
	struct thrift thrift;
	double fps; /* the most that are wanted */
	double last_at;
	bool is_thrifty;
	bool is_torn;  /* the last picture was too large for any detail, and goes out in bands */
	bool is_exact; /* the screen shows the last frame, in full detail */
};

void stream_init(struct stream *stream, struct screen_caps caps, double fps);
void stream_free(struct stream *stream);

/* Adds the bytes of a picture. The rough frame must have the governor's coarseness. */
void stream_add(struct stream *stream, struct frame_pair frames, double rate, double now,
                struct buffer *out);

#endif
