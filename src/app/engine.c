#include "app/engine.h"

#include <stdlib.h>

#include "app/compose.h"
#include "base/alloc.h"

#define ADMIRING_TIME 1.0

enum { TOUR_TICKS = 12 * TICKS_PER_SECOND };

/* So the wordmark stays while the scenes change round it. */
static enum page_need need_of(const struct scene_list *scenes, const struct scene_plan *plan)
{
	enum page_need need = scene_plan_need(plan);

	for (size_t i = 0; i < scenes->count && need == NEEDS_NOTHING; i++)
		if (scene_plan_need(&scenes->plans[i]) >= NEEDS_WORDMARK)
			need = NEEDS_WORDMARK;
	return need;
}

static struct page lay_out(const struct engine *engine, const struct scene_plan *plan, int cols,
                           int rows)
{
	struct page page;

	engine->inputs->content.finish = plan->layers[0].effect->finish;
	content_lay_out(&engine->inputs->content, &page, cols, rows,
	                need_of(&engine->inputs->settings->scenes, plan));
	return page;
}

/* A live screen is there already, and should not vanish. */
static bool has_entrance(const struct inputs *inputs)
{
	return inputs->settings->values[OPT_ENTRANCE].word == WORD_ON &&
	       (settings_given(inputs->settings, OPT_ENTRANCE) ||
	        inputs->text.console_use != CONSOLE_SESSION);
}

/* The pointer and the autopilot carry on from the world before. */
static struct scene *start_scene(const struct engine *engine, const struct world *before, int cols,
                                 int rows)
{
	const struct scene_plan *plan =
		&engine->inputs->settings->scenes.plans[playlist_current(&engine->playlist)];
	const struct mesh *model = &engine->inputs->model.mesh;
	struct world world = {
		.page = lay_out(engine, plan, cols, rows),
		.pointer = before->pointer,
		.span = settings_span(engine->inputs->settings),
		.autopilot = before->autopilot,
		.model = model->face_count > 0 ? model : NULL,
	};

	return scene_create(plan, &world, engine->seed ^ hash_number(engine->visits),
	                    has_entrance(engine->inputs));
}

static void end_dissolve(struct engine *engine)
{
	scene_destroy(engine->leaving);
	engine->leaving = NULL;
	picture_free(&engine->leaving_picture);
}

/* The old scene is left to dissolve. */
static void replace_scene(struct engine *engine)
{
	const struct world *world = &engine->scene->world;

	end_dissolve(engine);
	/* The autopilot must not hold the button through the next scene's entrance. */
	if (world->autopilot && has_entrance(engine->inputs)) {
		scene_point(engine->scene, &(struct event){.type = EVENT_RELEASE});
		autopilot_init(&engine->autopilot, engine->autopilot.random, world);
	}
	engine->leaving = engine->scene;
	engine->leaving_picture = engine->picture;
	engine->picture = (struct picture){0};
	scene_end(engine->leaving, 2 * DISSOLVE_TICKS);
	engine->scene = start_scene(engine, world, world->page.grid.cols, world->page.grid.rows);
}

static void change_scene(struct engine *engine, bool forward)
{
	if (engine->playlist.count == 1)
		return;
	playlist_move(&engine->playlist, forward);
	engine->visits++;
	engine->played = false;
	replace_scene(engine);
}

static void set_size(struct engine *engine, int cols, int rows)
{
	struct page page = lay_out(engine, engine->scene->plan, cols, rows);

	if (cols != engine->scene->canvas.cols || rows != engine->scene->canvas.rows)
		end_dissolve(engine);
	scene_set_page(engine->scene, &page);
}

void engine_reflow(struct engine *engine)
{
	set_size(engine, engine->scene->canvas.cols, engine->scene->canvas.rows);
}

static bool has_clock(const struct engine *engine)
{
	return engine->inputs->settings->values[OPT_CLOCK].on;
}

static struct moment time_at(const struct engine *engine, int64_t tick)
{
	struct moment moment = engine->clock;

	if (tick > engine->clock_tick)
		moment.milliseconds += (tick - engine->clock_tick) * 1000 / TICKS_PER_SECOND;
	return moment;
}

/* Steps before the one that starts the clock's next second. */
static int64_t ticks_to_next_second(const struct engine *engine)
{
	int64_t left = 1000 - time_at(engine, engine->tick).milliseconds % 1000;

	return has_clock(engine) ? (left - 1) * TICKS_PER_SECOND / 1000 - 1 : TICK_NEVER;
}

/* Returns whether the page has changed. */
static bool show_time(struct engine *engine, int64_t tick)
{
	if (!has_clock(engine) || !inputs_show_time(engine->inputs, time_at(engine, tick)))
		return false;
	engine_reflow(engine);
	return true;
}

bool engine_keep_time(struct engine *engine)
{
	const char *format = engine->inputs->settings->values[OPT_CLOCK_FORMAT].text;

	if (!engine->inputs->keeps_real_time)
		return false;
	struct event event = {.type = EVENT_TIME, .moment = moment_now()};

	if (moments_read_alike(event.moment, time_at(engine, engine->stamp), format) &&
	    moments_read_alike(event.moment, time_at(engine, engine->tick), format))
		return false;
	engine_apply(engine, &event);
	return true;
}

