#include "output/stream.h"

#include "fit/style.h"

#define LONGEST_PICTURE 0.4 /* seconds of the link; with more, keys would be slow to act */
#define LONGEST_GAP 0.25    /* between pictures, that counts as time spent sending */
#define LEAST_REFINING 0.03 /* of a picture's allowance */

static const int tolerances[COARSEST + 1] = {0, 0, 1000, 2500, 5000, 9000, 26000};

void stream_init(struct stream *stream, struct screen_caps caps, double fps)
{
	*stream = (struct stream){.fps = fps};
	encoder_init(&stream->encoder, caps);
}

void stream_free(struct stream *stream)
{
	encoder_free(&stream->encoder);
	thrift_free(&stream->thrift);
}

/* Chooses what to send, and returns the part of it that is motion and not refinement. */
static double economise(struct stream *stream, struct frame_pair frames, double allowance,
                        double now)
{
	struct thrift *thrift = &stream->thrift;
	double room =
		lesser(allowance / stream->encoder.bytes_per_cell, (double)grid_area(frames.exact));

	if (!stream->is_thrifty)
		thrift_begin(thrift, &stream->encoder.screen.shown);
	int moved = thrift_move(thrift, frames, tolerances[stream->governor.coarseness], now);
	int refined =
		thrift_refine(thrift, ceil_int(greater(room - moved, LEAST_REFINING * room)), now);

	return (double)moved / max_int(moved + refined, 1);
}

void stream_add(struct stream *stream, struct frame_pair frames, double rate, double now,
                struct buffer *out)
{
	const struct grid *shown = &stream->encoder.screen.shown;
	const struct grid *frame = frames.rough;
	double allowance = governor_allowance(rate, stream->fps);
	bool same_size = shown->cols == frame->cols && shown->rows == frame->rows;
	bool is_thrifty = same_size && (stream->governor.coarseness > 0 ||
	                                (stream->is_thrifty && stream->thrift.is_rough));
	/* A repaint says nothing of what the motion costs. */
	bool is_repaint = !same_size || stream->encoder.unknown_rows > 0;
	double motion = 1;
	size_t start = out->length;

	if (is_thrifty) {
		motion = economise(stream, frames, allowance, now);
		frame = &stream->thrift.wanted;
	}
	stream->is_thrifty = is_thrifty;
	stream->is_torn =
		encoder_update(&stream->encoder, frame, (size_t)lesser(rate * LONGEST_PICTURE, 1e9),
	                       out) < frame->rows;
	stream->is_exact =
		!stream->is_torn && (is_thrifty ? !stream->thrift.is_rough : frame == frames.exact);
	if (!is_repaint && motion > 0 && out->length > start)
		governor_note(&stream->governor, motion * (double)(out->length - start) / allowance,
		              lesser(now - stream->last_at, LONGEST_GAP));
	stream->last_at = now;
}
