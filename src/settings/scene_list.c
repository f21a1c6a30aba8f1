#include "settings/scene_list.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/alloc.h"
#include "base/lines.h"
#include "base/suggest.h"
#include "effects/list.h"

static bool plan_uses(const struct scene_plan *plan, const struct effect *effect)
{
	for (size_t i = 0; i < plan->count; i++)
		if (plan->layers[i].effect == effect)
			return true;
	return false;
}

static bool add_effect(struct scene_plan *plan, const char *name, struct error *error)
{
	struct suggestion suggestion = suggest_for(name);

	for (size_t i = 0; i < EFFECT_COUNT; i++) {
		suggest_consider(&suggestion, effects[i]->name);
		if (strcasecmp(name, effects[i]->name) != 0)
			continue;
		if (plan_uses(plan, effects[i]))
			return error_set(error,
			                 "'%s' is twice in one scene; join scenes with a comma",
			                 name);
		plan->layers[plan->count++] = (struct layer){.effect = effects[i]};
		return true;
	}
	if (name[0] == '\0')
		return error_set(error,
		                 "an effect's name is missing; write scenes like rain+frost,fox");
	return suggest_error(&suggestion, "effect", "see motes --list", error);
}

bool scene_list_parse(struct scene_list *list, const char *text, struct error *error)
{
	struct buffer name = {0};
	bool ok = true;

	list->count = 0;
	for (char joint = ','; ok && joint != '\0'; joint = *text++) {
		size_t length = strcspn(text, "+,");

		name.length = 0;
		buffer_add(&name, text, length);
		text += length;
		if (joint == ',' && list->count == MAX_SCENES) {
			ok = error_set(error, "too many scenes; the limit is %d", MAX_SCENES);
			break;
		}
		if (joint == ',')
			list->plans[list->count++] = (struct scene_plan){
				.layers = xcalloc(EFFECT_COUNT, sizeof(struct layer))};
		ok = add_effect(&list->plans[list->count - 1], line_trim(buffer_text(&name)),
		                error);
	}
	buffer_free(&name);
	if (!ok)
		scene_list_free(list);
	return ok;
}

void scene_list_free(struct scene_list *list)
{
	while (list->count > 0)
		free(list->plans[--list->count].layers);
}

bool scene_list_uses(const struct scene_list *list, const struct effect *effect)
{
	for (size_t i = 0; i < list->count; i++)
		if (plan_uses(&list->plans[i], effect))
			return true;
	return false;
}
