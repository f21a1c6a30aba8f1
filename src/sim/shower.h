/* A population of things that fall through the scene without end, such as rain and snow. */
#ifndef MOTES_SIM_SHOWER_H
#define MOTES_SIM_SHOWER_H

#include "base/random.h"
#include "sim/world.h"

#define NOT_LANDED INFINITY

struct drop {
	struct vec at;
	struct vec drift; /* that the world has added to its fall, and that dies away */
	double nearness;  /* 0 to 1 */
	double quirk;     /* likewise, for whatever else should differ from drop to drop */
	double landed_at; /* the height at which it met something */
};

/* Set `random`, and leave the rest zero. */
struct shower {
	struct random random;
	struct drop *drops;
	size_t count;
};

#define FOR_EACH_DROP(name, shower)                                                                \
	for (struct drop * (name) = (shower)->drops; (name) < (shower)->drops + (shower)->count;   \
	     (name)++)

/* Adds drops at random places, or takes some away. The wheel multiplies `wanted`. */
void shower_populate(struct shower *shower, const struct world *world, double wanted);
void shower_resize(struct shower *shower, const struct world *world, struct vec old);
void shower_free(struct shower *shower);

/* The first makes it a new drop, anywhere on the screen. The second starts it again, at a new x. */
void shower_scatter(struct shower *shower, struct drop *drop, const struct world *world);
void shower_restart(struct shower *shower, struct drop *drop, const struct world *world, double y);

/* `keeping` is the part of its drift that lasts a tick. */
static inline void drop_push(struct drop *drop, struct vec force, double keeping)
{
	struct vec drift = vec_add(vec_scale(drop->drift, keeping), force);

	drop->drift = vec_dot(drift, drift) > 0.001 ? drift : (struct vec){0, 0};
}

#endif
