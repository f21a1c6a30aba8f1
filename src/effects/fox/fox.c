/* A low-poly head that turns to the pointer, and looks around when left alone. */
#include "effects/fox/fox.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "effects/list.h"

/* Angles are in half turns, from one side of the screen to the other; lengths in model units. */
static const struct turn {
	double yaw, pitch;
	double level;     /* the height on the screen at which it looks straight out */
	struct vec reach; /* of the fox in any pose, from the middle of them all */
	double rise;      /* of that middle, above the fox's origin */
} turns[] = {[TURN_GENTLE] = {0.28, 0.18, 0.5, {145, 157.5}, 16.1},
             [TURN_FULL] = {1, 1, 0.35, {174, 187}, 0}};

enum { DRIFT_AFTER = 5 * TICKS_PER_SECOND };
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
	enum fox_turn turn;
	double shake;     /* of its head after a fright, from 1 down to 0 */
	int64_t calms_at; /* the tick from which it can be frightened again */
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
	self->style =
		world->model != NULL && world->model->needs_shading ? MESH_SHADED : MESH_SOLID;
	if (options[STYLE].word != WORD_AUTO)
		self->style = (enum mesh_style)(options[STYLE].word - WORD_FIRST);
	self->drift_rates.x = random_between(&random, 0.008, 0.011);
	self->drift_rates.y = random_between(&random, 0.012, 0.016);
	return self;
}

static void destroy(void *state)
{
	struct fox *self = state;

	raster_free(self->raster);
	free(self->raster);
	free(self);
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
		return straight_ahead(self);
	return (struct vec){world->pointer.at.x / world->width,
	                    world->pointer.at.y / world->height};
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

	return self->shake == 0 && self->gaze.x == wanted.x && self->gaze.y == wanted.y
	               ? ticks_to_drift(self, world)
	               : 0;
}

/* Its fur and its muzzle take the theme's colours, and keep their light and shade. */
static rgb themed(const struct canvas *canvas, rgb colour)
{
	enum { DARK = 60, MUZZLE_LUMA = 235 };

	if (canvas->colours.natural || rgb_luma(colour) < DARK)
		return colour;
	if (2 * rgb_blue(colour) > rgb_red(colour))
		return rgb_scale(canvas_role(canvas, ROLE_LIGHT),
		                 256 * rgb_luma(colour) / MUZZLE_LUMA);
	return rgb_scale(canvas_role(canvas, ROLE_FUR), 256 * rgb_luma(colour) / rgb_luma(FOX_FUR));
}

static void draw(const void *state, const struct world *world, struct canvas *canvas)
{
	const struct fox *self = state;
	struct vec size = {world->width, world->height};
	struct vec gaze = {self->gaze.x +
	                           0.4 * self->shake * vec_from_angle(3 * PI * self->shake).y,
	                   self->gaze.y};
	struct camera camera = fox_camera(self->turn, gaze, size);
	struct face faces[FOX_FACES];
	struct mesh mesh = fox_mesh;

	for (size_t i = 0; i < FOX_FACES; i++) {
		faces[i] = fox_mesh.faces[i];
		faces[i].colour = themed(canvas, faces[i].colour);
	}
	mesh.faces = faces;
	if (world->model != NULL) {
		/* A model may reach as far in any direction. */
		struct camera roomy = fox_camera(TURN_FULL, gaze, size);

		mesh = *world->model;
		camera.centre = roomy.centre;
		camera.scale = roomy.scale;
	}
	camera.z_up = self->z_up;
	camera.scale *= self->size * world->amount;
	raster_draw(self->raster, canvas, &mesh, &camera, self->style);
}

const struct effect fox_effect = {
	.name = "fox",
	.summary = "a 3D fox, or any model, that watches the pointer",
	.hint = "move the pointer",
	.amount = "size",
	.gestures = {[GESTURE_HOVER] = 8, [GESTURE_BURST] = 1, [GESTURE_WATCH] = 1},
	.needs = NEEDS_ROOM,
	.options = specs,
	.option_count = COUNT_OF(specs),
	.create = create,
	.destroy = destroy,
	.step = step,
	.rest = rest,
	.draw = draw,
};
