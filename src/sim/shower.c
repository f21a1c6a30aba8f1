#include "sim/shower.h"

#include <stdlib.h>

#include "base/alloc.h"

void shower_scatter(struct shower *shower, struct drop *drop, const struct world *world)
{
	*drop = (struct drop){.at = random_place(&shower->random, world->width, world->height),
	                      .landed_at = NOT_LANDED};
	drop->nearness = random_unit(&shower->random);
	drop->quirk = random_unit(&shower->random);
}

void shower_restart(struct shower *shower, struct drop *drop, const struct world *world, double y)
{
	drop->at = (struct vec){world->width * random_unit(&shower->random), y};
	drop->drift = (struct vec){0, 0};
	drop->landed_at = NOT_LANDED;
}

void shower_populate(struct shower *shower, const struct world *world, double wanted)
{
	size_t count = (size_t)round_int(clamp(wanted * world->amount, 1, MAX_PARTICLES));

	if (count > shower->count)
		shower->drops = xreallocarray(shower->drops, count, sizeof *shower->drops);
	for (size_t i = shower->count; i < count; i++)
		shower_scatter(shower, &shower->drops[i], world);
	shower->count = count;
}

void shower_resize(struct shower *shower, const struct world *world, struct vec old)
{
	FOR_EACH_DROP (drop, shower) {
		/* One that is just off the screen stays as near to it. */
		struct vec inside = {clamp(drop->at.x, 0, old.x), clamp(drop->at.y, 0, old.y)};

		drop->at.x += inside.x * (world->width / old.x - 1);
		drop->at.y += inside.y * (world->height / old.y - 1);
		drop->landed_at *= world->height / old.y;
	}
}

void shower_free(struct shower *shower)
{
	free(shower->drops);
}
