/* An effect is one constant descriptor. It knows no terminal, glyph set or escape sequence. */
#ifndef MOTES_SIM_EFFECT_H
#define MOTES_SIM_EFFECT_H

#include "base/option.h"
#include "base/random.h"
#include "gfx/canvas.h"
#include "sim/event.h"
#include "sim/world.h"

struct effect {
	const char *name;
	const char *summary;
	const char *hint; /* what the user can do with it */
	bool needs_text;  /* without the user's, it shows the built-in text */
	const struct option_spec *options;
	size_t option_count;

	/* `options` are in the order of the specs. `random` is this instance's own. */
	void *(*create)(const struct world *world, const struct option_value *options,
	                struct random random);
	void (*destroy)(void *state);
	void (*step)(void *state, const struct world *world);
	void (*draw)(const void *state, const struct world *world, struct canvas *canvas);

	/* The rest may be NULL. */

	/* The size or the text has changed. `old` is the world before. */
	void (*resize)(void *state, const struct world *world, const struct world *old);
	/* The pointer was pressed, moved or released; before that it was at `from`. */
	void (*on_pointer)(void *state, const struct world *world, enum event_type type,
	                   struct vec from);
	/* Moves characters before any effect draws, since text lies under them all. */
	void (*move_text)(const void *state, const struct world *world, struct canvas *canvas);
	/* How many of the next steps, without input, leave the picture as it is; or TICK_NEVER. */
	int64_t (*rest)(const void *state, const struct world *world);
};

#endif
