/* A low-poly head that turns to the pointer, and looks around when left alone. */
#include "effects/fox/fox.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "effects/fox/face.h"
#include "effects/fox/perch.h"
#include "effects/list.h"
#include "gfx/field.h"
#include "sim/entrance.h"

/* Angles are in half turns, from one side of the screen to the other; lengths in model units. */
static const struct turn {
	double yaw, pitch;
	double level;     /* the height on the screen at which it looks straight out */
	struct vec reach; /* of the fox in any pose, from the middle of them all */
	double rise;      /* of that middle, above the fox's origin */
} turns[] = {[TURN_GENTLE] = {0.28, 0.18, 0.5, {145, 157.5}, 16.1},
             [TURN_FULL] = {1, 1, 0.35, {174, 187}, 0}};

#define WIDE_AWAKE (-0.45)   /* its eyes are wider than the mesh's */
#define BOW_DEPTH 0.05       /* in half turns */
#define BACKDROP_RADIUS 1.05 /* of the shorter side of its perch */
#define BACKDROP_LIGHT 0.2

enum { DRIFT_AFTER = 5 * TICKS_PER_SECOND, BLINK_TICKS = 14, BOW_TICKS = 44 };
enum { SIZE, FOLLOW, DRIFT, TURN, STYLE, MODEL, UP };
enum { Y_UP, Z_UP };

static const char *const styles[] = {"auto", [WORD_FIRST + MESH_SOLID] = "solid",
                                     [WORD_FIRST + MESH_SHADED] = "shaded",
                                     [WORD_FIRST + MESH_WIRE] = "wire", NULL};

static const struct option_spec specs[] = {
	[SIZE] = {.name = "size",
                  .type = OPTION_NUMBER,
                  .initial = "1",
                  .min = 0.1,
                  .max = 5,
                  .help = "multiplies the size"},
	[FOLLOW] = {.name = "follow",
                    .type = OPTION_SWITCH,
                    .initial = "on",
                    .help = "turn to the pointer"},
	[DRIFT] = {.name = "drift",
                   .type = OPTION_SWITCH,
                   .initial = "on",
                   .help = "look around when left alone"},
	[TURN] = {.name = "turn",
                  .type = OPTION_CHOICE,
                  .words = WORDS("gentle", "full"),
                  .initial = "gentle",
                  .help = "gentle always shows the face"},
	[STYLE] = {.name = "style",
                   .type = OPTION_CHOICE,
                   .words = styles,
                   .initial = "auto",
                   .help = "solid is unlit, still and centred"},
	[MODEL] = {.name = "model",
                   .type = OPTION_FILE,
                   .scope = SCOPE_VIEW,
                   .help = "a 3D model to show instead"},
	[UP] = {.name = "up",
                .type = OPTION_CHOICE,
                .words = WORDS("y", "z"),
                .initial = "y",
                .help = "the model's upward axis"},
};

struct fox {
	struct vec gaze;
	double size;
	bool follows, drifts, z_up;
	int style; /* the word */
	double drift_ticks;
	struct vec drift_rates;
	enum fox_turn turn;
	double shake;     /* of its head after a fright, from 1 down to 0 */
	int64_t calms_at; /* the tick from which it can be frightened again */
	double bow;       /* that it makes at a click, likewise */
	int64_t blinks_at;
	struct random random;
	bool is_reading;
	struct vec reading_at;
	struct raster *raster;
};

struct camera fox_camera(enum fox_turn turn, struct vec gaze, struct vec size)
{
	const struct turn *how = &turns[turn];
	double scale = lesser(size.x / 2 / how->reach.x, size.y / 2 / how->reach.y);

	return (struct camera){
		.yaw = vec_from_angle(PI + PI * how->yaw * (gaze.x - 0.5)),
		.pitch = vec_from_angle(-PI * how->pitch * (gaze.y - how->level)),
		.centre = {size.x / 2, size.y / 2 + how->rise * scale},
		.scale = scale,
	};
}

static struct vec straight_ahead(const struct fox *self)
{
	return (struct vec){0.5, turns[self->turn].level};
}

static void *create(struct world *world, const struct option_value *options, struct random random)
{
	struct fox *self = xcalloc(1, sizeof *self);

	self->turn = (enum fox_turn)options[TURN].word;
	self->gaze = straight_ahead(self);
	self->raster = xcalloc(1, sizeof *self->raster);
	self->size = options[SIZE].number;
	self->follows = options[FOLLOW].on;
	self->drifts = options[DRIFT].on;
	self->z_up = world->model != NULL && options[UP].word == Z_UP;
	self->style = options[STYLE].word;
	self->drift_rates.x = random_between(&random, 0.008, 0.011);
	self->drift_rates.y = random_between(&random, 0.012, 0.016);
	self->random = random;
	self->blinks_at = 2 * TICKS_PER_SECOND;
	return self;
}

