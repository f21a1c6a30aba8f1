/* A forked bolt every few seconds. */
#ifndef MOTES_EFFECTS_RAIN_LIGHTNING_H
#define MOTES_EFFECTS_RAIN_LIGHTNING_H

#include "base/random.h"
#include "gfx/canvas.h"
#include "sim/world.h"

enum { BOLT_MAX_STROKES = 160 };

struct lightning {
	struct random random;
	int wait; /* ticks to the next bolt */
	int fade; /* ticks that this one still shows */
	int count;
	struct stroke {
		struct vec from, to;
		double strength; /* 1 along the trunk, less along forks */
	} strokes[BOLT_MAX_STROKES];
};

void lightning_init(struct lightning *lightning, const struct world *world, struct random random);
void lightning_step(struct lightning *lightning, const struct world *world);

/* How bright the flash is now, 0 to 1. */
double lightning_flash(const struct lightning *lightning);
void lightning_draw(const struct lightning *lightning, struct canvas *canvas);

#endif
