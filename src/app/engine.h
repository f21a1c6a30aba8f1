/*
 * The simulation that live and headless runs share. Its frames depend only on the inputs, the
 * seed, the size and the events: never on which frames were asked for. The time of day too comes
 * as an input and as events.
 */
#ifndef MOTES_APP_ENGINE_H
#define MOTES_APP_ENGINE_H

#include "app/inputs.h"
#include "app/playlist.h"
#include "app/recorder.h"
#include "fit/picture.h"
#include "script/autopilot.h"
#include "script/player.h"
#include "settings/appearance.h"

enum { DISSOLVE_TICKS = 30 };

struct engine {
	struct inputs *inputs;
	struct recorder *recorder;
	uint64_t seed;
	int64_t tick;
	int64_t stamp; /* the tick that an event applied now would first show in */
	bool finished; /* the script has quit */

	struct playlist playlist;
	uint64_t visits; /* changes of scene so far */
	struct scene *scene;
	struct scene *leaving; /* during a dissolve */

	struct player player;
	struct autopilot autopilot;
	bool touring;
	bool played;        /* the user has found out what to do with this scene */
	bool pointer_shown; /* the keyboard moved it last */
	int theme;
	struct moment clock; /* what --clock was last set to, */
	int64_t clock_tick;  /* and when */

	struct look *look;
	struct picture picture, leaving_picture;
	struct grid composed; /* when the frame is more than one picture */
};

/* Leaves it at frame 0. The recorder may be one that records nothing. */
void engine_init(struct engine *engine, struct inputs *inputs, struct recorder *recorder, int cols,
                 int rows, uint64_t seed);
void engine_free(struct engine *engine);

/* Applies and records one of the user's events. */
void engine_apply(struct engine *engine, const struct event *event);

/*
 * For a live run, before each step and each frame. If the clock follows the machine's and would
 * show another time, this sets it, by an event. Returns whether it did.
 */
bool engine_keep_time(struct engine *engine);

/* Call when more text has come. */
void engine_reflow(struct engine *engine);

/* Returns false if the frame is sure to be as it was. */
bool engine_step(struct engine *engine);

/* How many of the next steps, without input, leave the frame as it is; or TICK_NEVER. */
int64_t engine_rest(const struct engine *engine);

/* Whether the scene stands still until the user does something not yet tried in it. */
bool engine_awaits_play(const struct engine *engine);

/* The two halves of engine_frame. */
void engine_draw(struct engine *engine, const struct style *style);
struct frame engine_fit(struct engine *engine);

/* Good until the engine is next called. */
struct frame engine_frame(struct engine *engine, const struct style *style);

#endif
