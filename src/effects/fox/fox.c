/* A low-poly head that turns to the pointer, and looks around when left alone. */
#include "effects/fox/fox.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "effects/list.h"

/* How far any pose reaches from the centre, in model units. */
#define REACH_X 174.0
#define REACH_Y 187.0
#define STRAIGHT_AHEAD ((struct vec){0.5, 0.35})

enum { DRIFT_AFTER = 5 * TICKS_PER_SECOND };
enum { SIZE, FOLLOW, DRIFT, STYLE, MODEL, UP };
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
	[STYLE] = {.name = "style",
                   .type = OPTION_CHOICE,
                   .words = styles,
                   .initial = "auto",
                   .help = "auto is solid, or shaded for most models"},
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
	enum mesh_style style;
	double drift_ticks;
	struct vec drift_rates;
};

struct camera fox_camera(struct vec gaze, struct vec size)
{
	return (struct camera){
		.yaw = vec_from_angle(PI + PI * (gaze.x - 0.5)),
		.pitch = vec_from_angle(-PI * (gaze.y + 0.15 - 0.5)),
		.centre = vec_scale(size, 0.5),
		.scale = lesser(size.x / 2 / REACH_X, size.y / 2 / REACH_Y),
	};
}

static void *create(const struct world *world, const struct option_value *options,
                    struct random random)
{
	struct fox *self = xcalloc(1, sizeof *self);

	self->gaze = STRAIGHT_AHEAD;
	self->size = options[SIZE].number;
	self->follows = options[FOLLOW].on;
	self->drifts = options[DRIFT].on;
	self->z_up = world->model != NULL && options[UP].word == Z_UP;
	self->style =
		world->model != NULL && world->model->needs_shading ? MESH_SHADED : MESH_SOLID;
	if (options[STYLE].word != WORD_AUTO)
		self->style = (enum mesh_style)(options[STYLE].word - WORD_FIRST);
	self->drift_rates.x = random_between(&random, 0.008, 0.011);
	self->drift_rates.y = random_between(&random, 0.012, 0.016);
	return self;
}

static int64_t ticks_to_drift(const struct fox *self, const struct world *world)
{
	if (!self->drifts)
		return TICK_NEVER;
	if (!self->follows || world->pointer.idle >= DRIFT_AFTER)
		return 0;
	return DRIFT_AFTER - world->pointer.idle;
}

static struct vec wanted_gaze(const struct fox *self, const struct world *world)
{
	if (!self->follows || world->pointer.idle == TICK_NEVER)
		return STRAIGHT_AHEAD;
	return (struct vec){world->pointer.at.x / world->width,
	                    world->pointer.at.y / world->height};
}

static void drift(struct fox *self)
{
	struct vec phase = vec_scale(self->drift_rates, ++self->drift_ticks);
	struct vec swing = {0.2 * vec_from_angle(phase.x).y, 0.07 * vec_from_angle(phase.y).y};

	self->gaze = vec_between(self->gaze, vec_add(STRAIGHT_AHEAD, swing), 0.02);
}

static void step(void *state, const struct world *world)
{
	struct fox *self = state;
	struct vec wanted = wanted_gaze(self, world);

	if (ticks_to_drift(self, world) == 0)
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

	return self->gaze.x == wanted.x && self->gaze.y == wanted.y ? ticks_to_drift(self, world)
	                                                            : 0;
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct fox *self = state;
	struct camera camera = fox_camera(self->gaze, (struct vec){world->width, world->height});

	camera.z_up = self->z_up;
	camera.scale *= self->size;
	raster_draw(canvas, world->model != NULL ? world->model : &fox_mesh, &camera, self->style);
}

const struct effect fox_effect = {
	.name = "fox",
	.summary = "a 3D fox, or any model, that watches the pointer",
	.hint = "move the pointer",
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = free,
	.step = step,
	.rest = rest,
	.draw = draw,
};
