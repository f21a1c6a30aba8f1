#include "pipeline.h"

#include "base/clock.h"
#include "output/encoder.h"

static void lap(double *total, double *since)
{
	double now = clock_now();

	*total += now - *since;
	*since = now;
}

static struct timing run(const char *text, const char *command, int frames, struct tape *tape)
{
	struct fixture *fixture = fixture_open(text, "%s", command);
	struct timing timing = {0};
	struct encoder encoder;
	struct buffer out = {0};
	double since = clock_now();

	encoder_init(&encoder, SCREEN_CAPS_XTERM);
	encoder.screen.caps.repeats = true;
	for (int i = 0; i < frames; i++) {
		/* As in a live run, a frame that is sure to be the same is not drawn. */
		bool changes = engine_step(&fixture->engine) || i == 0;

		lap(&timing.stages[STAGE_STEP], &since);
		out.length = 0;
		if (changes) {
			engine_draw(&fixture->engine, &fixture->style);
			lap(&timing.stages[STAGE_DRAW], &since);
			const struct grid *frame = engine_fit(&fixture->engine).exact;

			lap(&timing.stages[STAGE_FIT], &since);
			encoder_update(&encoder, frame, NO_BUDGET, &out);
			lap(&timing.stages[STAGE_ENCODE], &since);
		}
		timing.bytes += (double)out.length / frames;
		if (tape != NULL) {
			buffer_add(&tape->bytes, out.data, out.length);
			tape_end_frame(tape);
		}
	}
	for (size_t stage = 0; stage < STAGE_COUNT; stage++) {
		timing.stages[stage] *= 1e6 / frames;
		timing.whole += timing.stages[stage];
	}
	encoder_free(&encoder);
	buffer_free(&out);
	fixture_close(fixture);
	return timing;
}

struct timing pipeline_time(const char *text, const char *command, int frames)
{
	struct timing first = run(text, command, frames, NULL);
	struct timing second = run(text, command, frames, NULL);

	return first.whole < second.whole ? first : second;
}

void pipeline_tape(const char *text, const char *command, struct tape *tape)
{
	run(text, command, FILM_FRAMES, tape);
}
