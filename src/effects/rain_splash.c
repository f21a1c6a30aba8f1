#include "effects/rain_splash.h"

#include "gfx/shapes.h"

#define DROPLET_GRAVITY 0.2

double splash_ledge(const struct page *page, double x, double top, double bottom)
{
	int col = floor_int(x / CELL_WIDTH);

	for (int row = max_int(ceil_int(top / CELL_HEIGHT), 1); row * CELL_HEIGHT < bottom; row++)
		if (page_has_ink(page, col, row) && !page_has_ink(page, col, row - 1))
			return row * CELL_HEIGHT;
	return bottom;
}

void splashes_add(struct splashes *splashes, struct vec at, double wind)
{
	for (int side = -1; side <= 1 && splashes->count < SPLASH_MAX_DROPLETS; side++) {
		struct droplet *droplet = &splashes->droplets[splashes->count++];

		droplet->at = (struct vec){at.x, at.y - 1};
		droplet->ground = at.y;
		droplet->velocity.x = wind / 5 + side * random_between(&splashes->random, 0.4, 1.1);
		droplet->velocity.y = -random_between(&splashes->random, 1.3, 2.4);
	}
}

void splashes_step(struct splashes *splashes)
{
	for (int i = splashes->count; i-- > 0;) {
		struct droplet *droplet = &splashes->droplets[i];

		droplet->at = vec_add(droplet->at, droplet->velocity);
		droplet->velocity.y += DROPLET_GRAVITY;
		if (droplet->at.y >= droplet->ground)
			*droplet = splashes->droplets[--splashes->count];
	}
}

void splashes_draw(const struct splashes *splashes, paint ink, struct canvas *canvas)
{
	for (int i = 0; i < splashes->count; i++)
		shape_dot(canvas, splashes->droplets[i].at, ink);
}