static void destroy(void *state)
{
	struct fox *self = state;

	raster_free(self->raster);
	free(self->raster);
	free(self);
}

static bool is_plain(const struct fox *self)
{
	return self->style == WORD_FIRST + MESH_SOLID;
}

static struct perch perch_of(const struct fox *self, const struct world *world)
{
	return is_plain(self) ? (struct perch){{0, 0}, {world->width, world->height}}
	                      : perch_find(world);
}

static int64_t ticks_to_drift(const struct fox *self, const struct world *world)
{
	if (!self->drifts)
		return TICK_NEVER;
	if (!self->follows || world->pointer.idle >= DRIFT_AFTER)
		return 0;
	return DRIFT_AFTER - world->pointer.idle;
}

/* Beside the page it looks out from there, so the middle of its perch is straight ahead. */
static struct vec gaze_at(const struct fox *self, const struct world *world, struct vec at)
{
	struct perch perch = perch_of(self, world);
	struct vec offset = vec_sub(at, vec_add(perch.corner, vec_scale(perch.size, 0.5)));

	return (struct vec){clamp(0.5 + offset.x / world->width, 0, 1),
	                    clamp(0.5 + offset.y / world->height, 0, 1)};
}

static struct vec wanted_gaze(const struct fox *self, const struct world *world)
{
	if (self->is_reading)
		return gaze_at(self, world, self->reading_at);
	if (!self->follows || world->pointer.idle == TICK_NEVER)
		return straight_ahead(self);
	return gaze_at(self, world, world->pointer.at);
}

/* It reads the page from left to right, and the page appears where it looks. */
static void enter(void *state, struct world *world, double progress)
{
	struct fox *self = state;
	struct cell_box box = world->page.box;
	double along = (progress - 0.12) / 0.74;

	self->is_reading = !cell_box_is_empty(box) && along < 1;
	self->reading_at = cell_centre(between(box.first_col, box.last_col, greater(along, 0)),
	                               (box.first_row + box.last_row) / 2.0);
	FOR_EACH_ABSENT (cell, world) {
		struct vec place = entrance_place(world, cell);

		if (0.9 * place.x + 0.05 * place.y + 0.05 * entrance_lot(cell, 1) < along)
			entrance_reveal(world, cell, ROLE_FUR);
	}
}

static void on_pointer(void *state, struct world *world, enum event_type type, struct vec from)
{
	struct fox *self = state;

	(void)from;
	if (type == EVENT_PRESS && world->tick >= self->calms_at) {
		self->bow = 1;
		self->calms_at = world->tick + FASTEST_SECOND / 2;
	}
}

static void drift(struct fox *self)
{
	struct vec phase = vec_scale(self->drift_rates, ++self->drift_ticks);
	struct vec swing = {lesser(0.2 / turns[self->turn].yaw, 0.45) * vec_from_angle(phase.x).y,
	                    0.07 / turns[self->turn].pitch * vec_from_angle(phase.y).y};

	self->gaze = vec_between(self->gaze, vec_add(straight_ahead(self), swing), 0.02);
}

static void step(void *state, struct world *world)
{
	struct fox *self = state;
	struct vec wanted = wanted_gaze(self, world);

	/* A head that shook without a break would flash. */
	if (world->fields.blast.radius > 0 && world->tick >= self->calms_at) {
		self->shake = 1;
		self->calms_at = world->tick + FASTEST_SECOND;
	} else {
		self->shake = greater(self->shake - 0.02, 0);
	}
	self->bow = greater(self->bow - 1.0 / BOW_TICKS, 0);
	if (world->tick >= self->blinks_at + BLINK_TICKS)
		self->blinks_at = world->tick +
		                  round_int(random_between(&self->random, 2, 6) * TICKS_PER_SECOND);
	if (ticks_to_drift(self, world) == 0 && !self->is_reading)
		drift(self);
	else if (vec_length(vec_sub(wanted, self->gaze)) < 3e-4)
		self->gaze = wanted; /* from corner to corner, after 52 ticks */
	else
		self->gaze = vec_between(self->gaze, wanted, 0.15);
}

