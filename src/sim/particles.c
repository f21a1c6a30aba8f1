#include "sim/particles.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "gfx/shapes.h"

#define DIMMING 0.6     /* over the second half of a life */
#define WHITENESS 220   /* of a hot one at birth, of 255 */
#define COOLING_AGE 0.8 /* the part of its life after which it has its plain colour */
#define SPARK_LIGHT 0.3

void particles_add(struct particles *particles, struct particle particle)
{
	if (particles->count == MAX_PARTICLES)
		return;
	particles->all =
		xgrow(particles->all, &particles->capacity, particles->count + 1, sizeof particle);
	particles->all[particles->count++] = particle;
}

void particles_spray(struct particles *particles, struct random *random, struct particle model,
                     int count, double speed)
{
	for (; count > 0; count--) {
		struct particle particle = model;
		/* The skin of a ball, seen from afar: most are near its rim. */
		double depth = random_unit(random);

		particle.velocity =
			vec_add(model.velocity, vec_scale(random_direction(random),
		                                          speed * sqrt(1 - depth * depth)));
		particle.life = (int16_t)(model.life * random_between(random, 0.5, 1));
		particles_add(particles, particle);
	}
}

void particles_step(struct particles *particles, struct world *world)
{
	struct fields *fields = &world->fields;

	for (size_t i = particles->count; i-- > 0;) {
		struct particle *one = &particles->all[i];
		struct vec gain =
			vec_add(fields_force(fields, one->at),
		                (struct vec){fields->wind * particles->drag, particles->gravity});

		one->velocity = vec_add(vec_scale(one->velocity, 1 - particles->drag), gain);
		one->at = vec_add(one->at, one->velocity);
		if (particles->hot)
			fields_mark(fields, MARK_HEAT, one->at);
		if (++one->age >= one->life || circle_holds(&fields->well, one->at) ||
		    (particles->hot && fields_feel(fields, MARK_WET, one->at)))
			*one = particles->all[--particles->count];
	}
}

void particles_draw(const struct particles *particles, struct canvas *canvas)
{
	for (size_t i = 0; i < particles->count; i++) {
		const struct particle *one = &particles->all[i];
		double age = (double)one->age / max_int(one->life, one->age + 1);
		double opacity = lesser(1, 1 - DIMMING * (2 * age - 1));
		rgb colour = canvas_role(canvas, one->role);

		if (particles->hot) {
			double youth = greater(1 - age / COOLING_AGE, 0);

			bloom_add(&canvas->bloom, one->at,
			          rgba_of_light(colour, SPARK_LIGHT * (1 - age)));
			colour = rgb_blend(colour, RGB_WHITE, (int)(WHITENESS * youth * youth));
		}
		paint ink = paint_make(colour, opacity);

		if (particles->tail > 0)
			shape_line(canvas,
			           vec_sub(one->at,
			                   vec_limit(vec_scale(one->velocity, particles->tail),
			                             3 * CELL_HEIGHT)),
			           one->at, ink);
		else
			shape_dot(canvas, one->at, ink);
	}
}

void particles_free(struct particles *particles)
{
	free(particles->all);
}
