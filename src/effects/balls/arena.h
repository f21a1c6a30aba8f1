/* Discs in a box, under the classic rules or as elastic bodies. */
#ifndef MOTES_EFFECTS_BALLS_ARENA_H
#define MOTES_EFFECTS_BALLS_ARENA_H

#include <stddef.h>
#include <stdint.h>

#include "sim/buckets.h"

struct ball {
	struct vec at, velocity;
	double radius;
	struct vec drift; /* that the world has added to its own motion, and that dies away */
	double swallowed; /* how much of it, 0 to 1 */
};

struct arena {
	struct vec size;
	double gravity;
	struct ball *balls;
	int32_t count;
	struct ball *held; /* by the pointer: nothing else moves it */
	struct buckets buckets;
};

/* Call after changing the size or any radius. It also brings every ball inside. */
void arena_arrange(struct arena *arena);
void arena_free(struct arena *arena);

/* The nearest place to `at` where the ball is whole on the screen. */
struct vec arena_inside(const struct arena *arena, const struct ball *ball, struct vec at);

void arena_step_classic(struct arena *arena);
void arena_step_elastic(struct arena *arena);

#endif
