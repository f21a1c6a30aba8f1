#include "sim/scene.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "sim/entrance.h"

#define BLAST_RADIUS 110.0
#define UMBRELLA_RADIUS 42.0
#define WHEEL_FACTOR 1.189207115002721 /* four steps double it */

#define MOST_HASTE 3.0
#define BANNER_SLICE 0.3 /* of a screen, that a banner is taken to be */

/* For an effect that has no entrance of its own: its length, and its greatest share of a banner. */
#define PLAIN_ENTRANCE 0.5
#define PLAIN_ENTRANCE_SHARE 0.12
#define ENTRANCE_SHARE 0.62

enum { WHEEL_STEPS = 8, UNHURRIED_TICKS = 6 * TICKS_PER_SECOND, USUAL_HEIGHT = 24 * CELL_HEIGHT };
enum { PRESENCE_STEPS = 6 }; /* the scenery is painted again at each */

enum page_need scene_plan_need(const struct scene_plan *plan)
{
	enum page_need need = NEEDS_NOTHING;

	for (size_t i = 0; i < plan->count; i++)
		if (plan->layers[i].effect->needs > need)
			need = plan->layers[i].effect->needs;
	return need;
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
	world->full_height =
		world->span > 0 ? clamp(USUAL_HEIGHT, world->height, world->height / BANNER_SLICE)
				: world->height;
	world->scale = sqrt(sqrt((double)grid_area(&world->page.grid) / (80 * 24)));
	if (world->pointer.idle == TICK_NEVER)
		world->pointer.at = cell_centre(floor(world->page.grid.cols / 2.0),
		                                floor(world->page.grid.rows / 2.0));
	scene->pointer_was = world->pointer.at = on_screen(world, world->pointer.at);
	fields_fit(&world->fields, &world->page);
	canvas_free(&scene->canvas);
	canvas_init(&scene->canvas, &world->page);
}

/* The effect of a layer, which from now on is the one that takes and holds letters. */
static const struct effect *turn_to(struct scene *scene, size_t layer)
{
	scene->world.letters.holder = layer;
	return scene->plan->layers[layer].effect;
}

static void begin_entrance(struct scene *scene)
{
	const struct effect *effect = scene->plan->layers[0].effect;
	struct world *world = &scene->world;

	entrance_begin(world, effect->enter != NULL
	                              ? world_ticks(world, effect->entrance_seconds, ENTRANCE_SHARE)
	                              : world_ticks(world, PLAIN_ENTRANCE, PLAIN_ENTRANCE_SHARE));
}

/* Without an entrance of the effect's own, the page fades in from the left. */
static void step_entrance(struct scene *scene)
{
	const struct effect *effect = turn_to(scene, 0);
	struct world *world = &scene->world;
	double progress = entrance_progress(world);

	if (effect->enter != NULL)
		effect->enter(scene->states[0], world, lesser(progress, 1));
	else
		FOR_EACH_ABSENT (cell, world)
			if (entrance_place(world, cell).x + entrance_lot(cell, 0) < 2.4 * progress)
				entrance_reveal(world, cell, ROLE_LIGHT);
	entrance_step(world);
	world->presence = floor(smoothstep(1.4 * progress - 0.4) * PRESENCE_STEPS) / PRESENCE_STEPS;
}

struct scene *scene_create(const struct scene_plan *plan, const struct world *world, uint64_t seed,
                           bool has_entrance)
{
	struct scene *scene = xcalloc(1, sizeof *scene);

	scene->plan = plan;
	scene->states = xcalloc(plan->count, sizeof *scene->states);
	scene->world = (struct world){
		.page = world->page,
		.pointer = world->pointer,
		.amount = 1,
		.span = world->span,
		.haste = world->span > 0
	                         ? clamp(UNHURRIED_TICKS / (double)world->span, 1, MOST_HASTE)
	                         : 1,
		.presence = !has_entrance,
		.autopilot = world->autopilot,
		.model = world->model};
	scene->random = random_stream(seed, "scene");
	scene->dust = (struct particles){.drag = 0.12, .tail = 1.5};
	fit_to_page(scene);
	letters_init(&scene->world.letters, &scene->world.page, plan->count + 1);
	if (has_entrance)
		begin_entrance(scene);
	for (size_t i = 0; i < plan->count; i++) {
		const struct effect *effect = turn_to(scene, i);

		scene->states[i] = effect->create(&scene->world, plan->layers[i].options,
		                                  random_stream(seed, effect->name));
	}
	return scene;
}

