/* A stack of running effects in one world. */
#ifndef MOTES_SIM_SCENE_H
#define MOTES_SIM_SCENE_H

#include "sim/effect.h"
#include "sim/particles.h"
#include "sim/scenery.h"

/* The effects of a scene, back to front, with their options. */
struct scene_plan {
	size_t count;
	struct layer {
		const struct effect *effect;
		const struct option_value *options;
	} * layers;
};

struct scene {
	const struct scene_plan *plan;
	void **states;
	struct world world;
	struct canvas canvas;
	struct scenery scenery;
	struct random random;
	struct particles dust;  /* of bursts */
	struct vec pointer_was; /* at the last step */
	int wheel;
	int ending_ticks, ending_left; /* both 0 until it ends */
};

enum page_need scene_plan_need(const struct scene_plan *plan);

/* Takes over the world's page, and keeps its pointer, span, autopilot and model. */
struct scene *scene_create(const struct scene_plan *plan, const struct world *world, uint64_t seed,
                           bool has_entrance);
void scene_destroy(struct scene *scene);

/* Takes over a page of a new size or with new text. */
void scene_set_page(struct scene *scene, const struct page *page);

/* Applies an event of the pointer or its wheel. */
void scene_point(struct scene *scene, const struct event *event);
void scene_step(struct scene *scene);
int64_t scene_rest(const struct scene *scene);

/* Whether the pointer is doing what the scene wants of it. */
bool scene_is_played(const struct scene *scene);

/* Over the next `ticks` the letters come home and the effects fade, until only the page shows. */
void scene_end(struct scene *scene, int ticks);

/* Paints the scene's canvas. */
void scene_draw(struct scene *scene, const struct colours *colours, bool has_scenery);

#endif
