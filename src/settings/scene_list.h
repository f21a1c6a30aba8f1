/* Scene lists such as "blackhole,snow+frost". */
#ifndef MOTES_SETTINGS_SCENE_LIST_H
#define MOTES_SETTINGS_SCENE_LIST_H

#include "sim/scene.h"

enum { MAX_SCENES = 64 };

/* The plans have their effects, but no options yet. */
struct scene_list {
	size_t count;
	struct scene_plan plans[MAX_SCENES];
};

/* If it fails, there is nothing to free. */
bool scene_list_parse(struct scene_list *list, const char *text, struct error *error);
void scene_list_free(struct scene_list *list);
bool scene_list_uses(const struct scene_list *list, const struct effect *effect);

#endif