void scene_destroy(struct scene *scene)
{
	if (scene == NULL)
		return;
	for (size_t i = 0; i < scene->plan->count; i++)
		turn_to(scene, i)->destroy(scene->states[i]);
	particles_free(&scene->dust);
	scenery_free(&scene->scenery);
	canvas_free(&scene->canvas);
	fields_free(&scene->world.fields);
	letters_free(&scene->world.letters);
	page_free(&scene->world.page);
	free(scene->states);
	free(scene);
}

void scene_set_page(struct scene *scene, const struct page *page)
{
	struct world *world = &scene->world;
	struct page old = world->page;
	struct vec old_size = {world->width, world->height};

	world->page = *page;
	world->page.version = old.version + 1;
	letters_follow(&world->letters, &old);
	if (page->grid.cols != old.grid.cols || page->grid.rows != old.grid.rows) {
		fit_to_page(scene);
		for (size_t i = 0; i < scene->plan->count; i++)
			if (turn_to(scene, i)->resize != NULL)
				turn_to(scene, i)->resize(scene->states[i], world, old_size);
	}
	page_free(&old);
}

/* It sets the blast for effects to feel, and throws the letters itself. */
static void burst(struct scene *scene)
{
	struct world *world = &scene->world;
	struct letters *letters = &world->letters;
	struct circle blast = {world->pointer.at, BLAST_RADIUS * world->scale};

	world->fields.blast = blast;
	letters_wake_near(letters, blast.at, blast.radius);
	BITS_FOR_EACH (cell, letters->awake, letters->area) {
		struct letter *letter = &letters->bodies[cell];

		if (circle_holds(&blast, letter->at))
			letter->velocity =
				vec_add(letter->velocity,
			                vec_scale(fields_kick(&world->fields, letter->at),
			                          random_between(&scene->random, 0.5, 1.5)));
	}
	particles_spray(&scene->dust, &scene->random,
	                (struct particle){.at = blast.at, .life = 30, .role = ROLE_LIGHT},
	                round_int(blast.radius * 0.7), blast.radius * 0.01);
}

static void turn_wheel(struct scene *scene, int steps)
{
	scene->wheel = clamp_int(scene->wheel + steps, -WHEEL_STEPS, WHEEL_STEPS);
	scene->world.amount = 1;
	for (int i = 0; i < abs(scene->wheel); i++)
		scene->world.amount *= scene->wheel > 0 ? WHEEL_FACTOR : 1 / WHEEL_FACTOR;
}

void scene_point(struct scene *scene, const struct event *event)
{
	struct pointer *pointer = &scene->world.pointer;
	struct vec from = pointer->at;

	if (event->type == EVENT_WHEEL) {
		turn_wheel(scene, event->steps);
		return;
	}
	if (event->type != EVENT_RELEASE) {
		pointer->at = on_screen(&scene->world, cell_centre(event->col, event->row));
		pointer->idle = 0;
	}
	/* It may have come from anywhere, even from outside the window. */
	if (event->type == EVENT_PRESS) {
		scene->pointer_was = pointer->at;
		pointer->velocity = (struct vec){0, 0};
	}
	if (event->type == EVENT_PRESS || event->type == EVENT_RELEASE)
		pointer->down = event->type == EVENT_PRESS;
	if (event->type == EVENT_BURST)
		burst(scene);
	for (size_t i = 0; i < scene->plan->count; i++)
		if (turn_to(scene, i)->on_pointer != NULL)
			turn_to(scene, i)->on_pointer(scene->states[i], &scene->world, event->type,
			                              from);
}

static void follow_pointer(struct scene *scene)
{
	struct world *world = &scene->world;
	struct pointer *pointer = &world->pointer;
	struct circle *umbrella = &world->fields.umbrella;
	double open = UMBRELLA_RADIUS * world->scale;

	pointer->velocity = pointer->idle > TICKS_PER_SECOND
	                            ? (struct vec){0, 0}
	                            : vec_between(pointer->velocity,
	                                          vec_sub(pointer->at, scene->pointer_was), 0.2);
	scene->pointer_was = pointer->at;
	umbrella->at =
		umbrella->radius > 0 ? vec_between(umbrella->at, pointer->at, 0.4) : pointer->at;
	if (world_is_pointed_at(world) && world->fields.well.radius == 0)
		umbrella->radius =
			between(umbrella->radius, pointer->down ? 1.7 * open : open, 0.12);
	else
		umbrella->radius = greater(umbrella->radius - open / 40, 0);
}

