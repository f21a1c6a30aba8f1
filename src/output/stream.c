#include "output/stream.h"

#define LONGEST_PICTURE 0.3 /* seconds of the link; with more, keys would be slow to act */
#define LEAST_REFINING 0.04 /* of a picture's allowance */
#define MOST_LAMBDA 12000.0
/* A picture that would take this many times its allowance is chosen again, with less detail. */
#define OVERSIZED 2.0

enum { MOST_TRIES = 3 };

void stream_init(struct stream *stream, struct screen_caps caps, double fps, bool exact)
{
	*stream = (struct stream){.fps = fps, .lambda = exact ? 0 : UNSEEN_LAMBDA};
	encoder_init(&stream->encoder, caps);
}

void stream_free(struct stream *stream)
{
	encoder_free(&stream->encoder);
	chooser_free(&stream->chooser);
}

/*
 * A faster link goes partly on smoothness and partly on detail: 15 pictures at 16 kB/s, 33 at 80.
 */
static double allowance_of(const struct stream *stream, double rate)
{
	return rate / lesser(clamp(sqrt(rate / 72), 8, 33), stream->fps);
}

static void scale_lambda(struct stream *stream, double factor)
{
	stream->lambda = clamp(stream->lambda * factor, UNSEEN_LAMBDA, MOST_LAMBDA);
}

/* Returns the part of the bytes that go on motion, and not on refining. */
static double choose(struct stream *stream, const struct frame *frame, double allowance, double now)
{
	struct chooser *chooser = &stream->chooser;
	const struct grid *shown = &stream->encoder.screen.shown;

	chooser->is_in_order = stream->encoder.screen.caps.is_rewritten;
	chooser_begin(chooser, shown, now);
	chooser_choose(chooser, frame, shown, stream->lambda, now);
	for (int tries = 1; tries < MOST_TRIES && chooser->bytes > OVERSIZED * allowance; tries++) {
		scale_lambda(stream, lesser(chooser->bytes / allowance, 8));
		chooser_choose(chooser, frame, shown, stream->lambda, now);
	}
	double spare = greater(allowance - chooser->bytes, LEAST_REFINING * allowance);
	double refined = chooser_refine(chooser, frame, spare, now);

	return chooser->bytes / greater(chooser->bytes + refined, 1);
}

void stream_add(struct stream *stream, const struct frame *frame, double rate, double now,
                struct buffer *out)
{
	double allowance = allowance_of(stream, rate);

	encoder_prepare(&stream->encoder, frame->exact, out);
	double motion = choose(stream, frame, allowance, now);

	stream->is_torn = encoder_update(&stream->encoder, &stream->chooser.wanted,
	                                 (size_t)lesser(rate * LONGEST_PICTURE, 1e9),
	                                 out) < frame->exact->rows;
	stream->is_exact = !stream->is_torn && stream->chooser.inexact == 0;
	/* Lambda follows the load gently, so that the detail does not pump. */
	if (stream->lambda > 0)
		scale_lambda(stream,
		             sqrt(clamp(motion * (double)stream->encoder.link_bytes / allowance,
		                        0.5, 4)));
}
