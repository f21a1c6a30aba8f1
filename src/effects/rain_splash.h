/* Droplets thrown up where rain lands. */
#ifndef MOTES_EFFECTS_RAIN_SPLASH_H
#define MOTES_EFFECTS_RAIN_SPLASH_H

#include "base/random.h"
#include "gfx/canvas.h"

enum { SPLASH_MAX_DROPLETS = 2048 };

struct splashes {
	struct random random;
	int count;
	struct droplet {
		struct vec at, velocity;
		double ground;
	} droplets[SPLASH_MAX_DROPLETS];
};

/* Where a drop falling from `top` to `bottom` at x meets the top of the text, or `bottom`. */
double splash_ledge(const struct page *page, double x, double top, double bottom);

void splashes_add(struct splashes *splashes, struct vec at, double wind);
void splashes_step(struct splashes *splashes);
void splashes_draw(const struct splashes *splashes, paint ink, struct canvas *canvas);

#endif