static int64_t rest(const void *state, const struct world *world)
{
	const struct fox *self = state;
	struct vec wanted = wanted_gaze(self, world);
	int64_t to_blink =
		is_plain(self) || world->model != NULL ? TICK_NEVER : self->blinks_at - world->tick;

	if (self->shake + self->bow > 0 || to_blink <= 0 || self->gaze.x != wanted.x ||
	    self->gaze.y != wanted.y)
		return 0;
	return to_blink < ticks_to_drift(self, world) ? to_blink : ticks_to_drift(self, world);
}

/* Few colours have no shades to light it with, so there it keeps those that are painted on. */
static enum mesh_style style_of(const struct fox *self, const struct world *world,
                                const struct canvas *canvas)
{
	if (self->style != WORD_AUTO)
		return (enum mesh_style)(self->style - WORD_FIRST);
	return (world->model != NULL ? world->model->needs_shading : !canvas->colours.has_few)
	               ? MESH_SHADED
	               : MESH_SOLID;
}

static struct expression expression_of(const struct fox *self, const struct world *world)
{
	double blink = 1 - fabs(2.0 * (double)(world->tick - self->blinks_at) / BLINK_TICKS - 1);
	double ears =
		greater(smoothstep(3 * self->shake), smoothstep(4 * self->bow * (1 - self->bow)));

	if (is_plain(self))
		return (struct expression){0, 0};
	double shut = greater(smoothstep(1.6 * blink), smoothstep(2 * ears - 0.5));

	return (struct expression){between(WIDE_AWAKE, 1, shut), ears};
}

struct backdrop {
	struct circle pool;
	rgba light;
};

static rgba shade_backdrop(const void *context, struct vec at)
{
	const struct backdrop *backdrop = context;
	float inside = (float)smoothstep(1 - vec_length(vec_sub(at, backdrop->pool.at)) /
	                                             backdrop->pool.radius);

	return backdrop->light * (inside * inside);
}

/* A pool of cool light behind it, as in a studio. */
static void paint_scenery(const void *state, const struct world *world, struct canvas *canvas)
{
	struct perch perch = perch_of(state, world);
	struct backdrop backdrop = {
		{vec_add(perch.corner, vec_scale(perch.size, 0.5)),
	         BACKDROP_RADIUS * lesser(perch.size.x, perch.size.y)},
		rgba_of_light(rgb_deepen(canvas_role(canvas, ROLE_WATER), 1), BACKDROP_LIGHT)};

	if (!is_plain(state) && !canvas_is_light(canvas))
		field_draw_shaded(canvas, shade_backdrop, &backdrop,
		                  cells_near(&world->page, backdrop.pool.at, backdrop.pool.at,
		                             backdrop.pool.radius));
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct fox *self = state;
	struct perch perch = perch_of(self, world);
	struct expression expression = expression_of(self, world);
	double bowing = is_plain(self) ? 0 : 4 * self->bow * (1 - self->bow);
	struct vec gaze = {self->gaze.x +
	                           0.4 * self->shake * vec_from_angle(3 * PI * self->shake).y,
	                   self->gaze.y + BOW_DEPTH / turns[self->turn].pitch * bowing};
	struct camera camera = fox_camera(self->turn, gaze, perch.size);
	struct posed_fox fox;

	face_pose(&fox, canvas, expression);
	if (world->model != NULL) {
		/* A model may reach as far in any direction. */
		struct camera roomy = fox_camera(TURN_FULL, gaze, perch.size);

		fox.mesh = *world->model;
		camera.centre = roomy.centre;
		camera.scale = roomy.scale;
	}
	camera.centre = vec_add(camera.centre, perch.corner);
	camera.z_up = self->z_up;
	camera.scale *= self->size * world->amount;
	raster_draw(self->raster, canvas, &fox.mesh, &camera, style_of(self, world, canvas));
	if (world->model == NULL && !is_plain(self) && expression.eyes_shut < 0)
		face_draw_glints(&fox, &camera, canvas);
}

const struct effect fox_effect = {
	.name = "fox",
	.summary = "a 3D fox, or any model, that watches the pointer",
	.hint = "move the pointer; click to be greeted",
	.amount = "size",
	.gestures =
		{[GESTURE_HOVER] = 8, [GESTURE_TAP] = 2, [GESTURE_BURST] = 1, [GESTURE_WATCH] = 1},
	.needs = NEEDS_ROOM,
	.finish = FINISH_STARLIGHT,
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.entrance_seconds = 2.6,
	.enter = enter,
	.paint_scenery = paint_scenery,
	.on_pointer = on_pointer,
	.step = step,
	.rest = rest,
	.draw = draw,
};
