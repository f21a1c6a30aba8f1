#include "sim/scene.h"

#include <stdlib.h>

#include "base/alloc.h"

bool scene_plan_needs_text(const struct scene_plan *plan)
{
	for (size_t i = 0; i < plan->count; i++)
		if (plan->layers[i].effect->needs_text)
			return true;
	return false;
}

static struct vec on_screen(const struct world *world, struct vec at)
{
	struct vec first = cell_centre(0, 0);
	struct vec last = cell_centre(world->page.grid.cols - 1, world->page.grid.rows - 1);

	return (struct vec){clamp(at.x, first.x, last.x), clamp(at.y, first.y, last.y)};
}

static void fit_to_page(struct scene *scene)
{
	struct world *world = &scene->world;

	world->width = world->page.grid.cols * CELL_WIDTH;
	world->height = world->page.grid.rows * CELL_HEIGHT;
	if (world->pointer.idle == TICK_NEVER)
		world->pointer.at = cell_centre(floor(world->page.grid.cols / 2.0),
		                                floor(world->page.grid.rows / 2.0));
	world->pointer.at = on_screen(world, world->pointer.at);
	canvas_init(&scene->canvas, &world->page);
}

static void forget_picture(struct scene *scene)
{
	quantiser_destroy(scene->quantiser);
	scene->quantiser = NULL;
}

struct scene *scene_create(const struct scene_plan *plan, const struct world *world, uint64_t seed)
{
	struct scene *scene = xcalloc(1, sizeof *scene);

	scene->plan = *plan;
	scene->world = *world;
	fit_to_page(scene);
	for (size_t i = 0; i < plan->count; i++) {
		const struct layer *layer = &plan->layers[i];

		scene->states[i] = layer->effect->create(&scene->world, layer->options,
		                                         random_stream(seed, layer->effect->name));
	}
	return scene;
}

void scene_destroy(struct scene *scene)
{
	if (scene == NULL)
		return;
	for (size_t i = 0; i < scene->plan.count; i++)
		scene->plan.layers[i].effect->destroy(scene->states[i]);
	forget_picture(scene);
	canvas_free(&scene->canvas);
	page_free(&scene->world.page);
	free(scene);
}

void scene_set_page(struct scene *scene, const struct page *page)
{
	struct world old = scene->world;

	forget_picture(scene);
	canvas_free(&scene->canvas);
	scene->world.page = *page;
	fit_to_page(scene);
	for (size_t i = 0; i < scene->plan.count; i++) {
		const struct effect *effect = scene->plan.layers[i].effect;

		if (effect->resize != NULL)
			effect->resize(scene->states[i], &scene->world, &old);
	}
	page_free(&old.page);
}

void scene_point(struct scene *scene, const struct event *event)
{
	struct pointer *pointer = &scene->world.pointer;
	struct vec from = pointer->at;

	if (event->type != EVENT_RELEASE) {
		pointer->at = on_screen(&scene->world, cell_centre(event->col, event->row));
		pointer->idle = 0;
	}
	if (event->type != EVENT_MOVE)
		pointer->down = event->type == EVENT_PRESS;
	for (size_t i = 0; i < scene->plan.count; i++) {
		const struct effect *effect = scene->plan.layers[i].effect;

		if (effect->on_pointer != NULL)
			effect->on_pointer(scene->states[i], &scene->world, event->type, from);
	}
}

void scene_step(struct scene *scene)
{
	scene->world.tick++;
	for (size_t i = 0; i < scene->plan.count; i++)
		scene->plan.layers[i].effect->step(scene->states[i], &scene->world);
	if (scene->world.pointer.idle != TICK_NEVER)
		scene->world.pointer.idle++;
}

int64_t scene_rest(const struct scene *scene)
{
	int64_t shortest = TICK_NEVER;

	for (size_t i = 0; i < scene->plan.count; i++) {
		const struct effect *effect = scene->plan.layers[i].effect;
		int64_t rest =
			effect->rest != NULL ? effect->rest(scene->states[i], &scene->world) : 0;

		if (rest < shortest)
			shortest = rest;
	}
	return shortest;
}

bool scene_is_played(const struct scene *scene)
{
	const struct pointer *pointer = &scene->world.pointer;
	bool wants_press = false;

	for (size_t i = 0; i < scene->plan.count; i++)
		wants_press = wants_press || scene->plan.layers[i].effect->on_pointer != NULL;
	return wants_press ? pointer->down && !scene->world.autopilot : pointer->idle == 0;
}

void scene_draw(struct scene *scene)
{
	canvas_clear(&scene->canvas);
	for (size_t i = 0; i < scene->plan.count; i++) {
		const struct effect *effect = scene->plan.layers[i].effect;

		if (effect->move_text != NULL)
			effect->move_text(scene->states[i], &scene->world, &scene->canvas);
	}
	for (size_t i = 0; i < scene->plan.count; i++)
		scene->plan.layers[i].effect->draw(scene->states[i], &scene->world, &scene->canvas);
}

const struct grid *scene_quantise(struct scene *scene, const struct style *style)
{
	if (scene->quantiser != NULL && !style_equal(&scene->quantiser->look.style, style))
		forget_picture(scene);
	if (scene->quantiser == NULL)
		scene->quantiser = quantiser_create(&scene->world.page, style);
	quantiser_run(scene->quantiser, &scene->canvas);
	return &scene->quantiser->grid;
}
