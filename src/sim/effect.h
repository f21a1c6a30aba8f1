/* An effect is one constant descriptor. It knows no terminal, glyph set or other effect. */
#ifndef MOTES_SIM_EFFECT_H
#define MOTES_SIM_EFFECT_H

#include "base/option.h"
#include "base/random.h"
#include "sim/event.h"
#include "sim/world.h"

/* What people do with a pointer. */
enum gesture {
	GESTURE_HOVER,
	GESTURE_DRAG,
	GESTURE_FLING,
	GESTURE_TAP,
	GESTURE_BURST,
	GESTURE_WHEEL,
	GESTURE_WATCH,
	GESTURE_COUNT
};

/* What an effect wants of the built-in page, when the user gives none. The greatest need wins. */
enum page_need {
	NEEDS_NOTHING, /* though it takes the wordmark if other scenes of the run have it */
	NEEDS_ROOM,    /* it is a subject itself */
	NEEDS_WORDMARK,
	NEEDS_LETTERS, /* some prose too */
};

/* An option that replaces one of the theme's colours, for its effect alone. */
#define COLOUR_OPTION(which, text)                                                                 \
	{                                                                                          \
		.name = "color", .type = OPTION_COLOUR, .words = WORDS("auto"), .initial = "auto", \
		.role = (which), .help = (text)                                                    \
	}

struct effect {
	const char *name;
	const char *summary;
	const char *hint;                /* what the user can do with it */
	const char *amount;              /* what the wheel gives more or less of */
	uint8_t gestures[GESTURE_COUNT]; /* how often the autopilot makes each */
	enum page_need needs;
	enum finish finish; /* of big letters, if it is the first in its scene */
	const struct option_spec *options;
	size_t option_count;

	/* `options` are in the order of the specs. `random` is this instance's own. */
	void *(*create)(struct world *world, const struct option_value *options,
	                struct random random);
	void (*destroy)(void *state);
	void (*step)(void *state, struct world *world);
	/* The letters that it holds are drawn for it, straight afterwards. */
	void (*draw)(const void *state, const struct world *world, struct canvas *canvas);

	/* The rest may be NULL. */

	/* These two are for a scene's first effect alone. See entrance.h and scenery.h. */
	double entrance_seconds;
	void (*enter)(void *state, struct world *world, double progress); /* before each step */
	void (*paint_scenery)(const void *state, const struct world *world, struct canvas *canvas);

	/* The size has changed from `old`, in world units. New text is no resize. */
	void (*resize)(void *state, struct world *world, struct vec old);
	/*
	 * The pointer was pressed, moved or released, or made a burst; before that it was at
	 * `from`.
	 */
	void (*on_pointer)(void *state, struct world *world, enum event_type type, struct vec from);
	/* How many of the next steps, without input, leave the picture as it is; or TICK_NEVER. */
	int64_t (*rest)(const void *state, const struct world *world);
	/* Moves a place that the autopilot means to press onto something worth pressing. */
	struct vec (*aim)(const void *state, const struct world *world, struct vec near);
};

#endif