static void point(struct engine *engine, const struct event *event)
{
	scene_point(engine->scene, event);
	if (engine->leaving != NULL)
		scene_point(engine->leaving, event);
}

static void set_autopilot(struct engine *engine, bool on)
{
	struct world *world = &engine->scene->world;

	if (world->autopilot == on)
		return;
	world->autopilot = on;
	engine->pointer_shown = false;
	if (world->pointer.down)
		point(engine, &(struct event){.type = EVENT_RELEASE});
	if (on)
		autopilot_init(&engine->autopilot,
		               random_stream(engine->seed + (uint64_t)engine->tick, "autopilot"),
		               world);
}

static struct vec pointer_cell(const struct engine *engine)
{
	struct vec at = engine->scene->world.pointer.at;

	return (struct vec){at.x / CELL_WIDTH - 0.5, at.y / CELL_HEIGHT - 0.5};
}

/* A step across is two columns, which is as far as one row. */
static void point_by_key(struct engine *engine, enum key key)
{
	struct vec at = pointer_cell(engine);
	struct event event = {
		.type = EVENT_MOVE,
		.col = round_int(at.x) + 2 * ((key == KEY_RIGHT) - (key == KEY_LEFT)),
		.row = round_int(at.y) + (key == KEY_DOWN) - (key == KEY_UP),
	};

	set_autopilot(engine, false);
	if (key == KEY_BUTTON)
		event.type = engine->scene->world.pointer.down ? EVENT_RELEASE : EVENT_PRESS;
	if (key == KEY_BURST)
		event.type = EVENT_BURST;
	point(engine, &event);
	engine->pointer_shown = engine->pointer_shown || key != KEY_BURST;
}

static void press_key(struct engine *engine, enum key key)
{
	if (key == KEY_AUTOPILOT || engine->touring)
		set_autopilot(engine, !engine->scene->world.autopilot);
	if (key == KEY_NEXT_SCENE || key == KEY_PREVIOUS_SCENE) {
		change_scene(engine, key == KEY_NEXT_SCENE);
	} else if (key == KEY_RESTART) {
		replace_scene(engine);
		end_dissolve(engine);
	} else if (key == KEY_THEME) {
		engine->theme = settings_next_theme(engine->inputs->settings, engine->theme);
	} else if (key == KEY_LESS || key == KEY_MORE) {
		point(engine,
		      &(struct event){.type = EVENT_WHEEL, .steps = key == KEY_MORE ? 1 : -1});
	} else if (key != KEY_AUTOPILOT) {
		point_by_key(engine, key);
	}
}

void engine_apply(struct engine *engine, const struct event *event)
{
	if (event->type == EVENT_QUIT)
		engine->finished = true;
	if (event->type == EVENT_QUIT ||
	    (event->type == EVENT_KEY && !key_is_simulated(event->key)))
		return;
	recorder_add(engine->recorder, engine->stamp, event);
	if (event->type == EVENT_RESIZE) {
		set_size(engine, (int)event->col, (int)event->row);
		return;
	}
	if (event->type == EVENT_TIME) {
		engine->clock = event->moment;
		engine->clock_tick = engine->stamp;
		show_time(engine, engine->stamp);
		return;
	}
	if (event->type == EVENT_KEY) {
		press_key(engine, event->key);
	} else {
		set_autopilot(engine, false);
		point(engine, event);
		engine->pointer_shown = false;
	}
	engine->played =
		engine->played || (event->type != EVENT_RELEASE && scene_is_played(engine->scene));
	engine->touring = false;
}

/* Returns whether it had any event. */
static bool play_script(struct engine *engine)
{
	struct event event;
	bool acted = false;

	for (; player_next(&engine->player, engine->stamp, pointer_cell(engine), &event);
	     acted = true)
		engine_apply(engine, &event);
	engine->stamp++;
	return acted;
}

void engine_init(struct engine *engine, struct inputs *inputs, struct recorder *recorder, int cols,
                 int rows, uint64_t seed)
{
	const struct settings *settings = inputs->settings;

	*engine = (struct engine){.inputs = inputs,
	                          .recorder = recorder,
	                          .seed = seed,
	                          .player.script = &inputs->script,
	                          .look = xcalloc(1, sizeof *engine->look),
	                          .touring = settings->values[OPT_TOUR].on,
	                          .theme = settings_theme(settings)};
	if (inputs->keeps_real_time)
		inputs->clock_start = moment_now();
	engine->clock = inputs->clock_start;
	if (has_clock(engine))
		inputs_show_time(inputs, engine->clock);
	recorder_begin(recorder, inputs, cols, rows, seed);
	playlist_init(&engine->playlist, settings->scenes.count, settings->values[OPT_SHUFFLE].on,
	              seed);
	engine->scene =
		start_scene(engine, &(struct world){.pointer.idle = TICK_NEVER}, cols, rows);
	set_autopilot(engine, engine->touring || settings->values[OPT_AUTOPILOT].on);
	play_script(engine);
}

