/* A stack of running effects over a page of text. */
#ifndef MOTES_SIM_SCENE_H
#define MOTES_SIM_SCENE_H

#include "gfx/quantise.h"
#include "sim/effect.h"

enum { SCENE_MAX_EFFECTS = 16 };

/* The effects of a scene, back to front, with their options. */
struct scene_plan {
	size_t count;
	struct layer {
		const struct effect *effect;
		const struct option_value *options;
	} layers[SCENE_MAX_EFFECTS];
};

struct scene {
	struct scene_plan plan;
	void *states[SCENE_MAX_EFFECTS];
	struct world world;
	struct canvas canvas;
	struct quantiser *quantiser; /* made at the first draw */
};

bool scene_plan_needs_text(const struct scene_plan *plan);

/* Takes over the world's page, from which it sets the world's size. */
struct scene *scene_create(const struct scene_plan *plan, const struct world *world, uint64_t seed);
void scene_destroy(struct scene *scene);

/* Takes over a page of a new size or with new text. */
void scene_set_page(struct scene *scene, const struct page *page);

/* Applies a press, a move or a release. */
void scene_point(struct scene *scene, const struct event *event);
void scene_step(struct scene *scene);
int64_t scene_rest(const struct scene *scene);

/* Whether the pointer is doing what the scene wants of it. */
bool scene_is_played(const struct scene *scene);

/* Paints the canvas; scene_quantise then makes a grid of it, good until the next call. */
void scene_draw(struct scene *scene);
const struct grid *scene_quantise(struct scene *scene, const struct style *style);

#endif