void scene_step(struct scene *scene)
{
	struct world *world = &scene->world;

	world->tick++;
	follow_pointer(scene);
	if (world->is_entering)
		step_entrance(scene);
	for (size_t i = 0; i < scene->plan->count; i++)
		turn_to(scene, i)->step(scene->states[i], world);
	particles_step(&scene->dust, world);
	letters_move(&world->letters);
	fields_end_tick(&world->fields);
	if (world->pointer.idle != TICK_NEVER)
		world->pointer.idle++;
	scene->ending_left = max_int(scene->ending_left - 1, 0);
}

/* Those that are held keep still for as long as their holder says. */
static bool has_free_letters(const struct letters *letters)
{
	for (size_t word = 0; letters->awake_count > 0 && word < bits_words(letters->area);
	     word++) {
		uint64_t loose = letters->awake[word];

		for (size_t holder = 0; holder < letters->holders; holder++)
			loose &= ~letters->held[holder * bits_words(letters->area) + word];
		if (loose != 0)
			return true;
	}
	return false;
}

int64_t scene_rest(const struct scene *scene)
{
	int64_t shortest = TICK_NEVER;

	if (scene->dust.count > 0 || scene->ending_left > 0 || scene->world.is_entering ||
	    has_free_letters(&scene->world.letters))
		return 0;
	for (size_t i = 0; i < scene->plan->count; i++) {
		const struct effect *effect = scene->plan->layers[i].effect;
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

	for (size_t i = 0; i < scene->plan->count; i++)
		wants_press =
			wants_press || scene->plan->layers[i].effect->gestures[GESTURE_DRAG] > 0;
	return wants_press ? pointer->down && !scene->world.autopilot : pointer->idle == 0;
}

void scene_end(struct scene *scene, int ticks)
{
	scene->ending_ticks = scene->ending_left = max_int(ticks, 1);
}

/* The theme, with whatever colours a layer's options put in its place. */
static struct colours colours_for(const struct layer *layer, const struct colours *theme)
{
	struct colours colours = *theme;

	for (size_t i = 0; i < layer->effect->option_count; i++) {
		const struct option_spec *spec = &layer->effect->options[i];
		const struct option_value *value = &layer->options[i];

		for (size_t n = 0; n < value->colour_count; n++)
			colours.roles[(size_t)spec->role + n] =
				colours_resolve(theme, value->colours[n]);
		if (spec->type == OPTION_COLOURS && value->colour_count > 0)
			colours.accent_count = (int)value->colour_count;
	}
	return colours;
}

void scene_draw(struct scene *scene, const struct colours *colours, bool has_scenery)
{
	struct canvas *canvas = &scene->canvas;
	const struct layer *first = &scene->plan->layers[0];
	struct letters *letters = &scene->world.letters;
	double left =
		scene->ending_ticks > 0 ? (double)scene->ending_left / scene->ending_ticks : 1;
	double homeward = smoothstep(1.2 * (1 - left));

	canvas_clear(canvas);
	if (left == 0)
		return;
	letters_lift(letters, canvas);
	canvas->colours = colours_for(first, colours);
	if (has_scenery && first->effect->paint_scenery != NULL)
		scenery_draw(&scene->scenery, first->effect, scene->states[0], &scene->world,
		             canvas);
	letters_draw_free(letters, canvas, homeward);
	for (size_t i = 0; i < scene->plan->count; i++) {
		canvas->has_scenery = has_scenery && i == 0;
		canvas->colours = colours_for(&scene->plan->layers[i], colours);
		turn_to(scene, i)->draw(scene->states[i], &scene->world, canvas);
		letters_draw_held(letters, canvas, homeward);
	}
	canvas->colours = colours_for(first, colours);
	letters->holder = letters_scene_holder(letters);
	letters_draw_held(letters, canvas, homeward);
	canvas->colours = *colours;
	particles_draw(&scene->dust, canvas);
	canvas_bloom(canvas);
	if (left < 1)
		canvas_thin(canvas, round_int(left * OPAQUE));
}