void engine_free(struct engine *engine)
{
	end_dissolve(engine);
	scene_destroy(engine->scene);
	picture_free(&engine->picture);
	free(engine->look);
	grid_free(&engine->composed);
}

/* Steps that this scene has left. */
static int64_t ticks_to_change(const struct engine *engine)
{
	const struct option_value *cycle = &engine->inputs->settings->values[OPT_CYCLE];
	int64_t lasts = TOUR_TICKS;

	if (cycle->word == OPTION_NO_WORD)
		lasts = round_int(cycle->number * TICKS_PER_SECOND);
	else if (cycle->word != WORD_AUTO || !engine->touring)
		return TICK_NEVER;
	return engine->playlist.count > 1 ? lasts - engine->scene->world.tick : TICK_NEVER;
}

/* Of a scene with a span. */
static int ending_ticks(const struct world *world)
{
	return world_ticks(world, 1.5, 0.3);
}

/* The autopilot leaves the page alone until it has come in, and has been seen for a moment. */
static bool is_admiring(const struct world *world)
{
	return world->entrance_ticks > 0 &&
	       world->tick < world->entrance_ticks + world_ticks(world, ADMIRING_TIME, 0);
}

bool engine_step(struct engine *engine)
{
	bool changes = play_script(engine);
	struct event event;

	changes = show_time(engine, engine->tick + 1) || changes;
	if (ticks_to_change(engine) <= 0)
		change_scene(engine, true);
	const struct world *world = &engine->scene->world;

	if (world->autopilot && !is_admiring(world) &&
	    autopilot_step(&engine->autopilot, engine->scene, &event)) {
		point(engine, &event);
		changes = true;
	}
	if (world->span > 0 && world->tick == world->span - ending_ticks(world))
		scene_end(engine->scene, ending_ticks(world));
	changes = changes || engine->leaving != NULL || scene_rest(engine->scene) <= 0;
	scene_step(engine->scene);
	if (world->tick >= DISSOLVE_TICKS)
		end_dissolve(engine);
	if (engine->leaving != NULL)
		scene_step(engine->leaving);
	engine->tick++;
	return changes;
}

static int64_t rest_but_for_clock(const struct engine *engine)
{
	int64_t due = player_due(&engine->player, engine->tick);
	int64_t rests[] = {ticks_to_change(engine),
	                   due == INT64_MAX ? TICK_NEVER : due - engine->tick - 1};
	int64_t shortest = scene_rest(engine->scene);

	if (engine->leaving != NULL || engine->scene->world.autopilot)
		return 0;
	for (size_t i = 0; i < COUNT_OF(rests); i++)
		if (rests[i] < shortest)
			shortest = rests[i];
	return shortest;
}

int64_t engine_rest(const struct engine *engine)
{
	int64_t rest = rest_but_for_clock(engine);

	return rest < ticks_to_next_second(engine) ? rest : ticks_to_next_second(engine);
}

bool engine_awaits_play(const struct engine *engine)
{
	return !engine->played && rest_but_for_clock(engine) == TICK_NEVER;
}

static bool has_scenery(const struct engine *engine)
{
	const struct content *content = &engine->inputs->content;
	const struct colours *colours = &engine->look->colours;
	int word = engine->inputs->settings->values[OPT_SCENERY].word;

	if (word != WORD_AUTO)
		return word == WORD_ON && !colours->is_colourless;
	return !colours->has_few && !content->has_letters && !content->is_banner;
}

void engine_draw(struct engine *engine, const struct style *style)
{
	struct colours theme = settings_colours(engine->inputs->settings, engine->theme);

	look_update(engine->look, style, &theme);
	scene_draw(engine->scene, &engine->look->colours, has_scenery(engine));
	if (engine->leaving != NULL)
		scene_draw(engine->leaving, &engine->look->colours, has_scenery(engine));
}

struct frame engine_fit(struct engine *engine)
{
	const struct world *world = &engine->scene->world;
	struct frame frame = {&engine->picture.grid, engine->look, {&engine->picture}};

	picture_update(&engine->picture, &engine->scene->canvas, engine->look);
	if (engine->leaving == NULL && !engine->pointer_shown && !world->page.has_wide)
		return frame;
	grid_copy(&engine->composed, frame.exact);
	if (engine->leaving != NULL) {
		picture_update(&engine->leaving_picture, &engine->leaving->canvas, engine->look);
		compose_dissolve(&engine->composed, &engine->leaving_picture.grid,
		                 (double)world->tick / DISSOLVE_TICKS);
		frame.pictures[1] = &engine->leaving_picture;
	}
	if (engine->pointer_shown)
		compose_pointer(&engine->composed, &world->pointer);
	grid_mend(&engine->composed);
	frame.exact = &engine->composed;
	return frame;
}

struct frame engine_frame(struct engine *engine, const struct style *style)
{
	engine_draw(engine, style);
	return engine_fit(engine);
}
